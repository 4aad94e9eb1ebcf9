"""Deciding what a row is, from its cells and from what stands above it."""

import re

from necrodesk.exchange import headings, values
from necrodesk.exchange.grids import Cells
from necrodesk.exchange.headings import GANG_COLUMNS, LIST_COLUMNS, PROFILE_COLUMNS
from necrodesk.exchange.layouts import labels, regions, vocabulary
from necrodesk.exchange.layouts.columns import Table
from necrodesk.exchange.layouts.fighter_rows import BULLET, FighterRows
from necrodesk.exchange.layouts.gang_rows import GangRows
from necrodesk.exchange.layouts.marking import MarkedSheet, RowKind
from necrodesk.exchange.layouts.records import Roster

TOTAL = re.compile(
    r"(sub|grand|gang)?[ -]?(totals?|sum)( cost| value| credits| spent| points)?:?", re.IGNORECASE
)
_UNIT = re.compile(r"[(\[].*[)\]]")


def named_in(cells: Cells) -> set[str]:
    return {headings.heading(text)[0] for text in cells.values()} - {""}


def _has_figures(cells: Cells) -> bool:
    return any(values.number_in(text) is not None for text in cells.values())


class RowJudge:
    """Holds how far a strip has been read. `rows.py` adds the reading itself."""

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
        self.tables = 0
        self.since_total = 0  # fighters
        self.since_headings = 0  # fighters
        self.in_another_table = False  # of games, say, or of every weapon's profile

    # Headings

    def is_upper_half(self, number: int) -> bool:
        """As when Name and Cost reach over two rows, and the second has M, WS and the rest."""
        cells = self.rows.get(number, {})
        below = self.rows.get(number + 1, {})
        if not cells or _has_figures(cells) or _has_figures(below) or labels.is_labelled(cells):
            return False
        if not labels.heading_score(below) or self.is_plainly_a_fighter(cells):
            return False
        own = named_in({at: text for at, text in cells.items() if at not in below})
        own -= {*GANG_COLUMNS, *named_in(below)}
        return "Name" in own or (bool(own) and "Name" in named_in(below))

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
        if not labels.heading_score(cells) or 2 * len(named_in(cells)) < len(cells):
            return False
        return self.table is not None or self.fighters.last is not None

    def repeats(self, titles: Cells) -> bool:
        return self.table is not None and self.table.titles == titles

    # Telling rows apart

    def is_plainly_a_fighter(self, cells: Cells) -> bool:
        table = self.table
        if table is None or headings.heading(table.cell(cells, "Name")) == ("Type", 0):
            return False
        if vocabulary.is_type(table.cell(cells, "Type")):
            return len(cells) > 1
        name = table.cell(cells, "Name")
        if vocabulary.name_and_type(name) and not labels.pairs_in({0: name}):
            return not vocabulary.is_belonging(name)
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
        type_place = self.table.place_of("Type")
        if type_place is not None and type_place not in cells:
            return True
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
        if BULLET.match(name):
            return True
        if self.fighters.type or table.figures_in(cells):
            return False
        # Something that we do not know, among things that we do.
        beside = (self.rows.get(number + step, {}) for step in (-1, 1))
        is_among_gear = len(cells) <= 2 and any(
            vocabulary.is_belonging(table.cell(row, "Name")) and not table.cell(row, "Type")
            for row in beside
        )
        type_comes_first = (table.place_of("Type") or 0) < (table.place_of("Name") or 0)
        return is_indented or (is_among_gear and not type_comes_first)

    def in_the_table(self, number: int, cells: Cells, table: Table) -> RowKind:
        filled = {table.columns.get(place, "") for place in cells}
        last = self.fighters.last
        if all(_UNIT.fullmatch(text) for text in cells.values()):
            return "unread"
        kind = table.cell(cells, "Type")
        if values.number_in(kind) is not None and len(cells) <= 2:
            return "unread"  # a label that we do not know, and its figure
        if headings.section(kind) == "Stash" and len(cells) > 1:
            return "Stash"
        if filled == {"Cost"} and self.since_total > 1:
            return "total"
        if filled & {"Name", "Type"}:
            if self.fighters.namesake(cells, table) or (
                last and self.is_gear(number, cells, table)
            ):
                return "more"
            if len(cells) == 1 and kind and not vocabulary.is_type(kind):
                return "unread"
            if "Type" in filled or filled - {"Name", ""}:
                return "fighter"
            name = table.cell(cells, "Name")
            is_under_a_type = self.fighters.type and number - 1 in self.rows
            if is_under_a_type or vocabulary.name_and_type(name) or vocabulary.is_type(name):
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

    def starts_another_table(self, number: int, cells: Cells) -> bool:
        """Headings that stand apart under the fighters, and are no part of the last one's card."""
        stands_apart = (
            number - 1 not in self.rows or self.sheet.row_kinds.get(number - 1) == "unread"
        )
        if self.table is None or not stands_apart or len(cells) < 2 or _has_figures(cells):
            return False
        if self.is_section(number, cells) or labels.is_labelled(cells) or self.is_labels(cells):
            return False
        if self.is_headings(number, cells):
            return self.since_headings > 1 and "Name" not in named_in(self.titles_of(number))
        words = [text for at, text in cells.items() if self.table.columns.get(at) == "Cost"]
        return bool(named_in(cells)) or not all(map(values.is_nothing, words))

    def kind_of(self, number: int, cells: Cells) -> RowKind:
        is_a_fighter = self.is_plainly_a_fighter(cells)
        if is_a_fighter or self.repeats(cells) or self.is_section(number, cells):
            self.in_another_table = False
        elif self.in_another_table or (
            not self.open_list and self.starts_another_table(number, cells)
        ):
            self.in_another_table = True
            return "unread"
        heads_a_list = len(cells) > 1 and all(map(headings.is_list_heading, cells.values()))
        if self.open_list and heads_a_list and number != self.top and not self.repeats(cells):
            return "section"
        if self.is_headings(number, cells):
            return "headings"
        if not is_a_fighter:
            if self.is_section(number, cells):
                return "section"
            if any(map(TOTAL.fullmatch, cells.values())) and not self.has_a_type(cells):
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
        return bool(kind) and not TOTAL.fullmatch(kind) and values.number_in(kind) is None
