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
    ) -> None:
        """`headings` gives each column's share of the spare width."""
        super().__init__()
        self._what, self._make, self._made = what, make, 0
        self._lines: list[Line[V]] = []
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
        line, remove = self._make(value, name), Button("Remove", kind="quiet")
        remove.setAccessibleName(f"Remove {name}")
        remove.setAutoDefault(False)
        remove.clicked.connect(partial(self._remove, line, remove))
        self._lines.append(line)
        for place, widget in enumerate((*line.widgets, remove)):
            self._grid.addWidget(widget, self._made, place)
        return line

    def _add_blank(self) -> None:
        first = self._add(None).widgets[0]
        first.show()
        first.setFocus()

    def _remove(self, line: Line[V], button: Button) -> None:
        self._lines.remove(line)
        for widget in (*line.widgets, button):
            widget.hide()
            widget.deleteLater()

    def values(self) -> tuple[V, ...]:
        return tuple(line.value() for line in self._lines)
