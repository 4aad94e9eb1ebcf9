"""Pages onto a device, and into a PDF."""

import re
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from necrodesk import progress
from necrodesk.errors import Refused
from necrodesk.files import whole_file
from necrodesk.gui.printing.pages import PAPERS, Page
from necrodesk.gui.printing.painter import paint
from necrodesk.sheets.order import Setup
from necrodesk.words import counted

_DOTS_PER_INCH = 254  # at which a dot is a tenth of a millimetre


def turn(device: QPagedPaintDevice, page: Page) -> None:
    way = QPageLayout.Orientation
    device.setPageOrientation(way.Landscape if page.landscape else way.Portrait)


def draw(device: QPagedPaintDevice, pages: Sequence[Page], setup: Setup) -> None:
    """The device must measure from the corner of the paper."""
    device.setPageSize(QPageSize(PAPERS[setup.paper]))
    turn(device, pages[0])
    painter = QPainter()
    if not painter.begin(device):
        raise Refused("The printer could not be started. Nothing was printed.")
    try:
        for place, page in enumerate(progress.each("Printing", pages)):
            if place:
                turn(device, page)
                if not device.newPage():
                    raise Refused(f"Printing stopped after page {place}.")
            paint(painter, page.box, device.logicalDpiX() / _DOTS_PER_INCH, setup.saving_ink)
    finally:
        painter.end()


def _with_real_spaces(pdf: bytes) -> bytes:
    """Qt records the space glyph as a tab, so a search for two words would find nothing.

    The swap is made in each font's list of characters, and moves no byte of the file.
    """
    character_list = rb"(?m)^<[0-9A-F]{4}> <[0-9A-F]{4}> \[[<>0-9A-F ]+\]$"
    return re.sub(
        character_list, lambda line: line[0][:14] + line[0][14:].replace(b"<0009>", b"<0020>"), pdf
    )


def write_pdf(pages: Sequence[Page], setup: Setup, title: str, path: Path) -> None:
    if path.suffix.lower() != ".pdf":
        raise Refused(f"{path.name or path} should end in .pdf. Nothing was written.")
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Necrodesk")
    writer.setResolution(_DOTS_PER_INCH)
    writer.setPageMargins(QMarginsF(0, 0, 0, 0))
    draw(writer, pages, setup)
    with whole_file(path) as draft:
        draft.write_bytes(_with_real_spaces(bytes(buffer.data().data())))


def extent(pages: Sequence[Page]) -> str:
    cards = sum(len(page.cards) for page in pages)
    paper = counted(len(pages), "page")
    return f"{counted(cards, 'card')} on {paper}" if cards else paper
