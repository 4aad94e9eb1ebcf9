"""Telling a weapon from a fighter by name, where a sheet's layout leaves that open."""

import re
from functools import cache, lru_cache
from typing import get_args

from necrodesk.exchange import values
from necrodesk.exchange.matching import Names
from necrodesk.model.base import Category
from necrodesk.rules.rulesets import EDITIONS, shipped

_LONGEST = 120
_EXTRAS = re.compile(r"\s*(?:[(\[+,;:\n]|\bw/|\bwith\b| - )", re.IGNORECASE)
_NAME_AND_TYPE = re.compile(r"(.+?)\s*(?:[(\[,:\n]| [-–—] )\s*(.+?)[)\]]?")
_INJURY = re.compile(r"[\w ]+ (injury|wound|scars)|hobbled|humiliated|enfeebled", re.IGNORECASE)
_OTHER_RANKS = ("heavy", "specialist", "prospect")


@cache
def _names() -> Names:
    """Of the first edition alone. It has the most names, and the others share the usual ones."""
    pack = shipped(next(iter(EDITIONS)))
    catalogue = pack.catalogue
    types = [each.name for each in catalogue.fighter_types.values() if each.category != "pet"]
    types += [*pack.aliases.fighter_types, *get_args(Category), *_OTHER_RANKS]
    named = [(name, "Type") for name in types]
    goods = {each.item.name: key for key, each in catalogue.goods.items()} | pack.aliases.goods
    columns = {"weapon": "Weapons", "pet": "Type"}
    for name, key in goods.items():
        column = columns.get(catalogue.goods[key].item.kind, "Wargear")
        named += [(name, column), (name.rpartition(": ")[2], column)]
    named += [(each.name, "Skills") for each in catalogue.skills.values()]
    return Names(pack.aliases, named)


@lru_cache(maxsize=4096)
def column_for(text: str) -> str:
    """Type, Weapons, Wargear, Skills or Injuries, if the text starts by naming such a thing."""
    if len(text) > _LONGEST:
        return ""
    name = values.quantity(text)[0]
    whole = _names().exact(name)
    if whole:
        return whole
    first = values.quantity(_EXTRAS.split(name)[0])[0]
    return _names().exact(first) or ("Injuries" if _INJURY.fullmatch(first) else "")


def is_type(text: str) -> bool:
    return column_for(text) == "Type"


def is_belonging(text: str) -> bool:
    return column_for(text) not in ("", "Type")


def name_and_type(text: str) -> tuple[str, str] | None:
    """Of a cell such as "Ysra (Gang Queen)" or "Leader: Ysra"."""
    found = _NAME_AND_TYPE.fullmatch(text) if len(text) <= _LONGEST else None
    if found and is_type(found[2]):
        return found[1], found[2]
    if found and is_type(found[1]):
        return found[2], found[1]
    return None
