"""The menus, and what each entry does. Dialogs are imported on use, to keep start-up short."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence

from necrodesk.desk import home
from necrodesk.gui import theme
from necrodesk.gui.hub import TABS
from necrodesk.gui.menu_bar import Command, Menus, Submenu
from necrodesk.gui.widgets.menus import Entries
from necrodesk.gui.workspace import Workspace

if TYPE_CHECKING:
    from necrodesk.gui.window import Window

Key = QKeySequence.StandardKey
_MOST_RECENT = 12


class Commands:
    def __init__(self, window: "Window") -> None:
        self._window = window

    @property
    def _workspace(self) -> Workspace:
        assert self._window.workspace is not None
        return self._window.workspace

    def menus(self) -> Menus:
        window = self._window
        tabs = (
            Command(name, partial(self._show_tab, name), (f"Ctrl+{place}",))
            for place, name in enumerate(TABS, 1)
        )
        return {
            "&File": [
                Command("New campaign…", self.new_campaign, ("Ctrl+Shift+N",), always=True),
                Command("Open a campaign…", self.browse, (Key.Open,), always=True),
                Submenu("Recent", self._recent),
                Command("Open the sample", window.open_sample, always=True),
                Command("Rename the campaign…", self._rename),
                Command("Duplicate the campaign…", self._duplicate),
                None,
                Command("Import a gang…", self.import_gangs, ("Ctrl+I",), always=True),
                Command("Export a gang…", lambda: window.files.export(), ("Ctrl+Shift+E",)),
                Command("Export standings or games…", lambda: window.files.export("standings")),
                Command("Roster template…", lambda: window.files.export("template")),
                Command("Print…", lambda: self._workspace.current_tab.print_cards(), (Key.Print,)),
                None,
                Command("Back up to…", lambda: window.files.back_up()),
                Command("Restore a backup…", lambda: window.files.restore()),
                None,
                Command("Quit", window.close, ("Ctrl+Q",), always=True),
            ],
            "&Edit": [
                Command("Undo", lambda: self._workspace.undo.click(), (Key.Undo,)),
                Command("Redo", lambda: self._workspace.redo.click(), ("Ctrl+Shift+Z", "Ctrl+Y")),
                None,
                Command("New gang…", self.found_gang),
                Command("Copy a gang to another campaign…", self._copy_gang),
            ],
            "&View": [
                *tabs,
                None,
                Command("Dice tray", lambda: self._workspace.open_dice_tray(), ("Ctrl+D",)),
                Command("History", lambda: self._workspace.open_history(), ("Ctrl+H",)),
                None,
                Command("Larger text", partial(self._resize_text, 1), (Key.ZoomIn, "Ctrl+="), True),
                Command("Smaller text", partial(self._resize_text, -1), (Key.ZoomOut,), True),
                Command("Light theme", self._switch_theme, always=True, ticked=theme.is_light),
                Command(
                    "Full screen",
                    self._fill_screen,
                    (Key.FullScreen, "F11"),
                    True,
                    window.isFullScreen,
                ),
            ],
            "&Help": [
                Command("Search the rules", lambda: self._workspace.search_rules(), ("Ctrl+K",)),
                Command("Keys", self._show_keys, ("F1",), always=True),
                Command("About Necrodesk", self._about, always=True),
            ],
        }

    def new_campaign(self) -> None:
        from necrodesk.gui.campaign_dialogs import new_campaign

        new_campaign(self._window, self._window.show_campaign)

    def browse(self) -> None:
        from necrodesk.gui.files.places import ask_for_files

        window, kinds = self._window, f"Campaigns (*{home.SUFFIX})"
        ask_for_files(
            window, "Open a campaign", kinds, lambda f: window.open_file(f[0]), home.folder()
        )

    def _recent(self) -> Entries:
        found = list(home.recent().items())[:_MOST_RECENT]
        names = [name for _, name in found]
        entries: Entries = [
            (
                name if names.count(name) == 1 else f"{name} ({path})",
                partial(self._window.open_file, path),
            )
            for path, name in found
        ]
        return entries or [("None yet", None)]

    def _rename(self) -> None:
        from necrodesk.gui.campaign_dialogs import rename

        rename(self._window, self._window.hub)

    def _duplicate(self) -> None:
        from necrodesk.gui.campaign_dialogs import duplicate

        duplicate(self._window, self._window.hub.desk, self._window.show_campaign)

    def import_gangs(self) -> None:
        self._window.files.ask_for_gangs()

    def found_gang(self) -> None:
        from necrodesk.gui.gangs.forms import found_gang

        found_gang(self._window, self._window.hub)

    def _copy_gang(self) -> None:
        from necrodesk.gui.campaign_dialogs import copy_gang

        copy_gang(self._window, self._window.hub)

    def _show_tab(self, name: str) -> None:
        self._workspace.show_tab(name)

    def _resize_text(self, steps: int) -> None:
        place = theme.TEXT_SIZES.index(theme.text_size()) + steps
        if 0 <= place < len(theme.TEXT_SIZES):
            self._window.change_look(text=str(theme.TEXT_SIZES[place]))

    def _switch_theme(self) -> None:
        self._window.change_look(theme="dark" if theme.is_light() else "light")

    def _fill_screen(self) -> None:
        self._window.setWindowState(self._window.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _show_keys(self) -> None:
        from necrodesk.gui.help import show_keys

        show_keys(self._window, self._window.menus.keys())

    def _about(self) -> None:
        from necrodesk.gui.help import show_about

        show_about(self._window, self._window.desk.path if self._window.desk else None)
