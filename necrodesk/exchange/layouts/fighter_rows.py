"""Rows that are a fighter, or more of one."""

import re

from necrodesk.errors import Refused
from necrodesk.exchange import headings, values
from necrodesk.exchange.grids import Cells
from necrodesk.exchange.headings import FLAG_COLUMNS, GANG_COLUMNS, LIST_COLUMNS, PROFILE_COLUMNS
from necrodesk.exchange.layouts import vocabulary
from necrodesk.exchange.layouts.columns import (
    OF_THE_WEAPON,
    OTHER,
    TICKED,
    UNREAD,
    Table,
    weapon_places,
)
from necrodesk.exchange.layouts.marking import MarkedSheet, quoted
from necrodesk.exchange.layouts.records import Record, Roster
from necrodesk.exchange.limits import LONGEST_NAME, MOST_FIGHTERS, MOST_OF_ONE_ITEM, check_fighters
from necrodesk.exchange.matching import split_suffix

BULLET = re.compile(r"[-–•*+>↳└·]\s*(?=\S)")
_DITTO = ('"', "''", "”", "〃", "ditto", "^")
_STATED_WHEN_BLANK = (*LIST_COLUMNS, *FLAG_COLUMNS, "Status", "Notes")
_GEAR_COLUMNS = ("Weapons", "Wargear")


def _unbulleted(text: str) -> str:
    bullet = BULLET.match(text)
    return text[bullet.end() :] if bullet else text


class FighterRows:
    def __init__(self, sheet: MarkedSheet, roster: Roster) -> None:
        self.sheet = sheet
        self.roster = roster
        self.last: Record | None = None
        self.status = ""  # that the section's title gives
        self.type = ""  # likewise
        self._last_weapon = ""
        self._has_repeats = False

    def put(self, fighter: Record, number: int, place: int, column: str, text: str) -> None:
        is_taken = (
            fighter.add_gear_cost(text) if column == "Gear cost" else fighter.add(column, text)
        )
        if is_taken:
            self.sheet.use(number, [place], column)

    def _weapon_figure(
        self, fighter: Record, weapon: str, heading: str, number: int, place: int
    ) -> None:
        text = self.sheet.grid.rows[number].get(place, "")
        if heading and text and len(text) <= LONGEST_NAME:
            fighter.weapon_profiles.setdefault(values.quantity(weapon)[0], {})[heading] = text
            self.sheet.use(number, [place], f"The weapon's {heading}")
            self.sheet.remark("a weapon in the catalogue keeps the catalogue's profile.", number)

    def _fill(self, fighter: Record, number: int, cells: Cells, table: Table) -> None:
        """Any cell that would overwrite another is left for the report."""
        weapons = values.split_list(table.cell(cells, "Weapons"))
        for place, text in cells.items():
            column = table.columns.get(place, OTHER)
            title = table.titles.get(place, "")
            if column in (UNREAD, "Quantity") or column in GANG_COLUMNS:
                continue
            if column == OF_THE_WEAPON and len(weapons) == 1:
                heading = weapon_places(table.titles).get(place) or headings.weapon_heading(title)
                self._weapon_figure(fighter, weapons[0], heading, number, place)
            elif column in (OTHER, OF_THE_WEAPON):
                self.put(fighter, number, place, "Notes", f"{title}: {text}" if title else text)
                if not title:
                    self.sheet.remark("cells under no heading went into the notes.", number)
            elif column != TICKED:
                self.put(fighter, number, place, column, text)
            elif (has_it := values.ticked(text)) is not None and title:
                its_list = vocabulary.column_for(title) if vocabulary.is_belonging(title) else ""
                self.put(fighter, number, place, its_list or "Wargear", title if has_it else "")

    def take_facts(self, number: int, cells: Cells, table: Table) -> None:
        facts = {column: "" for column in table.columns.values() if column in GANG_COLUMNS}
        for place, text in cells.items():
            column = table.columns.get(place, "")
            if column in facts:
                facts[column] = f"{facts[column]}\n{text}".strip()
                self.sheet.use(number, [place], column)
        self.roster.take_facts(self.sheet.grid.row_name(number), facts)

    def _quantity(self, number: int, cells: Cells, table: Table) -> int:
        place = table.place_of("Quantity")
        count = values.number_in(table.cell(cells, "Quantity"))
        if place is None or not count or not 0 < count <= MOST_OF_ONE_ITEM:
            return 1
        self.sheet.use(number, [place], "Quantity")
        return count

    def _check_length(self, number: int, cells: Cells, table: Table) -> None:
        length = self.sheet.grid.lengths.get(table.number)
        for place in cells:
            if length and place >= length and place not in self.sheet.corrections.columns:
                raise Refused(
                    f"row {number} has more cells than there are headings. "
                    "Put quotation marks round any text that holds the separator."
                )

    def _filled_down(self, number: int, cells: Cells, table: Table) -> Cells:
        """With what merged cells and ditto marks bring from above."""
        merged = self.sheet.grid.merged.get(number, {})
        found = {at: text for at, text in merged.items() if at in table.columns} | cells
        for place, text in cells.items():
            if text.casefold() in _DITTO and self.last:
                found[place] = self.last.cells.get(table.columns.get(place, ""), text)
        return dict(sorted(found.items()))

    def _find_a_type(self, fighter: Record, number: int, table: Table) -> None:
        name = fighter.cells.get("Name", "")
        parted = vocabulary.name_and_type(name)
        type_place = table.place_of("Type")
        if parted:
            fighter.cells["Name"], fighter.cells["Type"] = parted
        elif vocabulary.is_type(name):
            fighter.cells["Type"] = name
        elif self.type:
            fighter.cells["Type"] = self.type
            self.sheet.remark(f"the type is taken from the title {quoted(self.type)}.", number)
        elif self.last and type_place is not None and type_place < (table.place_of("Name") or 0):
            fighter.cells["Type"] = self.last.cells.get("Type", "")
            self.sheet.remark("the type is blank, and is taken from the fighter above.", number)

    def start(self, number: int, fighter: Record, status: str = "") -> None:
        row = self.sheet.grid.row_name(number)
        above = self.sheet.grid.rows.get(number - 1, {})
        is_a_title = len(above) == 1 and self.sheet.row_kinds.get(number - 1) == "unread"
        if is_a_title and "Name" not in self.sheet.columns.values():
            ((place, text),) = above.items()
            self.put(fighter, number - 1, place, "Name", text)
        name, aside = split_suffix(fighter.cells.get("Name", ""))
        if headings.section(aside) in FLAG_COLUMNS and not fighter.cells.get("Status"):
            fighter.cells["Name"] = name
            status = headings.section(aside)
        if not fighter.cells.get("Name"):
            fighter.cells["Name"] = f"{fighter.cells.get('Type', '')[:60] or 'Fighter'} in {row}"
            self.sheet.remark("a fighter has no name, and is called after the row.", number)
        fighter.owner = f"{fighter.text('Name')} ({row})"
        if status and not fighter.cells.get("Status"):
            fighter.cells["Status"] = status
            self.sheet.remark(f"the fighter's status is taken to be {status}.", number)
        name = fighter.cells["Name"]
        if self.last and self.last.cells["Name"] == name and not vocabulary.is_type(name):
            self.sheet.remark(
                "taken for another fighter, of the same name as the one above.", number
            )
        self.roster.enlist(fighter)
        self.last = fighter
        self._last_weapon = ""

    def fighter(self, number: int, cells: Cells, table: Table, status: str) -> None:
        self._check_length(number, cells, table)
        cells = self._filled_down(number, cells, table)
        self.take_facts(number, cells, table)
        count = self._quantity(number, cells, table)
        if count > 1:
            self.sheet.remark("the row is several fighters, and the cost is for each.", number)
            check_fighters(len(self.roster.gang.fighters) + count)
        for copy in range(count):
            fighter = Record(self.sheet.grid.row_name(number))
            for column in table.columns.values():
                if column in _STATED_WHEN_BLANK and column not in GANG_COLUMNS:
                    fighter.cells[column] = ""
            self._fill(fighter, number, cells, table)
            if not fighter.cells.get("Type"):
                self._find_a_type(fighter, number, table)
            if count > 1 and fighter.cells.get("Name"):
                fighter.cells["Name"] += f" {copy + 1}"
            is_struck = (number, table.place_of("Name")) in self.sheet.grid.struck
            if is_struck and not status and not fighter.cells.get("Status"):
                fighter.cells["Status"] = "struck through"  # The preview asks what that is.
            self.start(number, fighter, status)

    def namesake(self, cells: Cells, table: Table) -> Record | None:
        """The fighter whose name this row only repeats, to list one more thing."""
        name = table.cell(cells, "Name").casefold()
        if not name or table.place_of("Revision") is not None or vocabulary.is_type(name):
            return None
        gang = table.cell(cells, "Gang")
        if gang and gang != self.roster.gang.facts.cells.get("Gang"):
            return None
        fighters = self.roster.gang.fighters if self.roster.gangs else []
        found = [
            each for each in fighters[-MOST_FIGHTERS:] if each.cells["Name"].casefold() == name
        ]
        if not found:
            return None
        adds_something = self._has_repeats or not table.cell(cells, "Type")
        for place, text in cells.items():
            column = table.columns.get(place, OTHER)
            known = found[-1].cells.get(column, "")
            if column in LIST_COLUMNS:
                is_one_to_a_row = table.titles.get(place, "").casefold() in ("weapon", "item")
                adds_something = adds_something or text != known or is_one_to_a_row
            elif column in ("Type", "No.", "XP", *PROFILE_COLUMNS) and known not in ("", text):
                return None
        has_a_list = any(table.columns.get(place) in LIST_COLUMNS for place in cells)
        if not adds_something or not (has_a_list or not table.cell(cells, "Type")):
            return None
        self._has_repeats = True
        return found[-1]

    def more(self, number: int, cells: Cells, table: Table, fighter: Record) -> None:
        """Gear, skills or a profile on a row of their own, under their fighter."""
        self.take_facts(number, cells, table)
        cells = dict(cells)
        columns = dict(table.columns)
        name = table.cell(cells, "Name")
        repeats_name = name.casefold() == fighter.cells["Name"].casefold()
        for place in (table.place_of("Name"), table.place_of("Type")):
            if place is None or place not in cells or repeats_name:
                continue
            kind = headings.heading(table.cell(cells, "Type"))[0]
            if name and place != table.place_of("Name"):
                if kind in LIST_COLUMNS or headings.is_kind_of_gear(cells[place]):
                    self.sheet.use(number, [place], "The kind of thing")
                del cells[place]
                continue
            cells[place] = _unbulleted(cells[place])
            known = vocabulary.column_for(cells[place])
            if known in ("", "Type"):
                known = kind if kind in ("Weapons", "Skills", "Injuries") else "Wargear"
            columns[place] = known
        gear = [place for place in cells if columns.get(place) in _GEAR_COLUMNS]
        count = self._quantity(number, cells, table) if len(gear) == 1 else 1
        if count > 1:
            cells[gear[0]] += f" ×{count}"
        cost_place = table.place_of("Cost")
        repeats_cost = repeats_name and table.cell(cells, "Cost") == fighter.cells.get("Cost")
        has_things = any(columns.get(place) in LIST_COLUMNS for place in cells)
        is_own_cost = repeats_cost or (repeats_name and not fighter.cells.get("Cost"))
        if cost_place is not None and has_things and not is_own_cost:
            columns[cost_place] = "Gear cost"
        if gear and not repeats_name:
            # Figures beside a weapon are its own, whatever the headings above them say.
            for place in cells:
                if columns.get(place) in PROFILE_COLUMNS and fighter.cells.get(columns[place]):
                    columns[place] = UNREAD
        self._fill(fighter, number, cells, Table(table.titles, columns))
        self.sheet.remark("read as more about a fighter above, and not as another.", number)

    def weapon(self, number: int, cells: Cells, table: Table, fighter: Record) -> None:
        """A row of the table of weapons on a fighter's card."""
        name = table.cell(cells, "Weapons")
        if not name:
            return
        is_known = vocabulary.column_for(name) == "Weapons"
        if len(cells) == 1 and not vocabulary.is_belonging(name) and not BULLET.match(name):
            return  # Traits, most likely, under their weapon.
        has_profiles = (
            " + " in self._last_weapon or self._last_weapon not in fighter.weapon_profiles
        )
        if self._last_weapon and not is_known and (BULLET.match(name) or has_profiles):
            # It may come with the weapon or be bought, which the catalogue knows.
            joined = f"{self._last_weapon} + {_unbulleted(name)}"
            before, _, after = fighter.cells["Weapons"].rpartition(self._last_weapon)
            fighter.cells["Weapons"] = before + joined + after
            name = joined
        elif name in fighter.weapon_profiles or name not in values.split_list(
            fighter.cells.get("Weapons", "")
        ):
            fighter.add("Weapons", name)
        self._last_weapon = name
        for place, text in cells.items():
            column = table.columns.get(place, "")
            if column == "Gear cost":
                self.put(fighter, number, place, column, text)
            elif column == "Weapons":
                self.sheet.use(number, [place], column)
            else:
                self._weapon_figure(fighter, name, column, number, place)
