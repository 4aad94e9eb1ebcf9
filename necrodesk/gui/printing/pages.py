"""Cards on pages, and pages in a PDF. Lengths are tenths of a millimetre."""

import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPageSize, QPainter, QPdfWriter, QPen

from necrodesk.errors import Refused
from necrodesk.files import whole_file
from necrodesk.gui import theme
from necrodesk.gui.printing import cards
from necrodesk.gui.printing.cards import HEIGHT, WIDTH, Face
from necrodesk.sheets.card import Card
from necrodesk.words import dotted

PAPERS = {"A4": QPageSize.PageSizeId.A4, "Letter": QPageSize.PageSizeId.Letter}
_DOTS_PER_INCH = 254  # which makes a dot a tenth of a millimetre
_COLUMNS, _ROWS, _GUTTER = 2, 4, 16


def usual_paper() -> str:
    letter = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)
    return "Letter" if QLocale.system().territory() in letter else "A4"


def paper_size(paper: str) -> QSizeF:
    return QPageSize(PAPERS[paper]).size(QPageSize.Unit.Millimeter) * 10


def paginate(fighters: Sequence[Card]) -> list[list[Face]]:
    faces, each = [face for card in fighters for face in cards.lay_out(card)], _COLUMNS * _ROWS
    return [faces[start : start + each] for start in range(0, len(faces), each)]


def _cut_marks(painter: QPainter, card: QRectF, grid: QRectF) -> None:
    painter.setPen(QPen(QColor("#777777"), 1))
    for y in (card.top(), card.bottom()):
        for x in (grid.left() - 50, grid.right() + 15):
            painter.drawLine(QPointF(x, y), QPointF(x + 35, y))
    for x in (card.left(), card.right()):
        for y in (grid.top() - 35, grid.bottom() + 10):
            painter.drawLine(QPointF(x, y), QPointF(x, y + 25))


def paint_page(painter: QPainter, pages: Sequence[list[Face]], place: int, paper: str) -> None:
    """Always on white, whatever the theme."""
    size = paper_size(paper)
    grid = QRectF(
        0, 0, _COLUMNS * (WIDTH + _GUTTER) - _GUTTER, _ROWS * (HEIGHT + _GUTTER) - _GUTTER
    )
    grid.moveCenter(QPointF(size.width() / 2, size.height() / 2))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for at, face in enumerate(pages[place]):
        offset = QPointF(at % _COLUMNS * (WIDTH + _GUTTER), at // _COLUMNS * (HEIGHT + _GUTTER))
        box = QRectF(grid.topLeft() + offset, QSizeF(WIDTH, HEIGHT))
        _cut_marks(painter, box, grid)
        painter.save()
        painter.translate(box.topLeft())
        cards.paint(painter, face)
        painter.restore()
    painter.setFont(theme.font(cards.SMALL))
    painter.setPen(QColor("#555555"))
    footer = dotted(date.today().isoformat(), f"page {place + 1} of {len(pages)}")
    painter.drawText(
        QRectF(grid.left() + 20, grid.bottom() + 10, WIDTH, 32), Qt.AlignmentFlag.AlignLeft, footer
    )


def _with_real_spaces(pdf: bytes) -> bytes:
    """Qt records the space glyph as a tab, so a search for two words would find nothing.

    The swap is made in each font's list of characters, and moves no byte of the file.
    """
    character_list = rb"(?m)^<[0-9A-F]{4}> <[0-9A-F]{4}> \[[<>0-9A-F ]+\]$"
    return re.sub(
        character_list, lambda line: line[0][:14] + line[0][14:].replace(b"<0009>", b"<0020>"), pdf
    )


def write_pdf(fighters: Sequence[Card], path: Path, paper: str) -> None:
    pages = paginate(fighters)
    if not pages:
        raise Refused("There are no fighters to print.")
    if path.suffix.lower() != ".pdf":
        raise Refused(f"{path.name or path} should end in .pdf. Nothing was written.")
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(f"{fighters[0].gang}: fighter cards")
    writer.setCreator("Necrodesk")
    writer.setResolution(_DOTS_PER_INCH)
    writer.setPageSize(QPageSize(PAPERS[paper]))
    writer.setPageMargins(QMarginsF(0, 0, 0, 0))
    with QPainter(writer) as painter:
        for place in range(len(pages)):
            if place:
                writer.newPage()
            paint_page(painter, pages, place, paper)
    with whole_file(path) as draft:
        draft.write_bytes(_with_real_spaces(bytes(buffer.data().data())))
