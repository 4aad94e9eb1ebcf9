"""What the File menu does with gang files and backups."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtWidgets import QApplication, QWidget

from necrodesk.desk import Change, Desk, Lost, backups, campaigns, home, house_rules
from necrodesk.desk.imports import Import
from necrodesk.errors import Refused
from necrodesk.exchange.orders import grammar
from necrodesk.exchange.reading import OpenSheets, Pasted, SheetsNotRead
from necrodesk.gui.files import places
from necrodesk.gui.files.exporting import ExportDialog
from necrodesk.gui.files.preview import PreviewDialog
from necrodesk.gui.files.restoring import RestoreDialog
from necrodesk.gui.files.sheet_view import UnreadSheetDialog
from necrodesk.gui.hub import GANGS, Hub
from necrodesk.gui.own_systems.offering import import_pack

_GANG_FILES = (
    "Gang files (*.json *.xml *.xlsx *.csv *.tsv *.txt *.html *.htm *.mhtml *.mht *.ros *.rosz)"
)
_NO_CAMPAIGN_FOR_A_PACK = (
    "Those are house rules. Open the campaign that they are for. "
    "A campaign system is imported in New campaign."
)
_NOTHING_TO_PASTE = (
    "The clipboard holds no text. Copy a gang's cells, text or file, and paste again."
)


class Host(Protocol):
    """The window."""

    desk: Desk | None

    @property
    def hub(self) -> Hub: ...
    def window(self) -> QWidget: ...
    def open_file(self, path: Path) -> bool: ...
    def show_campaign(self, desk: Desk) -> None: ...
    def show_fault(self, error: BaseException) -> None: ...
    def dismiss(self) -> None: ...
    def refresh(self) -> None: ...


class Flows:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._window = host.window()

    def ask_for_gangs(self) -> None:
        places.ask_for_files(self._window, "Import a gang", _GANG_FILES, self.take_files)

    def take_files(self, files: list[Path]) -> None:
        """Gangs, a campaign, house rules or orders: their content tells them apart."""
        host = self._host
        try:
            if len(files) == 1 and campaigns.is_campaign(files[0]):
                host.open_file(files[0])
            elif len(files) == 1 and house_rules.looks_like_one(files[0]):
                if host.desk is None:
                    raise Refused(_NO_CAMPAIGN_FOR_A_PACK)
                import_pack(self._window, host.hub, files[0])
            elif len(files) == 1 and (orders := grammar.orders_in(files[0])):
                self.take_orders(orders)
            else:
                self._offer(files)
        except Exception as error:
            host.show_fault(error)

    def paste(self) -> None:
        """Text, cells of a spreadsheet, a page, or files that were copied in a file manager."""
        copied = QApplication.clipboard().mimeData()
        if copied is None or not (copied.hasText() or copied.hasHtml() or copied.hasUrls()):
            self._host.show_fault(Refused(_NOTHING_TO_PASTE))
            return
        files = [Path(url.toLocalFile()) for url in copied.urls() if url.isLocalFile()]
        if files:
            self.take_files(files)
            return
        try:
            if grammar.looks_like_orders(copied.text()):
                self.take_orders(copied.text())
            else:
                self._offer([Pasted(copied.text(), copied.html())])
        except Exception as error:
            self._host.show_fault(error)

    def take_orders(self, text: str = "") -> None:
        from necrodesk.gui.files.orders import OrdersDialog  # It brings in the whole shop.

        if self._host.desk is None:
            raise Refused("Those are a player's orders. Open the campaign that they are for.")
        OrdersDialog(self._window, self._host.hub, text)
        self._host.dismiss()

    def _offer(self, given: Sequence[Path | Pasted]) -> None:
        try:
            self._preview(given)
        except SheetsNotRead as refusal:
            if given[1:] or not refusal.sheets.workbook.sheets:
                raise
            self._host.dismiss()
            UnreadSheetDialog(self._window, refusal, lambda sheets: self._preview([sheets]))

    def _preview(self, given: Sequence[Path | Pasted | OpenSheets]) -> None:
        host = self._host
        coming = Import(given)
        preview = PreviewDialog(self._window, coming, host.desk, partial(self._take_in, coming))
        # A refused import may have reloaded the file.
        preview.rejected.connect(host.refresh)
        host.dismiss()

    def _take_in(self, coming: Import) -> None:
        host = self._host
        if host.desk:
            change, arrivals = coming.into(host.desk)
        else:
            name = home.unused_name("My campaign")
            desk, arrivals = coming.into_new(home.named(name), name)
            change = Change("", f"Imported into a new campaign, {name}")
            host.show_campaign(desk)
        host.hub.desk.remember("gang", arrivals[0].gang.id)
        host.hub.tab_wanted.emit(GANGS)
        host.hub.announce(change)

    def export(self, subject: str = "") -> None:
        hub = self._host.hub
        ExportDialog(self._window, hub, subject or hub.desk.recall("gang"))

    def _copy_to(self, title: str, then: Callable[[Path], object]) -> None:
        hub = self._host.hub

        def copy(path: Path) -> None:
            try:
                hub.desk.back_up_to(path)
            except Refused as refusal:
                hub.failed.emit(str(refusal))
            else:
                then(path)

        name = f"{hub.desk.path.stem} {date.today()}"
        places.ask_where_to_save(self._window, title, name, home.SUFFIX, copy)

    def back_up(self) -> None:
        hub = self._host.hub
        self._copy_to(
            "Back up to", lambda path: hub.report(f"Backed up to {path}", hub.desk.with_notice())
        )

    def move_to_a_copy(self) -> None:
        self._copy_to("Go on in a copy", self._host.open_file)

    def restore(self) -> None:
        desk = self._host.hub.desk
        lost = desk.trouble
        if isinstance(lost, Lost):
            self.recover(lost)
            return

        def restore(backup: Path) -> None:
            change = desk.restore(backup)
            self._host.show_campaign(desk)  # Every tab may hold ids that are gone.
            self._host.hub.report(change.message)

        RestoreDialog(self._window, desk.path, desk, restore)

    def _go_on_from(self, lost: Path, backup: Path) -> None:
        path = backups.recover(lost, backup)
        self._host.show_campaign(Desk.open(path))
        self._host.hub.report(f"Restored as {path}")

    def recover(self, lost: Lost) -> None:
        go_on = partial(self._go_on_from, lost.path)
        RestoreDialog(self._window, lost.path, None, go_on, str(lost))

    def recover_earlier(self, earlier: backups.Backup) -> None:
        """From the backups that another file of this campaign's name left behind."""
        path = self._host.hub.desk.path
        why = f"An earlier {path.name} left backups. The campaign that is open stays as it is."
        RestoreDialog(self._window, path, None, partial(self._go_on_from, path), why, earlier)
