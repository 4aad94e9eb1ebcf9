"""The one window: the welcome page or a campaign, and what goes wrong in either."""

from collections.abc import Callable
from datetime import date
from functools import partial
from importlib.metadata import version
from pathlib import Path

from PySide6.QtCore import QMimeData, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow

from necrodesk.desk import Change, Desk, Lost, Unwritable, backups, campaigns, home
from necrodesk.errors import Refused
from necrodesk.gui import theme, welcome
from necrodesk.gui.hub import GANGS, explain
from necrodesk.gui.widgets.basics import (
    Button,
    Label,
    Panel,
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

_GANG_FILES = "Gang files (*.json *.xml *.xlsx *.csv *.tsv *.txt)"


def _files_in(dragged: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in dragged.urls() if url.isLocalFile()]


# The dialogs for files are imported where they are used, to keep start-up short.
class Window(QMainWindow):
    def __init__(self, desk: Desk | None = None) -> None:
        """With no desk, it opens the last campaign, or else the welcome page."""
        super().__init__()
        self.desk: Desk | None = None
        self._closed = False
        self.workspace: Workspace | None = None
        theme.apply(light=home.settings().get("theme") == "light")
        self._alert_text = Label(wrap=True)
        self._alert_text.setAccessibleName("Problem")
        self._remedies = row()
        self._alert = Panel(
            row(6, (self._alert_text, 1), self._remedies, Button("Dismiss", self._dismiss, "bar")),
            kind="alert",
            margin=5,
        )
        self._page = column(gap=0)
        self.setCentralWidget(holding(column((self._page, 1), self._alert, gap=0)))
        self._alert.hide()
        self.setAcceptDrops(True)
        self.resize(self.screen().availableSize().boundedTo(QSize(1366, 768)))
        shortcut(self, QKeySequence.StandardKey.Open, self._browse)
        shortcut(self, "Ctrl+I", self._ask_for_gangs)
        shortcut(self, "Ctrl+Shift+E", self._export)
        shortcut(self, "Ctrl+Q", self.close)
        last = home.settings().get("campaign")
        if desk:
            self._show_campaign(desk)
        elif not last or not self._open(partial(Desk.open, Path(last))):
            self._show_welcome()

    # Trouble

    def complain(self, text: str, cause: BaseException | None = None) -> None:
        """Offers the way on, if the campaign's file is what is wrong."""
        cause, remedy = cause or (self.desk.trouble if self.desk else None), None
        if isinstance(cause, Lost):
            remedy = Button("Restore a backup…", partial(self._recover, cause), "bar")
        elif isinstance(cause, Unwritable) and self.desk and self.desk.trouble:
            remedy = Button("Go on in a copy…", self._move_to_a_copy, "bar")
        self._alert_text.setText(text)
        self._alert.show()
        refill(self._remedies, remedy)

    def _dismiss(self) -> None:
        self._alert.hide()

    def show_fault(self, error: BaseException) -> None:
        """For errors outside any action, such as in drawing a page."""
        self.complain(str(error) if isinstance(error, Refused) else home.report_fault(error), error)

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
        workspace.hub.export_wanted.connect(self._export)
        if desk is not old:
            workspace.first_painted.connect(partial(self._back_up_on_opening, desk))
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
            self.complain(explain(error), error)
            if isinstance(error, Lost) and backups.newest_good(error.path):
                # Later, since at launch this window is not on the screen yet.
                QTimer.singleShot(0, self, partial(self._recover, error))
            return False
        self._show_campaign(desk)
        return True

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.desk:
            self.desk.close()
            self._closed = True
        super().closeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _files_in(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)  # A move would delete the file.
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        if files := _files_in(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self._import(files)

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
                ("Export a gang…\tCtrl+Shift+E", self._export),
                ("Export standings or games…", partial(self._export, "standings")),
                ("Roster template…", partial(self._export, "template")),
                None,
                ("Back up to…", self._back_up),
                ("Restore a backup…", self._restore),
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

    # Gang files

    def _ask_for_gangs(self) -> None:
        from necrodesk.gui.files import places

        places.ask_for_files(self, "Import a gang", _GANG_FILES, self._import)

    def _import(self, files: list[Path]) -> None:
        from necrodesk.desk import house_rules
        from necrodesk.desk.imports import Import
        from necrodesk.gui.files.preview import PreviewDialog

        def take_in() -> None:
            if self.workspace:
                change, arrivals = coming.into(self.workspace.hub.desk)
            else:
                name = home.unused_name("My campaign")
                desk, arrivals = coming.into_new(home.named(name), name)
                change = Change("", f"Imported into a new campaign, {name}")
                self._show_campaign(desk)
            assert self.workspace is not None
            self.workspace.hub.desk.remember("gang", arrivals[0].gang.id)
            self.workspace.show_tab(GANGS)
            self.workspace.hub.announce(change)

        try:
            if len(files) == 1 and campaigns.is_campaign(files[0]):
                self._open(partial(Desk.open, files[0]))
                return
            if len(files) == 1 and house_rules.looks_like_one(files[0]):
                if not self.workspace:
                    raise Refused("Those are house rules. Open the campaign that they are for.")
                hub = self.workspace.hub
                hub.attempt(partial(house_rules.bring_in, hub.desk, files[0]))
                return
            coming = Import(files)
            preview = PreviewDialog(self, coming, self.desk, take_in)
        except Exception as error:
            self.show_fault(error)
            return
        self._dismiss()
        preview.rejected.connect(self._refresh)  # A refused import may have loaded the file again.

    def _refresh(self) -> None:
        if self.workspace:
            self.workspace.current_tab.refresh()

    def _export(self, subject: str = "") -> None:
        from necrodesk.gui.files.exporting import ExportDialog

        if self.workspace:
            hub = self.workspace.hub
            ExportDialog(self, hub, subject or hub.desk.recall("gang"))

    # Backups

    def _back_up_on_opening(self, desk: Desk) -> None:
        if desk is self.desk and not self._closed and (warning := desk.back_up_on_opening()):
            self.complain(warning)

    def _copy_to(self, title: str, then: Callable[[Path], object]) -> None:
        from necrodesk.gui.files import places

        desk = self.desk
        assert desk is not None

        def copy(path: Path) -> None:
            try:
                desk.back_up_to(path)
            except Refused as refusal:
                self.complain(str(refusal))
            else:
                then(path)

        places.ask_where_to_save(self, title, f"{desk.path.stem} {date.today()}", home.SUFFIX, copy)

    def _back_up(self) -> None:
        assert self.workspace is not None
        hub = self.workspace.hub
        self._copy_to("Back up to", lambda path: hub.report(f"Backed up to {path}"))

    def _move_to_a_copy(self) -> None:
        self._copy_to("Go on in a copy", lambda path: self._open(partial(Desk.open, path)))

    def _restore(self) -> None:
        from necrodesk.gui.files.restoring import RestoreDialog

        desk = self.desk
        assert desk is not None
        if isinstance(lost := desk.trouble, Lost):
            self._recover(lost)
            return

        def restore(backup: Path) -> None:
            change = desk.restore(backup)
            self._show_campaign(desk)  # Every tab may hold ids that are gone.
            assert self.workspace is not None
            self.workspace.hub.report(change.message)

        RestoreDialog(self, desk.path, desk, restore)

    def _recover(self, lost: Lost) -> None:
        from necrodesk.gui.files.restoring import RestoreDialog

        def recover(backup: Path) -> None:
            self._show_campaign(Desk.open(path := backups.recover(lost.path, backup)))
            assert self.workspace is not None
            self.workspace.hub.report(f"Restored as {path}")

        RestoreDialog(self, lost.path, None, recover, str(lost))
