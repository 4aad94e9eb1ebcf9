"""How to read what the player has entered in each kind of widget, and how to enter it again.

Entering is never quiet: the widget signals as if the player had done it, so that whatever
depends on it follows.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from msgspec import Struct
from PySide6.QtWidgets import QCheckBox, QLineEdit, QSpinBox, QTabBar

from necrodesk.gui.widgets.fields import GIVEN, DropDown
from necrodesk.gui.widgets.row_list import RowList, TickList
from necrodesk.gui.widgets.row_table import RowTable

W = TypeVar("W")
V = TypeVar("V")


class HasView:
    """A widget with a choice of what to show that no field holds, such as a wizard's step."""

    def view(self) -> str:
        raise NotImplementedError

    def show_view(self, view: str) -> None:
        raise NotImplementedError


class Entry(Struct, Generic[W, V], frozen=True, eq=False):
    kind: type[W]
    read: Callable[[W], V | None]  # None if there is nothing to keep
    enter: Callable[[W, V], object]
    drafted: bool = True  # whether a prompt's draft holds this, for a widget marked DRAFTED


def _typed_number(box: QSpinBox) -> int | None:
    """A figure that the player has left alone must follow the campaign, as after Undo."""
    return None if box.value() == box.property(GIVEN) else box.value()


def _typed_text(field: QLineEdit) -> str | None:
    return None if field.text() == (field.property(GIVEN) or "") else field.text()


def _chosen_key(box: DropDown[object]) -> object:
    return box.key if box.currentIndex() >= 0 else None


# In the order of entering: a page decides which fields there are, and fields narrow the lists.
ENTRIES: tuple[Entry[Any, Any], ...] = (
    Entry(HasView, lambda widget: widget.view(), lambda widget, view: widget.show_view(view)),
    Entry(QTabBar, QTabBar.currentIndex, QTabBar.setCurrentIndex),
    Entry(DropDown, _chosen_key, DropDown.choose_aloud),
    Entry(QSpinBox, _typed_number, QSpinBox.setValue),
    Entry(QLineEdit, _typed_text, QLineEdit.setText),
    Entry(RowTable, lambda table: table.current_id or None, RowTable.choose),
    Entry(RowList, lambda rows: rows.current_id or None, RowList.choose, drafted=False),
    Entry(TickList, lambda rows: rows.ticked, TickList.tick_aloud),
    Entry(QCheckBox, QCheckBox.isChecked, QCheckBox.setChecked),
)
