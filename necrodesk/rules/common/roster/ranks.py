"""Where a fighter stands in the gang, by rank and by XP."""

from necrodesk.model.packs import UnknownTable
from necrodesk.model.roster import Fighter, Gang
from necrodesk.model.roster_rules import GangCustoms
from necrodesk.model.system import Band, Rank
from necrodesk.rules.common.roster import choices
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play


def rank(play: Play, fighter: Fighter) -> Rank | None:
    """None for pets, Hangers-on and Hired Guns, who have no XP, job or upkeep."""
    return system_of(play).advancement.ranks.get(fighter.category)


def members(play: Play, gang: Gang) -> list[Fighter]:
    return [fighter for fighter in gang.roster if rank(play, fighter)]


def in_line_to_lead(play: Play, gang: Gang) -> list[Fighter]:
    """The first of the edition's groups of heirs that has anybody in it, or else every member."""
    if not play.pack.roster.succession:
        return members(play, gang)
    required = {each.option.led_by for each in choices.made(play, gang) if each.option.led_by}
    for group in play.pack.roster.succession:
        found = []
        for fighter in gang.roster:
            kinds = {fighter.category, *fighter.subtypes}
            if not kinds >= required:
                continue
            if kinds.isdisjoint(group.but_not) and (not group.of or kinds & set(group.of)):
                found.append(fighter)
        if found:
            return found
    return []


def bands(play: Play, gang: Gang) -> list[Band]:
    gang_type = play.pack.catalogue.gang_types.get(gang.type_id)
    outlanders = gang_type is not None and gang_type.always_outlaw
    return [band for band in system_of(play).advancement.bands if band.outlanders or not outlanders]


def title(play: Play, gang: Gang, fighter: Fighter) -> str:
    """Empty where XP earns no title."""
    earned = [band.title for band in bands(play, gang) if band.xp <= max(fighter.xp, 0)]
    return earned[-1] if earned else ""


def gains_xp(play: Play, fighter: Fighter) -> bool:
    """Where each entry gives its starting XP, a type that has none never gains any."""
    kind = play.pack.catalogue.fighter_types.get(fighter.type_id)
    if kind and play.pack.roster.fixed_starting_xp and not kind.starting_xp:
        return False
    return fighter.category not in system_of(play).advancement.no_xp


def thresholds(play: Play) -> list[int]:
    """The first band is only where everybody starts."""
    return [band.xp for band in system_of(play).advancement.bands[1:]]


def thresholds_passed(play: Play, fighter: Fighter) -> list[int]:
    """Since the fighter was hired."""
    if not gains_xp(play, fighter):
        return []
    return [xp for xp in thresholds(play) if fighter.starting_xp < xp <= fighter.xp]


def thresholds_owed(play: Play, fighter: Fighter) -> list[int]:
    """Each advance on the card answers for one, so taking an advance back opens its roll again."""
    return thresholds_passed(play, fighter)[len(fighter.advances) + fighter.unlisted_advances :]


def next_threshold(play: Play, fighter: Fighter) -> int | None:
    return next((xp for xp in thresholds(play) if xp > fighter.xp), None)


def customs_of(play: Play, gang: Gang) -> GangCustoms:
    return next((each for each in play.pack.roster.ways if gang.is_any(each.gangs)), GangCustoms())


def advance_slot(type_id: str, type_name: str, dice: str) -> UnknownTable:
    """A fighter type's own Advance table, which no source gives."""
    return UnknownTable(f"advance/{type_id or type_name}", f"{type_name} advance", dice)
