"""Telling a gang's type, a pet or a rank by its name, where text has no markup to say."""

from functools import cache

from necrodesk.exchange.matching import Names
from necrodesk.exchange.other_tools.cards import without_book
from necrodesk.rules.rulesets import EDITIONS, shipped

_LONGEST = 80


@cache
def _names() -> Names:
    pack = shipped(next(iter(EDITIONS)))
    gangs = [each.name for each in pack.catalogue.gang_types.values()]
    named = []
    for name in (*gangs, *pack.aliases.gang_types):
        named += [(name, "gang"), (f"House {name}", "gang"), (f"{name} gang", "gang")]
    for kind in pack.catalogue.fighter_types.values():
        if kind.category == "pet":
            named.append((kind.name, "pet"))
    return Names(pack.aliases, named)


def is_gang_type(text: str) -> bool:
    return len(text) <= _LONGEST and _names().exact(without_book(text)) == "gang"


def is_pet(text: str) -> bool:
    return len(text) <= _LONGEST and _names().exact(text) == "pet"
