"""The Trade Points that some fighters bring of their own, to spend as they are hired."""

from necrodesk.model.packs import Goods
from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.roster import choices
from necrodesk.rules.engine.play import Play


def is_being_hired(play: Play, gang: Gang, fighter: Fighter) -> bool:
    """Hiring lasts until founding is finished or, later on, until the recruit's first XP."""
    if gang.stage != "playing":
        return gang.stage == "founding"
    return fighter.hired_in == calendar.now(play) and fighter.xp <= fighter.starting_xp


def own_points(play: Play, gang: Gang, fighter: Fighter) -> int:
    """All that the fighter has to spend just now, counting those already spent."""
    kind = play.pack.catalogue.fighter_types.get(fighter.type_id)
    if kind is None or not kind.trade_points or not is_being_hired(play, gang, fighter):
        return 0
    if gang.stage != "founding":
        return kind.trade_points
    more = sum(each.option.founding_trade_points for each in choices.made(play, gang))
    return kind.trade_points + more


def own_points_spent(fighter: Fighter) -> int:
    return sum(item.own_points or 0 for item in fighter.items)


def own_points_cover(play: Play, gang: Gang, fighter: Fighter, goods: Goods) -> bool:
    """If so, the fighter buys these from the Trading Post without the gang's visiting it."""
    points = own_points(play, gang, fighter)
    if not points or goods.trade_points is None:
        return False
    return own_points_spent(fighter) + goods.trade_points <= points
