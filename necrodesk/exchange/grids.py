"""The cells of a sheet, as text, and how a CSV file or a paste becomes them."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from msgspec import Struct, field

from necrodesk.errors import Refused
from necrodesk.exchange import headings
from necrodesk.exchange.limits import MOST_FIGHTERS, MOST_ROWS, check_crowding
from necrodesk.exchange.text import NO_GANG, paragraphs

MOST_COLUMNS = 200
_MOST_CELLS = 150_000
_GUARDED = re.compile(r"'(?='*[=+\-@])")

Address = tuple[int, int]  # a row's number, from 1, and a column's place, from 0
Cells = dict[int, str]  # those of a row that are not empty, by their places


def _letters(place: int) -> str:
    ahead, last = divmod(place, 26)
    return (_letters(ahead - 1) if ahead else "") + chr(ord("A") + last)


class Grid(Struct):
    title: str  # of a worksheet; a CSV file has none
    rows: dict[int, Cells] = field(default_factory=dict)  # empty ones are left out
    merged: dict[int, Cells] = field(default_factory=dict)  # what reaches down from a row above
    indented: set[Address] = field(default_factory=set)
    struck: set[Address] = field(default_factory=set)  # struck through
    lengths: dict[int, int] = field(default_factory=dict)  # of rows whose cells a comma may part
    is_turned: bool = False  # its rows are the columns of the sheet
    size: int = 0  # cells that are not empty

    def add_row(self, number: int, written: Sequence[str]) -> None:
        if any(written[MOST_COLUMNS:]):
            raise too_wide(number)
        cells = {}
        for place, cell in enumerate(written[:MOST_COLUMNS]):
            if cell and (text := paragraphs(cell)):
                cells[place] = text
                if cell.startswith("  "):
                    self.indented.add((number, place))
        if cells:
            self.rows[number] = cells
        self.size += len(cells)
        if self.size > _MOST_CELLS:
            raise Refused(f"it has over {_MOST_CELLS:,} filled cells on one sheet.")
        if len(self.rows) > MOST_ROWS:
            raise too_long()

    def turned(self) -> "Grid":
        rows: dict[int, Cells] = {}
        for number, cells in self.rows.items():
            for place, text in cells.items():
                rows.setdefault(place + 1, {})[number - 1] = text
        return Grid(self.title, dict(sorted(rows.items())), is_turned=True)

    def row_mark(self, number: int) -> str:
        """As a spreadsheet program shows it."""
        return _letters(number - 1) if self.is_turned else str(number)

    def column_mark(self, place: int) -> str:
        return str(place + 1) if self.is_turned else _letters(place)

    def row_name(self, number: int) -> str:
        return f"{'column' if self.is_turned else 'row'} {self.row_mark(number)}"

    def column_name(self, place: int) -> str:
        return f"{'row' if self.is_turned else 'column'} {self.column_mark(place)}"


def too_wide(number: int) -> Refused:
    return Refused(f"row {number} has more than {MOST_COLUMNS} columns.")


def too_long() -> Refused:
    return Refused(f"it has over {MOST_ROWS:,} rows; {MOST_FIGHTERS} fighters is the most.")


def _fit(lines: Iterable[str], separator: str) -> int:
    """How much the lines look like a roster's, with headings along a row or down a column."""
    rows = [line.split(separator)[:MOST_COLUMNS] for line in lines]
    firsts = [next(filter(None, row), "") for row in rows if len(row) > 1]
    return max(map(headings.score, [*rows, firsts]))


def _separator(text: str) -> str:
    top = text[:100_000].split("\n")[:200]
    separator = max("\t,;|", key=lambda each: _fit(top, each))
    if _fit(top, separator):
        return separator
    # Cells that were copied without their headings.
    if all("\t" in line.strip() for line in top[:2] if line):
        return "\t"
    raise Refused(NO_GANG)


def _parsed(text: str, separator: str, strict: bool) -> Grid:
    grid = Grid("")
    is_typed = separator != "\t"  # by hand, perhaps, with a space after each comma
    rows = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=is_typed, strict=strict
    )
    for number, row in enumerate(rows, 1):
        if any(row):
            # The apostrophe is what keeps a name such as =1+1 from being run as a formula.
            grid.add_row(number, [cell[1:] if _GUARDED.match(cell) else cell for cell in row])
            if is_typed:
                grid.lengths[number] = len(row)
    return grid


def read_csv(text: str) -> Grid:
    text = text.replace("\x00", "").replace("\r\n", "\n").replace("\r", "\n")
    check_crowding(text, "\n")
    separator = _separator(text)
    try:
        try:
            return _parsed(text, separator, strict=True)
        except csv.Error:
            grid = _parsed(text, separator, strict=False)  # Such as "Mad" Dog, typed by hand.
    except csv.Error as error:
        raise Refused(f"it could not be read as CSV ({error}).") from error
    for number, cells in grid.rows.items():
        if any("\n" in cell and cell.count(separator) > 1 for cell in cells.values()):
            raise Refused(f"a quotation mark in row {number} is never closed.")
    return grid
