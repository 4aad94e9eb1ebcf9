"""The print dialog: a live preview, and the ways out to a PDF, a printer or the clipboard."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from necrodesk.desk.desk import now
from necrodesk.errors import Refused
from necrodesk.gui import theme
from necrodesk.gui.files.places import ask_where_to_save
from necrodesk.gui.hub import Hub
from necrodesk.gui.printing import output
from necrodesk.gui.printing.choices import Choices
from necrodesk.gui.printing.pages import Page, paginate
from necrodesk.gui.printing.preview import Preview
from necrodesk.gui.widgets.basics import GAP, Button, Scroll, add, column, row, shortcut
from necrodesk.gui.widgets.dialogs import Dialog
from necrodesk.sheets.markdown import markdown
from necrodesk.sheets.order import Printout
from necrodesk.sheets.printed import note_printed
from necrodesk.sheets.printout import compose
from necrodesk.words import counted

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter


class PrintDialog(Dialog):
    def __init__(self, parent: QWidget, hub: Hub, choices: Choices) -> None:
        super().__init__(parent, "Print")
        self._desk = hub.desk
        self._choices = choices
        self._preview = Preview()
        self._printout = Printout("", "")
        self._copy = Button("Copy as Markdown", self._copy_markdown)
        self._print = Button("Printer…", self._ask_for_printer, key="Ctrl+P")
        self._save = Button("Save PDF…", self._save_all, "primary", "Enter")
        side = Scroll((choices, 1))
        side.setFixedWidth(theme.roomier(330))
        pages = column(choices.stationery, (self._preview, 1), gap=GAP)
        add(self.body, (row(side, (pages, 1), gap=GAP), 1))
        choices.changed.connect(self._refresh)
        for each in choices.lists:
            each.enter_pressed.connect(self._save.click)
        shortcut(self, QKeySequence.StandardKey.Print, self._print.click)
        self.fit(1240, 900)
        self.finish_with(self._copy, self._print, self._save)
        self._refresh()
        self._save.setDefault(True)
        choices.lists[0].setFocus()

    def _refresh(self) -> None:
        play = self._choices.look()
        excuse = ""
        try:
            self._printout = compose(play, self._choices.order(play), self._desk, now()[:10])
        except Refused as refusal:
            self._printout = Printout("", "")
            excuse = str(refusal)
        self._show(excuse)

    def _show(self, excuse: str = "") -> None:
        setup = self._choices.setup()
        before = self._preview.pages
        pages = paginate(self._printout, setup)
        self._preview.show_pages(pages, setup.saving_ink, excuse)
        if len(pages) != len(before) or pages[:1] != before[:1]:
            self._preview.verticalScrollBar().setValue(0)
        self._save.setEnabled(bool(pages))
        self._print.setEnabled(bool(pages))
        self._copy.setVisible(bool(self._printout.documents))
        self.say(excuse or f"{output.extent(pages)}. Print at actual size.")

    def _copy_markdown(self) -> None:
        QApplication.clipboard().setText("\n".join(map(markdown, self._printout.documents)))
        self.say("Copied as Markdown.", "good")

    def _done(self, pages: Sequence[Page], message: str) -> None:
        note_printed(self._desk, (card for page in pages for card in page.cards))
        self._choices.keep()
        self.say(message, "good")

    def _save_all(self) -> None:
        self._ask_where(self._preview.pages)

    def _ask_where(self, pages: Sequence[Page]) -> None:
        write = partial(self._write, pages)
        ask_where_to_save(self, "Save a PDF", self._printout.title, ".pdf", write)

    def _write(self, pages: Sequence[Page], path: Path) -> None:
        try:
            output.write_pdf(pages, self._choices.setup(), self._printout.title, path)
        except Refused as refusal:
            self.complain(str(refusal))
            return
        self._done(pages, f"Saved {path}")

    def _ask_for_printer(self) -> None:
        from necrodesk.gui.printing import printer  # Kept out of start-up.

        setup = self._choices.setup()
        title = self._printout.title
        self.attempt(
            lambda: printer.ask_for_printer(self, self._preview.pages, setup, title, self._send)
        )

    def _send(self, chosen: "QPrinter") -> None:
        from necrodesk.gui.printing import printer

        self._choices.use_paper(printer.paper_in(chosen))
        self._show()
        try:
            pages = printer.pages_wanted(chosen, self._preview.pages)
            if chosen.outputFileName() == printer.UNNAMED_FILE:
                self._ask_where(pages)
                return
            if chosen.outputFileName():
                # Qt's own "print to file" would write over the old file bit by bit.
                self._write(pages, Path(chosen.outputFileName()))
                return
            printer.send(chosen, pages, self._choices.setup())
        except Refused as refusal:
            self.complain(str(refusal))
            return
        self._done(pages, f"Sent {counted(len(pages), 'page')} to {chosen.printerName()}.")
