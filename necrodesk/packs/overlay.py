"""Finding the entries in rule data, and laying a group's house rules over them.

An entry is told by its kind and its id, at any depth. One with no `id` of its own goes by its key
in the table that holds it. Systems share some ids, such as the Settlement's, so an entry of a
system's own has a `scope` before its id: the name of its folder.
"""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import msgspec
from msgspec.structs import astuple, replace

from necrodesk.errors import Refused
from necrodesk.model.effects import Injure, Row, Suffer, Table
from necrodesk.model.house_rules import PLAIN_SECTIONS, HouseRules, Section
from necrodesk.packs.tables import PLAIN_TYPES, kinds_within

T = TypeVar("T")

# For house tables that lie within one another, which multiplies their rows.
MOST_TABLES_DEEP = 6
MOST_ROWS_LAID = 10_000

_SECTION_OF: dict[type, Section] = {shape: name for name, shape in PLAIN_SECTIONS.items()}
_SECTION_OF[Table] = "tables"
_UNSCOPED = ("tables", "injuries")  # any rule may lead to these
_Place = tuple[Section, str]


def _place_of(value: object, key: str, scope: str) -> _Place | None:
    section = _SECTION_OF.get(type(value))
    if section is None:
        return None
    if isinstance(value, Injure) and not value.text:
        return None  # Nothing of it stays on a card, so its row is all that there is to change.
    entry_id = getattr(value, "id", "") or key
    if not entry_id:
        return None
    if scope and section not in _UNSCOPED:
        entry_id = f"{scope}/{entry_id}"
    return section, entry_id


def entries_in(value: object, scope: str = "", key: str = "") -> Iterator[tuple[Section, str, Any]]:
    """Each entry, after its section and its id."""
    if isinstance(value, msgspec.Struct):
        place = _place_of(value, key, scope)
        if place:
            yield *place, value
        value = astuple(value)
    if isinstance(value, dict):
        for inner_key, part in value.items():
            yield from entries_in(part, scope, inner_key)
    elif isinstance(value, tuple):
        for part in filter(None, value):
            if type(part) not in PLAIN_TYPES:
                yield from entries_in(part, scope)


def injury_rows(table: Table) -> list[Row]:
    """The rows that each stand for the edition's injury with the same id."""
    return [row for row in table.rows if any(isinstance(each, Suffer) for each in row.effects)]


def _named_after_injuries(table: Table, house: HouseRules) -> Table:
    if not house.injuries:
        return table
    rows = list(table.rows)
    for row in injury_rows(table):
        injury = house.injuries.get(row.id)
        if injury:
            rows[rows.index(row)] = replace(row, name=injury.name, text=injury.text)
    return replace(table, rows=tuple(rows))


def _named_after_its_row(injury: Injure, house: HouseRules) -> Injure:
    rows = (row for table in house.tables.values() for row in injury_rows(table))
    names = [row.name for row in rows if row.id == injury.id]
    return replace(injury, name=names[0]) if names and injury.name not in names else injury


class _Overlay:
    def __init__(self, house: HouseRules, scope: str) -> None:
        self._scope = scope
        self._house = house
        self._rows_laid = 0
        # The types that these house rules can replace or rename.
        self._touched = {shape for shape, name in _SECTION_OF.items() if house.section(name)}
        if house.tables or house.injuries:
            self._touched |= {Table, Injure}

    def _count_rows(self, table: Table, within: tuple[_Place, ...]) -> None:
        tables = [key for section, key in within if section == "tables"]
        if tables:
            self._rows_laid += len(table.rows)
            if self._rows_laid > MOST_ROWS_LAID or len(tables) > MOST_TABLES_DEEP:
                raise Refused(
                    f"{self._house.tables[tables[0]].name} leads to too many other tables: the "
                    f"limits are {MOST_TABLES_DEEP} deep and {MOST_ROWS_LAID:,} rows."
                )

    def laid(self, value: Any, key: str, within: tuple[_Place, ...]) -> Any:
        """`within` has the house rules that this is part of, so that none is put inside itself."""
        place = _place_of(value, key, self._scope)
        if place and place not in within:
            section, entry_id = place
            if entry_id in self._house.section(section):
                value, within = self._house.section(section)[entry_id], (*within, place)
            elif isinstance(value, Injure):
                value = _named_after_its_row(value, self._house)
        if isinstance(value, Table):
            self._count_rows(value, within)
            value = _named_after_injuries(value, self._house)
        # What no house rule touches is shared with the shipped pack, and not copied.
        if isinstance(value, msgspec.Struct):
            if key and not within and self._touched.isdisjoint(kinds_within(value)):
                return value
            fields = self._changed(astuple(value), within)
            if fields:
                names = value.__struct_fields__
                return replace(value, **{names[at]: part for at, part in fields.items()})
        elif isinstance(value, tuple):
            parts = self._changed(value, within)
            if parts:
                return tuple(parts.get(at, part) for at, part in enumerate(value))
        elif isinstance(value, dict):
            entries = {name: self.laid(part, name, within) for name, part in value.items()}
            if any(entries[name] is not part for name, part in value.items()):
                return entries
        return value

    def _changed(self, parts: Iterable[object], within: tuple[_Place, ...]) -> dict[int, Any]:
        """Those that a house rule changes, as it leaves them, by their positions."""
        found = {}
        for at, part in enumerate(parts):
            if part and type(part) not in PLAIN_TYPES:
                laid = self.laid(part, "", within)
                if laid is not part:
                    found[at] = laid
        return found


def laid_over(value: T, house: HouseRules, scope: str = "") -> T:
    """`value`, with each house rule in place of its entry."""
    if not any(map(house.section, _SECTION_OF.values())):
        return value  # The other sections are the catalogue's, and the scenarios.
    found: T = _Overlay(house, scope).laid(value, "", ())
    return found
