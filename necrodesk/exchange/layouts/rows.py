"""Reading a strip of a sheet from top to bottom."""

import re

from necrodesk.exchange import headings, values
from necrodesk.exchange.grids import Cells
from necrodesk.exchange.headings import GANG_COLUMNS, LIST_COLUMNS
from necrodesk.exchange.layouts import columns, labels, regions, vocabulary
from necrodesk.exchange.layouts.columns import Table
from necrodesk.exchange.layouts.marking import MarkedSheet, RowKind, quoted
from necrodesk.exchange.layouts.records import Record, Roster
from necrodesk.exchange.layouts.row_kinds import TOTAL, RowJudge, named_in
from necrodesk.exchange.limits import MOST_FIGHTERS, too_much

_OVER_A_PROFILE = re.compile("profile|characteristics|stat", re.IGNORECASE)
_ROWS_SAMPLED = 100  # to see what a column holds
_RULE = re.compile(r"[-:=_ ]+")


class _StripReader(RowJudge):
    def start_without_headings(self) -> None:
        """Cards and bare rows of fighters have no row of headings to start a table."""
        if self.is_panel or (self.top and named_in(self.titles_of(self.top)) & {"Name", "Type"}):
            return
        if self.top and self.top in self.sheet.corrections.rows:
            return
        rows = list(self.rows.values())[:_ROWS_SAMPLED]
        for cells in rows:
            if labels.is_labelled(cells) and any(
                p.column == "Name" for p in labels.pairs_in(cells)
            ):
                self.top = None
                return
        if self.top == next(iter(self.rows)):
            return
        table = columns.guessed_table(
            self.sheet, [row for row in rows if not labels.heading_score(row)]
        )
        if table.columns:
            self.top = None
            self.use_table(table)

    def use_table(self, table: Table) -> None:
        self.table = table
        self.sheet.columns = table.columns | self.sheet.columns

    def headings(self, number: int, cells: Cells) -> None:
        self.open_list = ""
        self.since_headings = 0
        if self.is_upper_half(number):
            self.upper = cells
            return
        titles = self.titles_of(number)
        is_first = self.table is None and self.fighters.last is None
        weapons = headings.weapon_columns(titles)
        if weapons and not is_first:
            self.card = Table(titles, weapons, number)
        elif not is_first and "Name" not in named_in(titles) and not self.repeats(titles):
            self.card = columns.card_table(number, titles)
        else:
            self.card = None
            if not self.repeats(titles):
                self.tables += 1
                if self.tables > 2 * MOST_FIGHTERS:
                    raise too_much()
                self.use_table(columns.headed_table(self.sheet, number, titles, self.under(number)))
        for row, written in ((number - 1, self.upper), (number, cells)):
            for place, text in written.items():
                if self.card:
                    is_used = self.card.columns.get(place, columns.OTHER) != columns.OTHER
                else:
                    is_used = titles.get(place) == text
                if is_used or headings.heading(text)[0] or _OVER_A_PROFILE.match(text):
                    self.sheet.use(row, [place], "A heading")
        self.upper = {}

    def under(self, top: int) -> list[Cells]:
        """The rows down to the next headings or list."""
        found = []
        for number in range(top + 1, top + _ROWS_SAMPLED):
            cells = self.rows.get(number)
            if cells:
                first = next(iter(cells.values()))
                if headings.section(first) in LIST_COLUMNS or headings.score([*cells.values()]) > 2:
                    break
                if len(cells) > 1 and not labels.is_labelled(cells):
                    found.append(cells)
        return found

    def section(self, number: int, cells: Cells) -> None:
        self.sheet.use(number, cells, "A title")
        title = next(iter(cells.values()))
        section = headings.section(title)
        self.card = None
        if section in LIST_COLUMNS:
            self.open_list = section
            self.list_from = 0
            self.gang.titles = cells
        elif self.open_list and len(cells) > 1:
            self.gang.titles = cells
        else:
            self.open_list = ""
            self.fighters.status = "" if section == "Active" else section
            is_a_type = not section and vocabulary.is_type(title)
            self.fighters.type = title.rstrip(":") if is_a_type else ""

    def labelled(self, number: int, cells: Cells) -> None:
        table = self.table
        if table and not self.is_labels(cells) and number not in self.sheet.corrections.rows:
            self.fighters.take_facts(number, cells, table)
            return
        pairs = labels.pairs_in(cells)
        labelled = {pair.column: pair.value for pair in pairs}
        starts_a_card = "Name" in labelled and not self.is_panel
        # Beside a table of fighters, a name on its own is the gang's.
        starts_a_card = starts_a_card and (self.top is None or "Type" in labelled)
        if starts_a_card:
            fighter = Record(self.sheet.grid.row_name(number), {"Name": labelled["Name"]})
            parted = vocabulary.name_and_type(labelled["Name"])
            if parted and "Type" not in labelled:
                fighter.cells["Name"], fighter.cells["Type"] = parted
            self.fighters.start(number, fighter, self.fighters.status)
        self.card = None
        self.open_list = ""
        for pair in pairs:
            self.pair(number, pair, starts_a_card)

    def pair(self, number: int, pair: labels.Pair, starts_a_card: bool) -> None:
        fighter = self.fighters.last
        column = pair.column
        if starts_a_card and headings.heading(pair.label)[0] == "Cost":
            column = "Cost"
        if column == "Name" and not starts_a_card:
            if headings.heading(pair.label)[1]:
                return  # It is "Fighter" or the like.
            column = "Gang"
        if column == "Notes" and (fighter is None or number - 1 not in self.rows):
            column = "Gang notes"
        if column == "Gang" and not self.is_panel and self.roster.is_another_gang(pair.value):
            self.roster.start_another_gang()
            self.fighters.last = None
            self.fighters.status = ""
        if column in GANG_COLUMNS:
            self.gang.fact(number, pair.places, column, pair.value)
        elif fighter and (column == "Name" or fighter.add(column, pair.value)):
            self.sheet.use(number, pair.places, column)
        if column in LIST_COLUMNS:
            self.open_list = column
            self.list_from = pair.places[0] + 1
            self.gang.titles = {}

    def more(self, number: int, cells: Cells) -> None:
        table = self.table
        repeated = self.fighters.namesake(cells, table) if table and not self.card else None
        fighter = repeated or self.fighters.last
        if fighter is None:
            return
        if self.open_list and self.open_list not in GANG_COLUMNS:
            for place, text in cells.items():
                is_a_price = values.number_in(text) is not None
                column = "Gear cost" if is_a_price else self.open_list
                self.fighters.put(fighter, number, place, column, text)
        elif self.card and headings.weapon_columns(self.card.titles):
            self.fighters.weapon(number, cells, self.card, fighter)
        elif self.card:
            self.fighters.more(number, cells, self.card, fighter)
            if self.card.figures_in(cells):
                self.card = None  # A profile is one row.
        elif table:
            self.fighters.more(number, cells, table, fighter)

    def total(self, number: int, cells: Cells) -> None:
        """Under one fighter's gear it is that fighter's. Otherwise the last one is the gang's."""
        figures = [at for at, text in cells.items() if values.number_in(text) is not None]
        place = self.table.place_of("Cost") if self.table else None
        if place not in figures:
            place = figures[0] if len(figures) == 1 else None
        if place is None or self.open_list in GANG_COLUMNS:
            return
        fighter = self.fighters.last
        if fighter and self.since_total == 1 and fighter.gear_cost is not None:
            parts = f"{quoted(fighter.cells.get('Cost', '-'))} and {fighter.gear_cost} for gear"
            self.sheet.remark(f"this total is the fighter's cost, in place of {parts}.", number)
            fighter.cells["Cost"] = cells[place]
            fighter.gear_cost = None
            purpose = "Cost"
        elif any(
            TOTAL.fullmatch(text) for n in self.rows if n > number for text in self.rows[n].values()
        ):
            purpose = ""
        else:
            self.roster.total = values.number_in(cells[place])
            purpose = "A total, to compare with ours"
        self.since_total = 0
        if purpose:
            words = [at for at, text in cells.items() if TOTAL.fullmatch(text)]
            self.sheet.use(number, [*words, place], purpose)

    def read_row(self, number: int, cells: Cells, kind: RowKind) -> None:
        is_chosen = number in self.sheet.corrections.rows
        if kind == "headings":
            self.headings(number, cells)
        elif kind in ("fighter", "dead") and self.table:
            self.card = None
            self.open_list = ""
            self.since_total += 1
            self.since_headings += 1
            status = "" if is_chosen else self.fighters.status
            self.fighters.fighter(number, cells, self.table, "Dead" if kind == "dead" else status)
        elif kind == "more":
            self.more(number, cells)
        elif kind == "labels":
            self.labelled(number, cells)
        elif kind == "name":
            self.gang.fact(number, [min(cells)], "Gang", cells[min(cells)])
        elif kind == "Stash":
            self.gang.stash(number, cells)
        elif kind == "Territories":
            self.gang.territory(number, cells)
        elif kind == "total":
            self.total(number, cells)
        elif kind == "section":
            self.section(number, cells)
        elif kind == "unread" and len(cells) == 1 and number - 1 not in self.rows:
            self.fighters.status = ""  # A title that we do not know ends the section.

    def read_facts_table(self, number: int, cells: Cells) -> bool:
        """Whether the row is the headings of a little table of the gang's facts, or under them."""
        if number in self.sheet.corrections.rows or self.is_plainly_a_fighter(cells):
            self.facts = {}
        elif (
            number != self.top
            and not self.is_section(number, cells)
            and (labels.names_facts_below(cells, self.rows.get(number + 1, {})))
        ):
            self.facts = cells
            known = [place for place, text in cells.items() if headings.gang_label(text)]
            self.sheet.use(number, known, "A heading")
        elif self.facts and not self.is_headings(number, cells) and not labels.pairs_in(cells):
            self.gang.facts_under(number, cells, self.facts)
        else:
            self.facts = {}
        return bool(self.facts)

    def after_a_gap(self, previous: int) -> None:
        """An empty row ends a card or a list, unless that has only just been given its title."""
        if self.sheet.row_kinds.get(previous) != "section" or self.is_panel:
            self.open_list = ""
        self.card = None
        self.facts = {}
        self.in_another_table = False

    def read(self, section: str) -> None:
        if section in LIST_COLUMNS and section in GANG_COLUMNS:
            self.top = None
        else:
            self.fighters.status = section
            self.start_without_headings()
        previous = 0
        for number, cells in self.rows.items():
            if number > previous + 1:
                self.after_a_gap(previous)
            if section in GANG_COLUMNS:
                self.open_list = self.open_list or section
            previous = number
            if all(map(_RULE.fullmatch, cells.values())):
                self.sheet.use(number, cells, "A line")
                continue
            kind = None if self.is_panel else self.sheet.corrections.rows.get(number)
            if self.read_facts_table(number, cells):
                kind = "labels"
            else:
                kind = kind or self.kind_of(number, cells)
                self.read_row(number, cells, kind)
            self.sheet.row_kinds.setdefault(number, kind)


def read_sheet(sheet: MarkedSheet, roster: Roster, section: str = "") -> None:
    """`section` is what the sheet's own title says that its rows are, such as Stash or Dead."""
    for strip in regions.strips(sheet.grid, sheet.corrections):
        if strip.rows:
            _StripReader(sheet, strip, roster).read(section)
    for gang in roster.gangs.values():
        gang.settle_copies(sheet)
        gang.copies.clear()
