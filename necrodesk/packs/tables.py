"""Finding the tables in rule data, and checking that each roll has exactly one row."""

from collections.abc import Iterable
from functools import cache

import msgspec
from msgspec.structs import astuple

from necrodesk.dice import parse
from necrodesk.errors import Refused
from necrodesk.model.effects import Table
from necrodesk.words import listed

# Nearly all of a pack's fields are empty or one of these, so a walk passes them by at once.
PLAIN_TYPES = frozenset((str, int, bool, float))

_MOST_REMEMBERED = 20_000
_kinds: dict[int, tuple[msgspec.Struct, frozenset[type]]] = {}  # by the struct's `id()`


def values_in(value: object) -> list[msgspec.Struct]:
    """Every struct at any depth, each before those within it."""
    found: list[msgspec.Struct] = []
    _gather((value,), found)
    return found


def _gather(parts: Iterable[object], found: list[msgspec.Struct]) -> None:
    for part in filter(None, parts):
        if type(part) in PLAIN_TYPES:
            continue
        if isinstance(part, msgspec.Struct):
            found.append(part)
            _gather(astuple(part), found)
        elif isinstance(part, tuple):
            _gather(part, found)
        elif isinstance(part, dict):
            _gather(part.values(), found)


def kinds_within(entry: msgspec.Struct) -> frozenset[type]:
    """The types of the structs inside it, so that a search for others can pass it by.

    Each change of the house rules searches all the rule data, most of which it leaves as it was.
    """
    known = _kinds.get(id(entry))
    if known is None:
        if len(_kinds) >= _MOST_REMEMBERED:
            _kinds.clear()
        kinds = _shared(frozenset(map(type, values_in(entry)[1:])))
        known = _kinds[id(entry)] = entry, kinds  # Holding the entry keeps its id from reuse.
    return known[1]


@cache
def _shared(kinds: frozenset[type]) -> frozenset[type]:
    """Thousands of entries have the same few."""
    return kinds


def tables_in(value: object) -> list[Table]:
    return [found for found in values_in(value) if isinstance(found, Table)]


def check_table(table: Table) -> None:
    rows = {
        total: sum(row.holds(total) for row in table.rows) for total in parse(table.dice).totals()
    }
    faults = {
        "no row": [str(total) for total, count in rows.items() if not count],
        "more than one row": [str(total) for total, count in rows.items() if count > 1],
    }
    said = [
        f"{fault} for a roll of {listed(rolls, 'or')}" for fault, rolls in faults.items() if rolls
    ]
    if said:
        raise Refused(f"{table.name} has {', and '.join(said)}.")
