"""Rows of fields that the player can add to and take from."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtWidgets import QGridLayout, QWidget

from necrodesk.gui.widgets.basics import STRETCH, Button, Label, column, row
from necrodesk.words import with_article

V = TypeVar("V")


@dataclass(frozen=True, eq=False)
class Line(Generic[V]):
    widgets: Sequence[QWidget]
    value: Callable[[], V]


class Lines(QWidget, Generic[V]):
    def __init__(
        self,
        what: str,
        headings: dict[str, int],
        make: Callable[[V | None, str], Line[V]],
        values: Iterable[V],
        movable: bool = False,
    ) -> None:
        """`headings` gives each column's share of the spare width. `movable` lines can go up."""
        super().__init__()
        self._what, self._make, self._made = what, make, 0
        self._movable = movable
        self._lines: list[Line[V]] = []
        self._cells: dict[Line[V], list[QWidget]] = {}  # its fields, and then its buttons
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(4)
        self._grid.setHorizontalSpacing(8)
        for place, (heading, share) in enumerate(headings.items()):
            self._grid.addWidget(Label(heading, "small"), 0, place)
            self._grid.setColumnStretch(place, share)
        self.setLayout(
            column(self._grid, row(Button(f"Add {with_article(what)}", self._add_blank), STRETCH))
        )
        for each in values:
            self._add(each)

    def _add(self, value: V | None) -> Line[V]:
        self._made += 1
        name = f"{self._what} {self._made}"
        line = self._make(value, name)
        self._lines.append(line)
        self._cells[line] = list(line.widgets)
        if self._movable:
            self._add_button(line, "Up", f"Move {name} up", self._move_up)
        self._add_button(line, "Remove", f"Remove {name}", self._remove)
        self._place(line, self._made)
        return line

    def _add_button(
        self, line: Line[V], words: str, name: str, action: Callable[[Line[V]], None]
    ) -> None:
        button = Button(words, partial(action, line), "quiet")
        button.setAccessibleName(name)
        button.setAutoDefault(False)
        self._cells[line].append(button)

    def _place(self, line: Line[V], grid_row: int) -> None:
        for place, widget in enumerate(self._cells[line]):
            self._grid.removeWidget(widget)
            self._grid.addWidget(widget, grid_row, place)

    def _move_up(self, line: Line[V]) -> None:
        at = self._lines.index(line)
        self._lines.insert(max(0, at - 1), self._lines.pop(at))
        for grid_row, each in enumerate(self._lines, 1):
            self._place(each, grid_row)

    def _add_blank(self) -> None:
        first = self._add(None).widgets[0]
        first.show()
        first.setFocus()

    def _remove(self, line: Line[V]) -> None:
        self._lines.remove(line)
        for widget in self._cells.pop(line):
            widget.hide()
            widget.deleteLater()

    def values(self) -> tuple[V, ...]:
        return tuple(line.value() for line in self._lines)
