"""Laying out a gang's card, and the continuation cards for what does not fit."""

from necrodesk.gui.printing.cards import MARGIN, Size, one_line, paragraph
from necrodesk.gui.printing.flow import Strip, flow
from necrodesk.gui.printing.marks import SMALLEST, Bar, Box, Line, Mark, Outline, Style
from necrodesk.gui.printing.typeset import label
from necrodesk.sheets.gang_card import GangCard

_HEADER = 96
_FIGURES = 104
_GAP = 14
_TYPE_SIZES = (32, 28, 24, SMALLEST)


def _header(card: GangCard, width: float, corner: str) -> Box:
    said = label(corner, Style(SMALLEST, ink="muted"))
    inner = width - 2 * MARGIN
    name = one_line(card.name, Style(42, True), inner)[0]
    about = one_line(card.about, Style(24), inner - said.width - _GAP)[0]
    marks: list[Mark] = [
        name.at(MARGIN, 31 - name.height / 2),
        about.at(MARGIN, 86 - about.height),
        said.at(width - MARGIN - said.width, 86 - said.height),
        Bar(0, _HEADER - 6, width, 6, card.colour),
    ]
    return Box(width, _HEADER, marks)


def _figures(card: GangCard, width: float) -> Box:
    """Each is set to the left, which leaves room to pencil in the next."""
    each = width / len(card.figures)
    marks: list[Mark] = [Outline(0, 0, width, _FIGURES, ink="rule")]
    for place, (title, value) in enumerate(card.figures.items()):
        left = place * each
        marks.append(Line(left, 0, 0, _FIGURES))
        marks.append(one_line(title, Style(SMALLEST, True), each - 16)[0].at(left + 10, 6))
        marks.append(one_line(value, Style(40, True), each - 16)[0].at(left + 10, 42))
    return Box(width, _FIGURES, marks)


def lay_out(card: GangCard, size: Size, date: str) -> list[Box]:
    """The card's faces, to be drawn at `size.scale`."""
    width, height = size.width / size.scale, size.height / size.scale
    inner = width - 2 * MARGIN
    top = _HEADER + _GAP
    first_top = top + _FIGURES + _GAP
    bodies: list[list[Box]] = []
    for type_size in _TYPE_SIZES:
        strips: list[Strip] = []
        for title, text in card.lists.items():
            strips += paragraph(title, text, type_size, inner)
        bodies = flow(strips, height - first_top - _GAP, height - top - _GAP)
        if len(bodies) == 1:
            break
    faces = []
    for place, body in enumerate(bodies, 1):
        corner = f"{date} · {place} of {len(bodies)}" if bodies[1:] else date
        start = first_top if place == 1 else top
        marks: list[Mark] = [
            _header(card, width, corner),
            Box(inner, height - start, body, MARGIN, start),
            Outline(0, 0, width, height, 20),
        ]
        if place == 1:
            marks.append(_figures(card, inner).at(MARGIN, top))
        faces.append(Box(width, height, marks))
    return faces
