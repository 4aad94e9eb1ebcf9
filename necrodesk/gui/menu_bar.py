"""A menu bar, built from a table of commands."""

from collections.abc import Callable

from msgspec import Struct
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from necrodesk.gui.widgets.basics import Action
from necrodesk.gui.widgets.menus import Entries, fill_menu

Keys = str | QKeySequence.StandardKey


class Command(Struct, frozen=True):
    words: str
    action: Action
    keys: tuple[Keys, ...] = ()
    always: bool = False  # it needs no open campaign
    ticked: Callable[[], bool] | None = None

    @property
    def sequences(self) -> list[QKeySequence]:
        """The platform's own keys may repeat ours, and Qt ignores a key that is given twice."""
        found = (QKeySequence(each) for each in self.keys)
        return list({each.toString(): each for each in found if not each.isEmpty()}.values())


class Submenu(Struct, frozen=True):
    words: str
    entries: Callable[[], Entries]  # asked each time that it opens


Menus = dict[str, list[Command | Submenu | None]]


def _add_submenu(menu: QMenu, submenu: Submenu) -> None:
    inner = menu.addMenu(submenu.words)

    def fill() -> None:
        inner.clear()
        fill_menu(inner, submenu.entries())

    inner.aboutToShow.connect(fill)


class MenuBar(QMenuBar):
    def __init__(self, menus: Menus) -> None:
        super().__init__()
        self.setAccessibleName("Menus")
        self._commands: list[tuple[Command, QAction]] = []
        for title, entries in menus.items():
            menu = self.addMenu(title)
            menu.aboutToShow.connect(self._show_ticks)
            for entry in entries:
                if isinstance(entry, Command):
                    self._add_command(menu, entry)
                elif entry:
                    _add_submenu(menu, entry)
                else:
                    menu.addSeparator()

    def _add_command(self, menu: QMenu, command: Command) -> None:
        item = menu.addAction(command.words)
        item.setShortcuts(command.sequences)
        item.setCheckable(command.ticked is not None)
        item.triggered.connect(lambda: command.action())
        self._commands.append((command, item))

    def _show_ticks(self) -> None:
        for command, item in self._commands:
            item.setChecked(bool(command.ticked and command.ticked()))

    def enable(self, campaign_is_open: bool) -> None:
        for command, item in self._commands:
            item.setEnabled(command.always or campaign_is_open)

    def keys(self) -> dict[str, str]:
        native = QKeySequence.SequenceFormat.NativeText
        return {
            command.words.rstrip("…"): command.sequences[0].toString(native)
            for command, _ in self._commands
            if command.sequences
        }
