"""Suggesting names for new fighters."""

from random import Random

from necrodesk.packs import suggested_names
from necrodesk.rules.engine.naming import fighter_names
from necrodesk.rules.engine.play import Play


def suggest(play: Play, random: Random, count: int) -> list[str]:
    """Nobody in the campaign has any of them. Once the list runs out, it gives Kerf 2 and so on."""
    taken, time_round = fighter_names(play), 1
    found: list[str] = []
    while len(found) < count:
        ending = "" if time_round == 1 else f" {time_round}"
        names = (name + ending for name in suggested_names())
        free = [name for name in names if name.casefold() not in taken]
        found += random.sample(free, min(count - len(found), len(free)))
        time_round += 1
    return found
