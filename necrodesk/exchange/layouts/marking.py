"""What became of each cell of a sheet, and what the player has said its rows and columns are."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, field

from necrodesk.exchange.grids import Address, Grid
from necrodesk.exchange.text import one_line
from necrodesk.words import listed

RowKind = Literal[
    "headings",
    "fighter",
    "dead",
    "more",
    "labels",
    "name",
    "Stash",
    "Territories",
    "total",
    "section",
    "unread",
]
ROW_KINDS: dict[RowKind, str] = {
    "headings": "Headings",
    "fighter": "A fighter",
    "dead": "A dead fighter",
    "more": "More of the fighter above",
    "labels": "Labels and values",
    "name": "The gang's name",
    "Stash": "In the Stash",
    "Territories": "A Territory",
    "total": "A total",
    "section": "A section's title",
    "unread": "Not read",
}
_LONGEST_QUOTE = 40
_MOST_ROWS_NAMED = 20


def quoted(text: str) -> str:
    text = one_line(text)
    return f"“{text[:_LONGEST_QUOTE]}…”" if len(text) > _LONGEST_QUOTE else f"“{text}”"


class Corrections(Struct):
    """What the player has said about one sheet in the preview."""

    rows: dict[int, RowKind] = field(default_factory=dict)
    columns: dict[int, str] = field(default_factory=dict)
    remembered: dict[int, str] = field(default_factory=dict)  # what `columns` began as

    def is_remembered(self, place: int) -> bool:
        return place in self.columns and self.columns[place] == self.remembered.get(place)


class MarkedSheet:
    """A cell counts as used only once `use` is told so. `report` names all the others."""

    def __init__(self, grid: Grid, corrections: Corrections) -> None:
        self.grid = grid
        self.corrections = corrections
        self.uses: dict[Address, str] = {}
        self.row_kinds: dict[int, RowKind] = {}
        self.columns: dict[int, str] = {}  # of its table of fighters
        self._remarks: dict[str, list[int]] = {}

    def use(self, number: int, places: Iterable[int], purpose: str) -> None:
        for place in places:
            self.uses[number, place] = purpose

    def remark(self, text: str, number: int | None = None) -> None:
        """The same words about several rows become one remark."""
        numbers = self._remarks.setdefault(text, [])
        if number is not None and number not in numbers[-1:]:
            numbers.append(number)

    def _rows_named(self, numbers: list[int]) -> str:
        marks = [self.grid.row_mark(each) for each in numbers[:_MOST_ROWS_NAMED]]
        if len(numbers) > _MOST_ROWS_NAMED:
            marks.append(f"{len(numbers) - _MOST_ROWS_NAMED:,} more")
        word = "Column" if self.grid.is_turned else "Row"
        return f"{word}{'s' if numbers[1:] else ''} {listed(marks)}"

    def report(self) -> list[str]:
        lines = []
        for place, kind in self.corrections.columns.items():
            if self.corrections.is_remembered(place):
                column = self.grid.column_name(place)
                lines.append(f"Remembered from a sheet with these headings: {column} is {kind}.")
        for text, numbers in self._remarks.items():
            lines.append(f"{self._rows_named(numbers)}: {text}" if numbers else text)
        for number, cells in self.grid.rows.items():
            left = [text for place, text in cells.items() if (number, place) not in self.uses]
            row = self._rows_named([number])
            if len(left) == len(cells):
                lines.append(f"{row} was passed over: {', '.join(map(quoted, left))}.")
            elif left:
                lines.append(f"{row} has cells that were not read: {', '.join(map(quoted, left))}.")
        return lines
