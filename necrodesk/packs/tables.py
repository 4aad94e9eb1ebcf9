"""Finding the tables in rule data, and checking that each roll has exactly one row."""

from collections.abc import Iterator

import msgspec

from necrodesk.dice import parse
from necrodesk.errors import Refused
from necrodesk.model.effects import Table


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
    for total in parse(table.dice).totals():
        rows = sum(row.holds(total) for row in table.rows)
        if rows != 1:
            fault = "more than one row" if rows else "no row"
            raise Refused(f"{table.name} has {fault} for a roll of {total}.")
