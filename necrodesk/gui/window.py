"""The one window: the welcome page or a campaign, and what goes wrong in either."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QMimeData, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from necrodesk import progress
from necrodesk.desk import Change, Desk, Lost, Unwritable, backups, home
from necrodesk.errors import Refused
from necrodesk.gui import theme, welcome
from necrodesk.gui.commands import Commands
from necrodesk.gui.hub import Hub, explain
from necrodesk.gui.keys import AnyLayout
from necrodesk.gui.menu_bar import MenuBar
from necrodesk.gui.waiting import Waiting
from necrodesk.gui.widgets.basics import Button, Label, Panel, column, holding, refill, row
from necrodesk.gui.widgets.fitting import Snug, snug_row
from necrodesk.gui.widgets.keeping import Entered
from necrodesk.gui.widgets.room import Room
from necrodesk.gui.workspace import Workspace

if TYPE_CHECKING:
    from necrodesk.gui.files.flows import Flows

_USUAL_SIZE = QSize(1366, 768)  # where the screen has room for it


def _files_in(dragged: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in dragged.urls() if url.isLocalFile()]


def _is_one_campaign(files: Sequence[Path]) -> bool:
    """By its name, so that one which is badly damaged still has its backups offered."""
    return len(files) == 1 and files[0].suffix.lower() == home.SUFFIX


def _apply_look(settings: dict[str, str]) -> None:
    sizes = {str(size): size for size in theme.TEXT_SIZES}
    theme.apply(settings.get("theme") == "light", sizes.get(settings.get("text", ""), 100))


class Window(QMainWindow):
    def __init__(self, desk: Desk | None = None, files: Sequence[Path] = ()) -> None:
        """With no desk, it opens the campaign in `files`, the last one, or the welcome page."""
        super().__init__()
        self.desk: Desk | None = None
        self.workspace: Workspace | None = None
        self._closed = False
        self._name = ""
        settings = home.settings()
        _apply_look(settings)
        self.own_dice = settings.get("dice") == "own"
        self._alert_text = Label("", "cell", wrap=True)
        self._alert_text.setAccessibleName("Problem")
        self._remedies = row()
        words = Snug(self._alert_text, most=36)
        self._alert = Panel(
            snug_row(6, (words, 1), self._remedies, Button("Dismiss", self.dismiss, "bar")),
            kind="alert",
            margin=3,
        )
        self._page = column(gap=0)
        self._commands: Commands = Commands(self)
        self.menus = MenuBar(self._commands.menus())
        self.setMenuBar(self.menus)
        self.setCentralWidget(holding(column((self._page, 1), self._alert, gap=0)))
        self._alert.hide()
        self.setAcceptDrops(True)
        self._waiting = Waiting(self)
        progress.watchers.append(self._waiting.tick)
        self._place(settings.get("window", ""))
        AnyLayout(self)
        campaign = settings.get("campaign")
        if _is_one_campaign(files):
            campaign, files = str(files[0]), ()
        if desk:
            self.show_campaign(desk)
        elif not campaign or not self.open_file(Path(campaign)):
            self._show_welcome()
        if files:
            # Later, since a preview needs this window on the screen.
            QTimer.singleShot(0, self, partial(self.files.take_files, list(files)))

    def _place(self, remembered: str) -> None:
        room = self.screen().availableSize()
        usual = _USUAL_SIZE
        self.resize(room.boundedTo(usual))
        restored = self.restoreGeometry(QByteArray.fromBase64(remembered.encode()))
        # On a small screen the title bar would push the status line off the bottom.
        if not restored and (
            room.width() < usual.width() + 20 or room.height() < usual.height() + 60
        ):
            self.setWindowState(Qt.WindowState.WindowMaximized)

    @property
    def hub(self) -> Hub:
        assert self.workspace is not None
        return self.workspace.hub

    @cached_property
    def files(self) -> "Flows":
        from necrodesk.gui.files.flows import Flows  # Kept out of start-up.

        return Flows(self)

    # Trouble

    def complain(self, text: str, cause: BaseException | None = None) -> None:
        """Offers the way on, if the campaign's file is what is wrong."""
        cause = cause or (self.desk.trouble if self.desk else None)
        remedy = None
        if isinstance(cause, Lost):
            remedy = Button("Restore a backup…", partial(self.files.recover, cause), "bar")
        elif isinstance(cause, Unwritable) and self.desk and self.desk.trouble:
            remedy = Button("Go on in a copy…", self.files.move_to_a_copy, "bar")
        self._alert_text.setText(text)
        self._alert.show()
        refill(self._remedies, remedy)

    def dismiss(self) -> None:
        self._alert.hide()

    def _dismiss_refusal(self, text: str) -> None:
        if text == self._alert_text.text() and not self.hub.desk.trouble:
            self.dismiss()

    def show_fault(self, error: BaseException) -> None:
        """For errors outside any action, such as in drawing a page."""
        self.complain(str(error) if isinstance(error, Refused) else home.report_fault(error), error)

    # Pages

    def _show_welcome(self) -> None:
        self.setWindowTitle("Necrodesk")
        self.menus.enable(False)
        commands = self._commands
        page = welcome.welcome_page(
            self.open_sample,
            commands.new_campaign,
            commands.import_gangs,
            commands.browse,
            self.open_file,
        )
        refill(self._page, Room(column(page)))
        page.setFocus()

    def show_campaign(self, desk: Desk) -> None:
        entered = {}
        is_a_copy = self.desk and self.desk is not desk and self.desk.books == desk.books
        if self.workspace and is_a_copy:
            entered = self.workspace.entered()
        self._show_workspace(desk, entered)

    def _show_workspace(self, desk: Desk, entered: dict[str, Entered]) -> None:
        old = self.desk
        self.desk = desk
        self.workspace = workspace = Workspace(desk, self.own_dice)
        workspace.hub.dice_switch_wanted.connect(self.switch_dice)
        workspace.hub.failed.connect(self.complain)
        workspace.hub.failure_seen.connect(self._dismiss_refusal)
        workspace.hub.changed.connect(self._changed)
        workspace.hub.tab_wanted.connect(self.dismiss)
        workspace.hub.import_wanted.connect(self._commands.import_gangs)
        workspace.hub.gang_wanted.connect(self._commands.found_gang)
        workspace.hub.export_wanted.connect(lambda subject: self.files.export(subject))
        if desk is not old:
            workspace.first_painted.connect(partial(self._back_up_on_opening, desk))
        self._name = ""
        self._changed()
        self.menus.enable(True)
        refill(self._page, workspace)
        if old and old is not desk:
            old.close()
        workspace.start()
        workspace.take_over(entered)

    def _changed(self) -> None:
        desk = self.hub.desk
        self.dismiss()
        if desk.books.campaign.name != self._name:
            self._name = desk.books.campaign.name
            # Qt reads [*] in a title as a marker, unless it is doubled.
            self.setWindowTitle(f"{self._name.replace('[*]', '[*][*]')} – Necrodesk")
            home.note_opened(desk.path, self._name)

    def refresh(self) -> None:
        if self.workspace:
            self.workspace.current_tab.refresh_keeping_entries()

    def change_look(self, **settings: str) -> None:
        home.keep_settings(**settings)
        now = {"theme": "light" if theme.is_light() else "dark", "text": str(theme.text_size())}
        # Read first, since a new size of text would move every list.
        entered = self.workspace.entered() if self.workspace else {}
        complaining = self._alert.isVisible()
        _apply_look(now | settings)
        if self.desk:
            self._show_workspace(self.desk, entered)
        else:
            self._show_welcome()
        self._alert.setVisible(complaining)

    def switch_dice(self) -> None:
        """It is a habit of the group, so it holds for every campaign on this computer."""
        self.own_dice = not self.own_dice
        self.change_look(dice="own" if self.own_dice else "app")

    def open_file(self, path: Path) -> bool:
        return self._open(partial(Desk.open, path))

    def take_from_desktop(self, path: Path) -> None:
        """A file that was double-clicked while the window was open."""
        if QApplication.activeModalWidget() or self._waiting.is_painting:
            self.complain(f"Finish what is open, and then open {path.name} again.")
        elif _is_one_campaign([path]):
            self.open_file(path)
        else:
            self.files.take_files([path])

    def open_sample(self, edition: str) -> None:
        from necrodesk.desk import campaigns  # Kept out of start-up.

        self._open(partial(campaigns.open_sample, edition))

    def _open(self, opening: Callable[[], Desk]) -> bool:
        try:
            with nullcontext() if self.isVisible() else self._waiting.before_the_window_shows():
                desk = opening()
        except Exception as error:
            self.complain(explain(error), error)
            if isinstance(error, Lost) and backups.newest_good(error.path):
                # Later, since at launch this window is not on the screen yet.
                QTimer.singleShot(0, self, partial(self.files.recover, error))
            return False
        self.show_campaign(desk)
        return True

    def _back_up_on_opening(self, desk: Desk) -> None:
        if self._waiting.is_painting:  # Other work has the file.
            QTimer.singleShot(100, self, partial(self._back_up_on_opening, desk))
        elif desk is self.desk and not self._closed:
            earlier = desk.earlier_backup()
            steps = (desk.undo_label, desk.redo_label)
            warning = desk.back_up_on_opening()
            if warning and steps != (desk.undo_label, desk.redo_label):
                self.hub.announce(Change("", ""))  # A damaged step has been left out.
            if warning:
                self.complain(warning)
            if earlier:
                offer = partial(self.files.recover_earlier, earlier)
                refill(self._remedies, Button("Restore a backup…", offer, "bar"))

    def closeEvent(self, event: QCloseEvent) -> None:
        home.keep_settings(window=self.saveGeometry().toBase64().toStdString())
        if not self._closed:
            progress.watchers.remove(self._waiting.tick)
        if self.desk:
            self.desk.close()
        self._closed = True
        super().closeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _files_in(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)  # A move would delete the file.
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        files = _files_in(event.mimeData())
        if files and not self._waiting.is_painting:
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.files.take_files(files)
