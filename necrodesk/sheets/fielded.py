"""Who is in the game in hand, as printouts show them."""

from msgspec.structs import replace

from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.engine.play import Play


def fielded(play: Play, gang: Gang) -> list[Fighter]:
    """The game's copies, but with the roster's status: another game may have ended meanwhile."""
    now = {fighter.id: fighter for fighter in gang.fighters}
    crew = [model.fighter for model in play.game.force(gang.id)] if play.game_in_hand else []
    return [
        replace(each, status=now[each.id].status, captor=now[each.id].captor)
        if each.id in now
        else each
        for each in crew
    ]
