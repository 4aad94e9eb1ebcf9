"""The one window: the welcome page or a campaign, and what goes wrong in either."""

from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QCloseEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow

from necrodesk.desk import Change, Desk, campaigns, home
from necrodesk.errors import Refused
from necrodesk.exchange import Imported
from necrodesk.gui import theme, welcome
from necrodesk.gui.hub import GANGS, explain
from necrodesk.gui.widgets.basics import (
    STRETCH,
    Button,
    Label,
    Panel,
    Scroll,
    add,
    column,
    holding,
    pop_up,
    refill,
    row,
    shortcut,
)
from necrodesk.gui.widgets.dialogs import Dialog, ask_for_files
from necrodesk.gui.workspace import Workspace
from necrodesk.sheets.summary import gang_line


class Window(QMainWindow):
    def __init__(self, desk: Desk | None = None) -> None:
        """With no desk, it opens the last campaign, or else the welcome page."""
        super().__init__()
        self.desk: Desk | None = None
        self.workspace: Workspace | None = None
        theme.apply(light=home.settings().get("theme") == "light")
        self._alert_text = Label(wrap=True)
        self._alert_text.setAccessibleName("Problem")
        self._alert = Panel(
            row(6, (self._alert_text, 1), Button("Dismiss", self._dismiss, "bar")),
            kind="alert",
            margin=5,
        )
        self._page = column(gap=0)
        self.setCentralWidget(holding(column((self._page, 1), self._alert, gap=0)))
        self._alert.hide()
        self.resize(self.screen().availableSize().boundedTo(QSize(1366, 768)))
        shortcut(self, QKeySequence.StandardKey.Open, self._browse)
        shortcut(self, "Ctrl+I", self._ask_for_gangs)
        shortcut(self, "Ctrl+Q", self.close)
        last = home.settings().get("campaign")
        if desk:
            self._show_campaign(desk)
        elif not last or not self._open(partial(Desk.open, Path(last))):
            self._show_welcome()

    # Trouble

    def complain(self, text: str) -> None:
        self._alert_text.setText(text)
        self._alert.show()

    def _dismiss(self) -> None:
        self._alert.hide()

    def show_fault(self, error: BaseException) -> None:
        """For errors outside any action, such as in drawing a page."""
        self.complain(str(error) if isinstance(error, Refused) else home.report_fault(error))

    # Pages

    def _show_welcome(self) -> None:
        self.setWindowTitle("Necrodesk")
        page = welcome.welcome_page(
            partial(self._open, campaigns.open_sample),
            self._new_campaign,
            self._ask_for_gangs,
            self._browse,
            lambda path: self._open(partial(Desk.open, path)),
        )
        refill(self._page, page)
        page.setFocus()

    def _show_campaign(self, desk: Desk) -> None:
        old, self.desk = self.desk, desk
        self.workspace = workspace = Workspace(desk)
        workspace.hub.failed.connect(self.complain)
        workspace.hub.changed.connect(self._dismiss)
        workspace.hub.tab_wanted.connect(self._dismiss)
        workspace.hub.import_wanted.connect(self._ask_for_gangs)
        workspace.hub.gang_wanted.connect(self._found_gang)
        workspace.menu.clicked.connect(self._show_menu)
        # Qt reads [*] in a title as a marker, unless it is doubled.
        self.setWindowTitle(f"{desk.books.campaign.name.replace('[*]', '[*][*]')} – Necrodesk")
        self._dismiss()
        refill(self._page, workspace)
        if old and old is not desk:
            old.close()
        home.keep_setting("campaign", str(desk.path.resolve()))
        workspace.start()

    def _open(self, opening: Callable[[], Desk]) -> bool:
        try:
            desk = opening()
        except Exception as error:
            self.complain(explain(error))
            return False
        self._show_campaign(desk)
        return True

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.desk:
            self.desk.close()
        super().closeEvent(event)

    # The menu

    def _show_menu(self) -> None:
        assert self.workspace is not None
        pop_up(
            self.workspace.menu,
            [
                ("New campaign…", self._new_campaign),
                ("Open a campaign…\tCtrl+O", self._browse),
                ("Open the sample", partial(self._open, campaigns.open_sample)),
                None,
                ("New gang…", self._found_gang),
                ("Import a gang…\tCtrl+I", self._ask_for_gangs),
                None,
                ("Dark theme" if theme.is_light() else "Light theme", self._switch_theme),
                ("About Necrodesk", self._about),
                ("Quit\tCtrl+Q", self.close),
            ],
        )

    def _new_campaign(self) -> None:
        welcome.new_campaign(self, self._show_campaign)

    def _found_gang(self) -> None:
        assert self.workspace is not None
        from necrodesk.gui.gangs.forms import found_gang  # Kept out of start-up.

        found_gang(self, self.workspace.hub)

    def _browse(self) -> None:
        kinds = f"Campaigns (*{home.SUFFIX})"
        ask_for_files(
            self,
            "Open a campaign",
            home.folder(),
            kinds,
            lambda files: self._open(partial(Desk.open, files[0])),
        )

    def _switch_theme(self) -> None:
        light = not theme.is_light()
        home.keep_setting("theme", "light" if light else "dark")
        theme.apply(light)
        if self.desk:
            self._show_campaign(self.desk)

    def _about(self) -> None:
        dialog = Dialog(self, "About Necrodesk")
        where = f"This campaign is kept in {self.desk.path}" if self.desk else ""
        texts = (Label(text, wrap=True) for text in (welcome.DISCLAIMER, where))
        add(dialog.body, Label(f"Necrodesk {version('necrodesk')}", "title"), *texts)
        dialog.setMinimumWidth(520)
        dialog.finish_with()

    # Importing

    def _ask_for_gangs(self) -> None:
        ask_for_files(self, "Import a gang", Path.home(), "Gang files (*.json)", self._import)

    def _import(self, files: list[Path]) -> None:
        found: list[Imported] = []

        def into_this_campaign(desk: Desk) -> Change:
            found.extend(campaigns.read_gangs(files, desk.books.campaign.system))
            return campaigns.bring_in(desk, found)

        def into_a_new_campaign() -> Desk:
            found.extend(campaigns.read_gangs(files))
            name = home.unused_name("My campaign")
            return campaigns.create_from(home.named(name), name, found)

        if self.workspace:
            hub = self.workspace.hub
            done = bool(hub.attempt(partial(into_this_campaign, hub.desk)))
        else:
            done = self._open(into_a_new_campaign)
        if done and self.workspace:
            self.workspace.hub.desk.remember("gang", found[0].gang.id)
            self.workspace.show_tab(GANGS)
            self._report_import(self.workspace.hub.desk, found)

    def _report_import(self, desk: Desk, found: list[Imported]) -> None:
        if not any(each.doubts for each in found):
            return
        dialog, play, notes = Dialog(self, "Imported"), desk.look(), Scroll()
        for each in found:
            add(notes.body, Label(gang_line(play, play.gangs[each.gang.id]), "strong", wrap=True))
            add(notes.body, *(Label(f"•  {doubt}", wrap=True) for doubt in each.doubts))
        add(notes.body, STRETCH)
        add(dialog.body, Label("Imported, with some things to check", "title"), (Panel(notes), 1))
        dialog.say("These notes are in the History too.")
        dialog.resize(680, 320)
        dialog.finish_with(close="OK")
