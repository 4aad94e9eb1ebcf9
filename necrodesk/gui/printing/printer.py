"""Sending pages to a printer. Qt looks for printers only once this module is used."""

import sys
from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QAbstractPrintDialog, QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog, QWidget

from necrodesk.errors import Refused
from necrodesk.gui.printing import output
from necrodesk.gui.printing.pages import PAPERS, Page
from necrodesk.sheets.order import Setup

# What Windows gives as the name when "Print to file" is ticked, leaving the app to ask for one.
UNNAMED_FILE = "FILE:"
# Elsewhere the dialog is the system's own, and with no printer Qt silently declines to show it.
_DIALOG_NEEDS_A_PRINTER = sys.platform != "linux"


def ask_for_printer(
    parent: QWidget,
    pages: Sequence[Page],
    setup: Setup,
    title: str,
    then: Callable[[QPrinter], object],
) -> None:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    if _DIALOG_NEEDS_A_PRINTER and not printer.printerName():
        raise Refused("This computer has no printer. Add one, or save a PDF and print that.")
    if any(page.cards for page in pages):  # They are cut out, so their backs must be blank.
        printer.setDuplex(QPrinter.DuplexMode.DuplexNone)
    printer.setDocName(title)
    printer.setPageSize(QPageSize(PAPERS[setup.paper]))
    output.turn(printer, pages[0])
    if setup.saving_ink:
        printer.setColorMode(QPrinter.ColorMode.GrayScale)
    dialog = QPrintDialog(printer, parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setOption(QAbstractPrintDialog.PrintDialogOption.PrintPageRange)
    dialog.setMinMax(1, len(pages))
    dialog.accepted.connect(lambda: then(printer))
    QDialog.open(dialog)


def paper_in(printer: QPrinter) -> str:
    """The paper picked in the printer's own dialog, if pages can be laid out for it."""
    picked = printer.pageLayout().pageSize().id()
    return next((name for name, size in PAPERS.items() if size == picked), "")


def pages_wanted(printer: QPrinter, pages: Sequence[Page]) -> list[Page]:
    ranges = printer.pageRanges()
    wanted = [page for n, page in enumerate(pages, 1) if ranges.isEmpty() or ranges.contains(n)]
    if not wanted:
        raise Refused(f"The last page is {len(pages)}. Nothing was printed.")
    return wanted


def send(printer: QPrinter, pages: Sequence[Page], setup: Setup) -> None:
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        pages = pages[::-1]
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    printer.setFullPage(True)
    output.draw(printer, [*pages] * copies, setup)
