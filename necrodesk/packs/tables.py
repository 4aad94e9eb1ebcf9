"""Finding the tables in rule data, and checking that each roll has exactly one row."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar, cast

import msgspec

from necrodesk.dice import parse
from necrodesk.errors import Refused
from necrodesk.model.effects import Table
from necrodesk.words import listed

T = TypeVar("T")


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


def with_tables(value: T, tables: Mapping[str, Table]) -> T:
    """Puts these in place of their namesakes, at any depth."""
    if not tables:
        return value
    found: Any = value
    if isinstance(value, Table) and value.id in tables:
        found = tables[value.id]
        tables = {key: table for key, table in tables.items() if key != value.id}
    if isinstance(found, msgspec.Struct):
        found = type(found)(
            **{f: with_tables(getattr(found, f), tables) for f in found.__struct_fields__}
        )
    elif isinstance(found, dict):
        found = {key: with_tables(each, tables) for key, each in found.items()}
    elif isinstance(found, tuple):
        found = tuple(with_tables(each, tables) for each in found)
    return cast(T, found)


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
