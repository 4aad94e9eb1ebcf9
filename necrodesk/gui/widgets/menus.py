"""Menus that pop up under a button."""

from collections.abc import Iterable

from PySide6.QtWidgets import (
    QMenu,
    QWidget,
)

from necrodesk.gui.widgets.basics import Action, unmarked

Entries = list["Entry"]
Entry = tuple[str, Action | Entries | None] | None


def fill_menu(menu: QMenu, entries: Iterable[Entry]) -> None:
    """None is a separator, a list is a submenu, and an entry with no action is greyed out."""
    for entry in entries:
        if entry is None:
            menu.addSeparator()
            continue
        text, action = entry
        if isinstance(action, list):
            fill_menu(menu.addMenu(unmarked(text)), action)
            continue
        item = menu.addAction(unmarked(text))
        item.setEnabled(action is not None)
        if action:
            item.triggered.connect(lambda checked=False, action=action: action())


def pop_up(under: QWidget, entries: Iterable[Entry]) -> None:
    menu = QMenu(under.window())
    fill_menu(menu, entries)
    menu.aboutToHide.connect(menu.deleteLater)
    menu.popup(under.mapToGlobal(under.rect().bottomLeft()))
