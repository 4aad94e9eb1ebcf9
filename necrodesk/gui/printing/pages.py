"""A printout as pages of a given paper."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from PySide6.QtCore import QLocale
from PySide6.QtGui import QPageSize

from necrodesk import progress
from necrodesk.gui.printing import cards, documents, gang_cards, typeset
from necrodesk.gui.printing.marks import MM, SMALLEST, Box, Line, Mark, Style
from necrodesk.sheets.card import Card
from necrodesk.sheets.order import Printout, Setup
from necrodesk.words import dotted

PAPERS = {"A4": QPageSize.PageSizeId.A4, "Letter": QPageSize.PageSizeId.Letter}

_EDGE = 80  # Printers cannot reach the edge.
_GUTTER = 14  # The cut marks need room.
_MARK = 22
_MARK_GAP = 7
_USE_LETTER = ("US", "CA", "MX", "PR", "PH", "CL", "CO", "VE", "CR", "GT", "PA", "SV", "NI", "BZ")


class Page(Struct, frozen=True):
    box: Box
    cards: Sequence[Card] = ()  # those that start on it

    @property
    def landscape(self) -> bool:
        return self.box.width > self.box.height


def usual_paper() -> str:
    country = QLocale.territoryToCode(QLocale().territory())
    return "Letter" if country in _USE_LETTER else "A4"


def _paper_size(paper: str, landscape: bool) -> tuple[float, float]:
    size = QPageSize(PAPERS[paper]).size(QPageSize.Unit.Millimeter) * MM
    return (size.height(), size.width()) if landscape else (size.width(), size.height())


def _places(page: float, card: float) -> list[float]:
    """Where cards start along one side of the page."""
    count = int((page - 2 * _EDGE + _GUTTER) // (card + _GUTTER))
    start = (page - count * (card + _GUTTER) + _GUTTER) / 2
    return [start + n * (card + _GUTTER) for n in range(count)]


def _cut_marks(xs: Sequence[float], ys: Sequence[float], size: cards.Size) -> Iterator[Line]:
    for x in (edge for left in xs for edge in (left, left + size.width)):
        for y in (ys[0] - _MARK_GAP - _MARK, ys[-1] + size.height + _MARK_GAP):
            yield Line(x, y, 0, _MARK, "muted")
    for y in (edge for top in ys for edge in (top, top + size.height)):
        for x in (xs[0] - _MARK_GAP - _MARK, xs[-1] + size.width + _MARK_GAP):
            yield Line(x, y, _MARK, 0, "muted")


def _card_pages(printout: Printout, setup: Setup) -> Iterator[Page]:
    size = cards.SIZES[setup.size]
    # The page is turned if that holds more cards.
    width, height = max(
        (_paper_size(setup.paper, landscape) for landscape in (False, True)),
        key=lambda page: len(_places(page[0], size.width)) * len(_places(page[1], size.height)),
    )
    xs = _places(width, size.width)
    ys = _places(height, size.height)
    slots = [(x, y) for y in ys for x in xs]
    faces = [
        (face, [] if place else [card])
        for card in progress.each("Laying out cards", printout.cards)
        for place, face in enumerate(
            cards.lay_out(card, size, printout.date, printout.portraits.get(card.portrait, b""))
        )
    ]
    for each in printout.gang_cards:
        faces += ((face, []) for face in gang_cards.lay_out(each, size, printout.date))
    if printout.fills_page:
        faces *= len(slots)
    starts = range(0, len(faces), len(slots))
    for number, start in enumerate(starts, 1):
        here = faces[start : start + len(slots)]
        used = ys[: -(-len(here) // len(xs))]
        said = dotted(printout.date, f"page {number} of {len(starts)}", "print at actual size")
        footer = typeset.label(said, Style(SMALLEST, ink="muted"))
        marks: list[Mark] = [
            *(face.at(x, y, size.scale) for (face, _), (x, y) in zip(here, slots, strict=False)),
            *_cut_marks(xs[: len(here)], used, size),
            footer.at(xs[0] + 24, used[-1] + size.height + 4),
        ]
        yield Page(Box(width, height, marks), [card for _, begun in here for card in begun])


def paginate(printout: Printout, setup: Setup) -> list[Page]:
    sheets = (
        Page(box)
        for each in progress.each("Laying out sheets", printout.documents)
        for box in documents.lay_out(each, *_paper_size(setup.paper, each.landscape), printout.date)
    )
    return [*_card_pages(printout, setup), *sheets]
