"""Reading a strip of a sheet from top to bottom, and deciding what each row is."""

import re

from necrodesk.exchange import headings, values
from necrodesk.exchange.grids import Cells
from necrodesk.exchange.headings import GANG_COLUMNS, LIST_COLUMNS, PROFILE_COLUMNS
from necrodesk.exchange.layouts import columns, labels, regions, vocabulary
from necrodesk.exchange.layouts.columns import Table
from necrodesk.exchange.layouts.fighter_rows import BULLET, FighterRows
from necrodesk.exchange.layouts.gang_rows import GangRows
from necrodesk.exchange.layouts.marking import MarkedSheet, RowKind, quoted
from necrodesk.exchange.layouts.records import Record, Roster

_TOTAL = re.compile(r"(sub|grand|gang)?[ -]?(totals?|sum)( cost| value| credits)?:?", re.IGNORECASE)
_OVER_A_PROFILE = re.compile("profile|characteristics|stat", re.IGNORECASE)
_RULE = re.compile(r"[-:=_ ]+")
_UNIT = re.compile(r"[(\[].*[)\]]")


def _named(cells: Cells) -> set[str]:
    return {headings.heading(text)[0] for text in cells.values()} - {""}


def _has_figures(cells: Cells) -> bool:
    return any(values.number_in(text) is not None for text in cells.values())


class _StripReader:
    def __init__(self, sheet: MarkedSheet, strip: regions.Strip, roster: Roster) -> None:
        self.sheet = sheet
        self.rows = strip.rows
        self.is_panel = strip.is_panel
        self.roster = roster
        self.fighters = FighterRows(sheet, roster)
        self.gang = GangRows(sheet, roster)
        self.top = None if strip.is_panel else regions.heading_row(self.rows, sheet.corrections)
        self.table: Table | None = None  # of fighters
        self.card: Table | None = None  # within the last fighter's card
        self.facts: Cells = {}  # the headings of a little table of the gang's facts
        self.open_list = ""  # that the rows now add to: the Stash, say, or a fighter's skills
        self.list_from = 0  # the first column that its rows may start in
        self.upper: Cells = {}  # the first of two rows of headings
        self.since_total = 0  # fighters

    def start_without_headings(self) -> None:
        """Cards and bare rows of fighters have no row of headings to start a table."""
        if self.is_panel or (self.top and _named(self.titles_of(self.top)) & {"Name", "Type"}):
            return
        if self.top and self.top in self.sheet.corrections.rows:
            return
        rows = list(self.rows.values())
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

    # Headings

    def is_upper_half(self, number: int) -> bool:
        """As when Name and Cost reach over two rows, and the second has M, WS and the rest."""
        cells = self.rows.get(number, {})
        below = self.rows.get(number + 1, {})
        if not cells or _has_figures(cells) or _has_figures(below) or labels.is_labelled(cells):
            return False
        if not labels.heading_score(below) or self.is_plainly_a_fighter(cells):
            return False
        own = _named({at: text for at, text in cells.items() if at not in below})
        own -= {*GANG_COLUMNS, *_named(below)}
        return "Name" in own or (bool(own) and "Name" in _named(below))

    def titles_of(self, number: int) -> Cells:
        if self.is_upper_half(number):
            number += 1
        titles = dict(self.rows[number])
        if self.is_upper_half(number - 1):
            for place, text in self.rows[number - 1].items():
                lower = titles.get(place, "")
                says_more = headings.heading(text)[0] and not headings.heading(lower)[0]
                if place not in titles or says_more:
                    titles[place] = text
        return dict(sorted(titles.items()))

    def is_headings(self, number: int, cells: Cells) -> bool:
        if number == self.top or self.is_upper_half(number) or self.upper:
            return True
        if self.is_plainly_a_fighter(cells) or _has_figures(cells) or self.is_panel:
            return False
        if headings.weapon_columns(cells):
            return self.fighters.last is not None
        if not labels.heading_score(cells) or 2 * len(_named(cells)) < len(cells):
            return False
        return self.table is not None or self.fighters.last is not None

    def headings(self, number: int, cells: Cells) -> None:
        self.open_list = ""
        if self.is_upper_half(number):
            self.upper = cells
            return
        titles = self.titles_of(number)
        is_first = self.table is None and self.fighters.last is None
        weapons = headings.weapon_columns(titles)
        if weapons and not is_first:
            self.card = Table(titles, weapons, number)
        elif not is_first and "Name" not in _named(titles) and not self.repeats(titles):
            self.card = columns.card_table(number, titles)
        else:
            self.card = None
            if not self.repeats(titles):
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

    def repeats(self, titles: Cells) -> bool:
        return self.table is not None and self.table.titles == titles

    def under(self, top: int) -> list[Cells]:
        """The rows down to the next headings or list."""
        found = []
        for number, cells in self.rows.items():
            if number > top:
                first = next(iter(cells.values()))
                if headings.section(first) in LIST_COLUMNS or headings.score([*cells.values()]) > 2:
                    break
                if len(cells) > 1 and not labels.is_labelled(cells):
                    found.append(cells)
            if len(found) > 100:
                break
        return found

    # Telling rows apart

    def is_plainly_a_fighter(self, cells: Cells) -> bool:
        table = self.table
        if table is None or headings.heading(table.cell(cells, "Name")) == ("Type", 0):
            return False
        if vocabulary.is_type(table.cell(cells, "Type")):
            return len(cells) > 1
        if vocabulary.is_belonging(table.cell(cells, "Name")):
            return False
        return self.card is None and table.figures_in(cells) > 4 and bool(table.cell(cells, "Name"))

    def is_labels(self, cells: Cells) -> bool:
        """In a table, a fighter may be called Meat or Kit, so a label must be plainly one."""
        pairs = labels.pairs_in(cells)
        if not pairs or self.table is None:
            return bool(pairs)
        first = pairs[0]
        if first.places[0] != min(cells) or self.table.columns.get(min(cells)) in GANG_COLUMNS:
            return False
        if first.has_colon or first.label.casefold().startswith("gang "):
            return True
        if first.column in LIST_COLUMNS and first.value:
            is_usual = headings.heading(first.label)[1] == 0 or first.column in GANG_COLUMNS
            return is_usual or vocabulary.is_belonging(first.value)
        is_whole = sum(len(pair.places) for pair in pairs) == len(cells)
        if first.column in headings.COUNTED_COLUMNS:
            return is_whole and values.number_in(first.value) is not None
        return is_whole and first.column in (*GANG_COLUMNS, "Notes") and bool(first.value)

    def is_section(self, number: int, cells: Cells) -> bool:
        first, *rest = cells.values()
        section = headings.section(first)
        if section in LIST_COLUMNS:
            # "Stash | Value" is a title, and "Stash | Axe" is a label with its value.
            if any(headings.heading(text)[0] in GANG_COLUMNS for text in rest):
                return False
            return all(map(headings.is_list_heading, rest))
        if rest or self.is_panel:
            return False
        if section:
            return self.table is None or self.table.columns.get(min(cells)) != "Status"
        if not vocabulary.is_type(first) or self.table is None:
            return False
        below = self.rows.get(number + 1, {})
        heads_names = self.table.cell(below, "Name") and not self.table.cell(below, "Type")
        return bool(heads_names) or first.casefold().rstrip(":").endswith("s")

    def is_gear(self, number: int, cells: Cells, table: Table) -> bool:
        """Of a row with something under Name or Type that may be a thing, and no fighter."""
        name = table.cell(cells, "Name")
        kind = table.cell(cells, "Type")
        if name and kind:
            is_known = vocabulary.is_belonging(name) and not table.figures_in(cells)
            is_a_kind = vocabulary.is_belonging(kind) or headings.is_kind_of_gear(kind)
            return headings.heading(kind)[0] in LIST_COLUMNS or (is_known and is_a_kind)
        if kind:
            return vocabulary.is_belonging(kind)
        is_indented = (number, table.place_of("Name")) in self.sheet.grid.indented
        if vocabulary.name_and_type(name):
            return False
        if vocabulary.is_belonging(name):
            return not any(table.columns.get(place) in LIST_COLUMNS for place in cells)
        return bool(BULLET.match(name)) or (is_indented and not self.fighters.type)

    def in_the_table(self, number: int, cells: Cells, table: Table) -> RowKind:
        filled = {table.columns.get(place, "") for place in cells}
        last = self.fighters.last
        if all(_UNIT.fullmatch(text) for text in cells.values()):
            return "unread"
        if filled & {"Name", "Type"}:
            if self.fighters.namesake(cells, table) or (
                last and self.is_gear(number, cells, table)
            ):
                return "more"
            if "Type" in filled or filled - {"Name", ""}:
                return "fighter"
            name = table.cell(cells, "Name")
            if self.fighters.type or vocabulary.name_and_type(name) or vocabulary.is_type(name):
                return "fighter"
            is_merged = table.place_of("Type") in self.sheet.grid.merged.get(number, {})
            return "fighter" if is_merged else "unread"
        if table.figures_in(cells) > 4:
            lacks_one = last and not any(last.cells.get(key) for key in PROFILE_COLUMNS)
            return "more" if lacks_one else "fighter"
        if filled & set(LIST_COLUMNS) - set(GANG_COLUMNS):
            is_merged = table.place_of("Name") in self.sheet.grid.merged.get(number, {})
            has_own = not is_merged and filled & {"No.", "XP", "Status"}
            return "fighter" if has_own or not last else "more"
        if filled & set(GANG_COLUMNS):
            return "labels"
        return "more" if last and filled == {"Notes"} else "unread"

    def kind_of(self, number: int, cells: Cells) -> RowKind:
        is_a_fighter = self.is_plainly_a_fighter(cells)
        heads_a_list = len(cells) > 1 and all(map(headings.is_list_heading, cells.values()))
        if self.open_list and heads_a_list and number != self.top and not self.repeats(cells):
            return "section"
        if self.is_headings(number, cells):
            return "headings"
        if not is_a_fighter:
            if self.is_section(number, cells):
                return "section"
            if any(map(_TOTAL.fullmatch, cells.values())) and not self.has_a_type(cells):
                return "total"
            if self.is_labels(cells):
                return "labels"
            if self.open_list and min(cells) >= self.list_from:
                if self.open_list == "Stash":
                    return "Stash"
                return "Territories" if self.open_list == "Territories" else "more"
            if self.card and self.fighters.last:
                return "more"
        return self.in_the_table(number, cells, self.table) if self.table else "unread"

    def has_a_type(self, cells: Cells) -> bool:
        kind = self.table.cell(cells, "Type") if self.table else ""
        return bool(kind) and not _TOTAL.fullmatch(kind) and values.number_in(kind) is None

    # Reading them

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
            _TOTAL.fullmatch(text)
            for n in self.rows
            if n > number
            for text in self.rows[n].values()
        ):
            purpose = ""
        else:
            self.roster.total = values.number_in(cells[place])
            purpose = "A total, to compare with ours"
        self.since_total = 0
        if purpose:
            words = [at for at, text in cells.items() if _TOTAL.fullmatch(text)]
            self.sheet.use(number, [*words, place], purpose)

    def read_row(self, number: int, cells: Cells, kind: RowKind) -> None:
        is_chosen = number in self.sheet.corrections.rows
        if kind == "headings":
            self.headings(number, cells)
        elif kind in ("fighter", "dead") and self.table:
            self.card = None
            self.open_list = ""
            self.since_total += 1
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
    roster.check_size()
