"""Finding the tables in rule data, and checking that each roll has exactly one row."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar, cast

import msgspec

from necrodesk.dice import parse
from necrodesk.errors import Refused
from necrodesk.model.effects import Table
from necrodesk.words import listed

T = TypeVar("T")

# For house tables that lie within one another, which multiplies their rows.
MOST_TABLES_DEEP = 6
MOST_ROWS_LAID = 10_000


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
    rows_laid = 0

    def laid(found: Any, within: tuple[str, ...]) -> Any:
        nonlocal rows_laid
        if isinstance(found, Table) and found.id in tables and found.id not in within:
            found, within = tables[found.id], (*within, found.id)
        if isinstance(found, Table) and within:
            rows_laid += len(found.rows)
            if rows_laid > MOST_ROWS_LAID or len(within) > MOST_TABLES_DEEP:
                raise Refused(
                    f"{tables[within[0]].name} leads to too many other tables: the limits are "
                    f"{MOST_TABLES_DEEP} deep and {MOST_ROWS_LAID:,} rows."
                )
        if isinstance(found, msgspec.Struct):
            fields = found.__struct_fields__
            return type(found)(**{name: laid(getattr(found, name), within) for name in fields})
        if isinstance(found, dict):
            return {key: laid(each, within) for key, each in found.items()}
        if isinstance(found, tuple):
            return tuple(laid(each, within) for each in found)
        return found

    return cast(T, laid(value, ()))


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
