"""Stand-ins for Qt's printer and its dialog, which would ask this computer's print service."""

from PySide6.QtGui import QPdfWriter
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QDialog


class PaperTray(QPdfWriter):
    """A 1200 dpi printer with margins, whose paper is a PDF. A test sets the attributes."""

    PrinterMode, ColorMode, PageOrder = QPrinter.PrinterMode, QPrinter.ColorMode, QPrinter.PageOrder
    DuplexMode = QPrinter.DuplexMode
    path = None

    def __init__(self, mode=None):
        super().__init__(str(self.path))
        self.file_name, self.job, self.copies, self.makes_copies = "", "", 1, False
        self.colour, self.order = self.ColorMode.Color, self.PageOrder.FirstPageFirst
        self.sides = self.DuplexMode.DuplexLongSide

    def setFullPage(self, whole):
        layout = self.pageLayout()
        layout.setMode(layout.Mode.FullPageMode if whole else layout.Mode.StandardMode)
        self.setPageLayout(layout)

    def setDocName(self, name):
        self.job = name

    def setColorMode(self, mode):
        self.colour = mode

    def setDuplex(self, sides):
        self.sides = sides

    def printerName(self):
        return "Paper tray"

    def outputFileName(self):
        return self.file_name

    def pageOrder(self):
        return self.order

    def copyCount(self):
        return self.copies

    def supportsMultipleCopies(self):
        return self.makes_copies


class PrinterChooser(QDialog):
    def __init__(self, printer, parent):
        super().__init__(parent)
        self.printer, self.options, self.page_limits = printer, set(), None

    def setOption(self, option):
        self.options.add(option)

    def setMinMax(self, first, last):
        self.page_limits = (first, last)


def install(monkeypatch, path):
    monkeypatch.setattr(PaperTray, "path", path)
    monkeypatch.setattr("necrodesk.gui.printing.printer.QPrinter", PaperTray)
    monkeypatch.setattr("necrodesk.gui.printing.printer.QPrintDialog", PrinterChooser)
