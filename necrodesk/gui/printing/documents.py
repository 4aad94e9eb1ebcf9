"""Laying a document out as pages."""

from collections.abc import Iterable, Iterator, Sequence
from typing import assert_never

from msgspec.structs import replace

from necrodesk.gui.printing import typeset
from necrodesk.gui.printing.flow import Strip, flow, height
from necrodesk.gui.printing.maps import map_box
from necrodesk.gui.printing.marks import SMALLEST, Bar, Box, Line, Mark, Outline, Style
from necrodesk.gui.printing.sketches import sketch_box
from necrodesk.gui.printing.tables import Look, table_strips
from necrodesk.gui.printing.typeset import RIGHT, Span, label, lines, stacked, words
from necrodesk.sheets.document import (
    Beside,
    Block,
    Bullets,
    Document,
    Figures,
    Grid,
    Heading,
    Paragraph,
    Sketch,
    WriteIn,
)
from necrodesk.sheets.map_shapes import RoadMap

_MARGIN = 110
_FOOTER = 50
_GUTTER = 70
_PENCIL = 70
_BODY = Style(31)
_BOLD = Style(31, True)
_QUIET = Style(27, ink="muted")
_TABLE = Look(28, 9, 7, _PENCIL - 6, most_lines=12, unbroken=850)
_WIDE_TABLE = replace(_TABLE, size=26, pad_x=7, pad_y=5)  # for a dozen columns or more
_LARGE_PRINT = 1.25
_LABEL_WIDTH = 340
_SECTION_GAP = 36
_TALLEST_BESIDE = 1800  # It must fit the shortest page, which is A4 on its side.


def _paragraph(found: Sequence[Box], gap: float) -> Iterator[Strip]:
    """Neither its first line nor its last is left alone on a page."""
    for place, line in enumerate(found):
        kept = place in (0, len(found) - 2) and len(found) > 1
        yield Strip(line, 0 if place else gap, kept)


def _heading(heading: Heading, width: float) -> Iterator[Strip]:
    spans = Span(heading.text, Style(38, True)), Span(heading.note, _QUIET)
    for place, line in enumerate(lines(*spans, width=width)):
        yield Strip(
            line, 0 if place else _SECTION_GAP, True, new_page=heading.new_page and not place
        )
    rule = Line(0, 4, width, ink="black")
    yield Strip(
        Box(width, 8, [rule if heading.colour is None else Bar(0, 2, width, 5, heading.colour)]),
        0,
        True,
    )


def _bullets(bullets: Bullets, width: float) -> Iterator[Strip]:
    for item in bullets.items:
        found = [line.at(34, 0) for line in lines(Span(item, _BODY), width=width - 34)]
        if found:
            found[0] = Box(width, found[0].height, [label("•", _BODY).at(8, 0), found[0]])
        yield from _paragraph(found, 8)


def _figures(figures: Figures, width: float) -> Iterator[Strip]:
    """Each has room beside it for the next game's figure."""
    gap = 16
    each = (width + gap) / max(1, len(figures.values)) - gap
    parts = [
        stacked(
            [words(name, _QUIET, each - 32), words(value, Style(42, True), each - 32)], each - 32
        )
        for name, value in figures.values.items()
    ]
    tall = max((part.height for part in parts), default=0) + 16
    marks: list[Mark] = []
    for place, part in enumerate(parts):
        left = place * (each + gap)
        marks += [Outline(left, 0, each, tall, 10, "rule"), part.at(left + 16, 9)]
    yield Strip(Box(width, tall + 10, marks), 20)


def _choices(texts: Sequence[str], width: float) -> list[Box]:
    """In columns, so that a list of names is easy to run down."""
    inset = 44
    widest = max(typeset.measure(text, _BODY) for text in texts) + inset + 20
    each = width / max(1, min(5, int(width / widest)))
    said = [words(text, _BODY, each - inset - 10) for text in texts]
    boxes = [Box(each, s.height + 12, [Outline(1, 9, 31, 31, 4), s.at(inset, 6)]) for s in said]
    return typeset.flowed(boxes, width, 0)


def _write_in(field: WriteIn, width: float) -> Iterator[Strip]:
    left = min(_LABEL_WIDTH, width / 3) if field.label else 0
    room = width - left
    if field.choices:
        rows = _choices(field.choices, room)
        top = 6.0
    else:
        top = _PENCIL - typeset.pitch(_BODY) - 4
        written = [[line.at(0, top)] for line in lines(Span(field.text, _BODY), width=room)]
        written += [[]] * (max(1, field.lines) - len(written))
        rows = [Box(room, _PENCIL, [*line, Line(0, _PENCIL, room)]) for line in written]
    title = words(field.label, _BOLD, max(1, left - 16))
    if title.height > 3 * typeset.pitch(_BOLD):
        yield from _paragraph(lines(Span(field.label, _BOLD), width=width), 10)
        title = Box(0, 0, ())
    # The label may be as tall as the first three rows.
    first = stacked(rows[:3], room)
    tall = max(first.height, top + title.height)
    gap = 10 if field.choices else 0
    yield Strip(Box(width, tall, [title.at(0, top), first.at(left, 0)]), gap)
    yield from (Strip(row.at(left, 0)) for row in rows[3:])


def _beside(pair: Beside, width: float) -> Iterator[Strip]:
    half = (width - _GUTTER) / 2
    sides = [list(_strips(blocks, half)) for blocks in (pair.left, pair.right)]
    if not all(sides) or max(map(height, sides)) > _TALLEST_BESIDE:
        yield from _strips((*pair.left, *pair.right), width)
        return
    left, right = (flow(side, _TALLEST_BESIDE, _TALLEST_BESIDE)[0] for side in sides)
    tall = max(side[-1].y + side[-1].height for side in (left, right))
    halves = Box(half, tall, left), Box(half, tall, right, half + _GUTTER)
    yield Strip(Box(width, tall, halves), _SECTION_GAP)


def _strips(blocks: Iterable[Block], width: float) -> Iterator[Strip]:
    for block in blocks:
        match block:
            case Heading():
                yield from _heading(block, width)
            case Paragraph():
                spans = Span(block.lead, _BOLD), Span(block.text, _BODY)
                yield from _paragraph(lines(*spans, width=width), 12)
            case Bullets():
                yield from _bullets(block, width)
            case Figures():
                yield from _figures(block, width)
            case Grid():
                look = _WIDE_TABLE if len(block.columns) >= 12 else _TABLE
                yield from table_strips(block, look, width, 12 if block.boxed else 2)
            case WriteIn():
                yield from _write_in(block, width)
            case Sketch():
                yield Strip(sketch_box(block, width), 20)
            case RoadMap():
                yield Strip(map_box(block, width), 20)
            case Beside():
                yield from _beside(block, width)
            case _:
                assert_never(block)


def _title(document: Document, width: float, date: str) -> Iterator[Strip]:
    dated = label(date, _BODY)
    room = width - dated.width - 40
    style = typeset.fitted(document.title, Style(64, True), room, 42)
    first, *rest = lines(Span(document.title, style), width=room) or [Box(room, dated.height, ())]
    corner = dated.at(width - dated.width, (first.height - dated.height) * 0.77)
    yield Strip(Box(width, first.height, [first, corner]))
    yield from map(Strip, (*rest, *lines(Span(document.subtitle, _BODY), width=width)))
    yield Strip(Box(width, 8, [Bar(0, 0, width, 8, document.colour)]), 10)


def lay_out(document: Document, width: float, tall: float, date: str) -> list[Box]:
    """Whole pages of this size. Each says what it is part of, since sheets get separated."""
    inner = width - 2 * _MARGIN
    room = tall - 2 * _MARGIN - _FOOTER + 20
    scale = _LARGE_PRINT if document.large_print else 1
    across = inner / scale
    down = room / scale
    bodies = flow([*_title(document, across, date), *_strips(document.blocks, across)], down, down)
    style = Style(SMALLEST + 2, ink="muted")
    top = _MARGIN + room + 20
    pages = []
    name = lines(Span(f"{document.title} · {document.subtitle}", style), width=inner * 0.75)[:1]
    for place, body in enumerate(bodies, 1):
        count = words(f"{date} · page {place} of {len(bodies)}", style, inner * 0.25, RIGHT)
        footer = Box(inner, count.height, [*name, count.at(inner * 0.75, 0)], _MARGIN, top)
        pages.append(Box(width, tall, [Box(across, down, body, _MARGIN, _MARGIN, scale), footer]))
    return pages


def unbroken(document: Document, width: float, date: str) -> Box:
    """As one run with no pages, for a picture."""
    strips = [*_title(document, width, date), *_strips(document.blocks, width)]
    return stacked(
        [Box(width, e.gap + e.box.height, [e.box.at(e.box.x, e.gap)]) for e in strips], width
    )
