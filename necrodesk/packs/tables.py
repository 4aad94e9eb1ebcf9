"""Finding the tables in rule data, and checking that each roll has exactly one row."""

from collections.abc import Iterator

import msgspec

from necrodesk.dice import parse
from necrodesk.errors import Refused
from necrodesk.model.effects import Table
from necrodesk.words import listed


def values_in(value: object) -> Iterator[msgspec.Struct]:
    """Every struct at any depth."""
    if isinstance(value, msgspec.Struct):
        yield value
        value = msgspec.structs.astuple(value)
    elif isinstance(value, dict):
        value = tuple(value.values())
    if isinstance(value, tuple):
        for part in value:
            yield from values_in(part)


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
