"""Menus that pop up under a button."""

import textwrap
from collections.abc import Iterable

from PySide6.QtWidgets import QMenu, QWidget

from necrodesk.gui import theme
from necrodesk.gui.widgets.basics import Action, unmarked

Entries = list["Entry"]
Entry = tuple[str, Action | Entries | None] | None
_WIDEST_LINE = theme.SMALLEST_SCREEN.width() * 2 // 3


def _lines(menu: QMenu, text: str) -> list[str]:
    """A menu cannot wrap its text, and would grow wider than the screen."""
    width_of = menu.fontMetrics().horizontalAdvance
    lines = [text]
    letters = len(text)
    while max(map(width_of, lines)) > _WIDEST_LINE:
        letters = letters * 9 // 10
        lines = textwrap.wrap(text, letters) or [""]
    return lines


def fill_menu(menu: QMenu, entries: Iterable[Entry]) -> None:
    """None is a separator, a list is a submenu, and an entry with no action is greyed out."""
    for entry in entries:
        if entry is None:
            menu.addSeparator()
            continue
        text, action = entry
        first, *rest = map(unmarked, _lines(menu, text))
        if isinstance(action, list):
            fill_menu(menu.addMenu(first), action)
        else:
            item = menu.addAction(first)
            item.setEnabled(action is not None)
            if action:
                item.triggered.connect(lambda checked=False, action=action: action())
        for line in rest:
            menu.addAction(f"    {line}").setEnabled(False)


def pop_up(under: QWidget, entries: Iterable[Entry]) -> None:
    menu = QMenu(under.window())
    fill_menu(menu, entries)
    menu.aboutToHide.connect(menu.deleteLater)
    menu.popup(under.mapToGlobal(under.rect().bottomLeft()))
