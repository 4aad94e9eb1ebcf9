"""The menus, and what each entry does. Dialogs are imported on use, to keep start-up short."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from necrodesk.desk import Desk, home
from necrodesk.gui import theme
from necrodesk.gui.hub import TABS, Hub
from necrodesk.gui.keys import history_key
from necrodesk.gui.menu_bar import Command, MenuBar, Menus, Submenu
from necrodesk.gui.welcome import samples_on_offer
from necrodesk.gui.widgets.menus import Entries
from necrodesk.gui.workspace import Workspace

if TYPE_CHECKING:
    from necrodesk.gui.files.flows import Flows

Key = QKeySequence.StandardKey
_MOST_RECENT = 12


class Host(Protocol):
    """What the commands need of the window."""

    desk: Desk | None
    workspace: Workspace | None
    menus: MenuBar
    own_dice: bool

    @property
    def hub(self) -> Hub: ...
    @property
    def files(self) -> "Flows": ...
    def window(self) -> QWidget: ...
    def open_file(self, path: Path) -> bool: ...
    def open_sample(self, edition: str) -> None: ...
    def show_campaign(self, desk: Desk) -> None: ...
    def change_look(self, **settings: str) -> None: ...
    def switch_dice(self) -> None: ...


class Commands:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._window = host.window()

    @property
    def _workspace(self) -> Workspace:
        assert self._host.workspace is not None
        return self._host.workspace

    def menus(self) -> Menus:
        host = self._host
        tabs = (
            Command(name, partial(self._show_tab, name), (f"Ctrl+{place}",))
            for place, name in enumerate(TABS, 1)
        )
        samples = (
            Command(words, partial(host.open_sample, edition.id), always=True)
            for words, edition in samples_on_offer().items()
        )
        return {
            "&File": [
                Command("New campaign…", self.new_campaign, ("Ctrl+Shift+N",), always=True),
                Command("Open a campaign…", self.browse, (Key.Open,), always=True),
                Submenu("Recent", self._recent),
                *samples,
                Command("Rename the campaign…", self._rename),
                Command("Duplicate the campaign…", self._duplicate),
                None,
                Command("Import a gang…", self.import_gangs, ("Ctrl+I",), always=True),
                Command("Paste a gang or orders", lambda: host.files.paste(), ("Ctrl+V",), True),
                Command("Written orders…", lambda: host.files.take_orders()),
                Command("Export a gang…", lambda: host.files.export(), ("Ctrl+Shift+E",)),
                Command("Export standings or games…", lambda: host.files.export("standings")),
                Command("Roster template…", lambda: host.files.export("template")),
                Command("Print…", lambda: self._workspace.current_tab.print_cards(), (Key.Print,)),
                Command("Share this week…", self._share),
                None,
                Command("Back up to…", lambda: host.files.back_up()),
                Command("Restore a backup…", lambda: host.files.restore()),
                None,
                Command("Quit", self._window.close, ("Ctrl+Q",), always=True),
            ],
            "&Edit": [
                Command("Undo", lambda: self._workspace.undo.click(), (Key.Undo,)),
                Command("Redo", lambda: self._workspace.redo.click(), ("Ctrl+Shift+Z", "Ctrl+Y")),
                Command("Put a roll or a choice right…", self._put_right, ("Ctrl+R",)),
                None,
                Command("New gang…", self.found_gang),
                Command("Copy a gang to another campaign…", self._copy_gang),
            ],
            "&View": [
                *tabs,
                None,
                Command(
                    "Our own dice", host.switch_dice, always=True, ticked=lambda: host.own_dice
                ),
                Command("Dice tray", lambda: self._workspace.open_dice_tray(), ("Ctrl+D",)),
                Command("History", lambda: self._workspace.open_history(), (history_key(),)),
                None,
                Command("Larger text", partial(self._resize_text, 1), (Key.ZoomIn, "Ctrl+="), True),
                Command("Smaller text", partial(self._resize_text, -1), (Key.ZoomOut,), True),
                Command("Light theme", self._switch_theme, always=True, ticked=theme.is_light),
                Command(
                    "Full screen",
                    self._fill_screen,
                    (Key.FullScreen, "F11"),
                    True,
                    self._window.isFullScreen,
                ),
            ],
            "&Help": [
                Command("Manual", self._show_manual, ("F1",), always=True),
                Command("Search the rules", lambda: self._workspace.search_rules(), ("Ctrl+K",)),
                Command("Keys", self._show_keys, ("Shift+F1",), always=True),
                Command("About Necrodesk", self._about, always=True),
            ],
        }

    def new_campaign(self) -> None:
        from necrodesk.gui.new_campaign import NewCampaign

        NewCampaign(self._window, self._host.show_campaign)

    def browse(self) -> None:
        from necrodesk.gui.files.places import ask_for_files

        kinds = f"Campaigns (*{home.SUFFIX})"
        ask_for_files(
            self._window,
            "Open a campaign",
            kinds,
            lambda files: self._host.open_file(files[0]),
            home.folder(),
        )

    def _recent(self) -> Entries:
        found = list(home.recent().items())[:_MOST_RECENT]
        names = [name for _, name in found]
        entries: Entries = [
            (
                name if names.count(name) == 1 else f"{name} ({path})",
                partial(self._host.open_file, path),
            )
            for path, name in found
        ]
        return entries or [("None yet", None)]

    def _rename(self) -> None:
        from necrodesk.gui.campaign_dialogs import rename

        rename(self._window, self._host.hub)

    def _duplicate(self) -> None:
        from necrodesk.gui.campaign_dialogs import duplicate

        duplicate(self._window, self._host.hub.desk, self._host.show_campaign)

    def import_gangs(self) -> None:
        self._host.files.ask_for_gangs()

    def found_gang(self) -> None:
        from necrodesk.gui.gangs.forms import found_gang

        found_gang(self._window, self._host.hub)

    def _put_right(self) -> None:
        from necrodesk.gui.amending.opening import amend
        from necrodesk.gui.putting_right import put_right_here

        hub = self._host.hub
        game = hub.game_on(hub.desk.recall("tab"))
        if game and game.stage == "finished":
            amend(self._window, hub, game.id)
        else:
            put_right_here(self._window, hub)

    def _share(self) -> None:
        from necrodesk.gui.campaign.sharing import ShareDialog

        ShareDialog(self._window, self._host.hub)

    def _copy_gang(self) -> None:
        from necrodesk.gui.campaign_dialogs import copy_gang

        copy_gang(self._window, self._host.hub)

    def _show_tab(self, name: str) -> None:
        self._workspace.show_tab(name)

    def _resize_text(self, steps: int) -> None:
        place = theme.TEXT_SIZES.index(theme.text_size()) + steps
        if 0 <= place < len(theme.TEXT_SIZES):
            self._host.change_look(text=str(theme.TEXT_SIZES[place]))

    def _switch_theme(self) -> None:
        self._host.change_look(theme="dark" if theme.is_light() else "light")

    def _fill_screen(self) -> None:
        self._window.setWindowState(self._window.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _show_manual(self) -> None:
        from necrodesk.gui.manual import ManualDialog
        from necrodesk.sheets import manual

        if self._host.desk:
            tab, campaign = self._workspace.tab_name, self._host.desk.books.campaign
            link, beside = manual.link_for(tab, campaign), manual.pages_beside(tab, campaign)
            ManualDialog(self._window, link, beside)
        else:
            ManualDialog(self._window, manual.INDEX)

    def _show_keys(self) -> None:
        from necrodesk.gui.help import show_keys

        show_keys(self._window, self._host.menus.keys(), self._host.desk)

    def _about(self) -> None:
        from necrodesk.gui.help import show_about

        show_about(self._window, self._host.desk.path if self._host.desk else None)
