"""Laying a table out, for a card or a sheet. Columns take the width that their text needs."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.gui.printing import typeset
from necrodesk.gui.printing.flow import Strip, height
from necrodesk.gui.printing.marks import MM, SMALLEST, Box, Line, Mark, Outline, Shade, Style
from necrodesk.gui.printing.typeset import Span, measure
from necrodesk.sheets.document import Cell, Column, Grid, Row, as_cell

_MOST_BOXES_ABREAST = 6


class Look(Struct, frozen=True):
    size: int
    pad_x: float
    pad_y: float
    blank_height: float
    most_lines: int  # of a row in one strip, so that a strip always fits a page
    unbroken: float = 0  # a table up to this tall is kept on one page


def _spans(cell: Cell, look: Look) -> list[Span]:
    changed = bool(cell.trend)
    small = max(SMALLEST, look.size - 3)
    spans = (
        Span(
            cell.text,
            Style(look.size, cell.strong or changed, typeset.trend_ink(cell.trend), changed),
        ),
        Span(cell.note, Style(small, ink="muted")),
        Span(cell.flag, Style(look.size, True, "bad")),
    )
    return [span for span in spans if span.text]


def _indent(cell: Cell, look: Look) -> float:
    return look.size * 0.5 if cell.indented else 0.0


def _box_pitch(look: Look) -> float:
    return look.size * 1.2


def _needs(column: Column, cells: list[Cell], look: Look, width: float) -> tuple[float, float]:
    """The width below which words would break, and the width at which nothing wraps."""
    least = wanted = float(look.size)
    for cell in (Cell(column.title, strong=True), *cells):
        least = max(least, min(cell.boxes, _MOST_BOXES_ABREAST) * _box_pitch(look))
        for text, style in _spans(cell, look):
            longest = max((measure(word, style) for word in text.split()), default=0)
            least = max(least, longest + _indent(cell, look))
            wanted = max(wanted, measure(text, style) + _indent(cell, look))
    least = max(least, wanted) if column.kind == "figure" else least
    least = max(min(least + 2 * look.pad_x, width / 5), column.least * MM)
    return least, max(least, min(wanted + 2 * look.pad_x, width))


def _all_needs(grid: Grid, look: Look, width: float) -> list[tuple[float, float]]:
    rows = [row for row in grid.rows if len(row) > 1]
    return [
        _needs(column, [as_cell(row[place]) for row in rows], look, width)
        for place, column in enumerate(grid.columns)
    ]


def unwrapped(grid: Grid, look: Look, width: float) -> Look:
    """Slightly smaller type, if that keeps every row to one line."""
    for size in range(look.size, max(SMALLEST, look.size - 3) - 1, -1):
        smaller = replace(look, size=size)
        if sum(wanted for _, wanted in _all_needs(grid, smaller, width)) <= width:
            return smaller
    return look


def _widths(grid: Grid, look: Look, width: float) -> list[float]:
    needs = _all_needs(grid, look, width)
    widths = [least for least, _ in needs]
    if sum(widths) >= width:
        return [each * width / sum(widths) for each in widths]
    shares = [0 if column.kind == "figure" else column.share for column in grid.columns]
    lacking = [
        wanted - least if share else 0 for (least, wanted), share in zip(needs, shares, strict=True)
    ]
    # Those that lack least are served first, so that few columns wrap.
    for served, place in enumerate(sorted(range(len(widths)), key=lacking.__getitem__)):
        widths[place] += min(lacking[place], (width - sum(widths)) / (len(widths) - served))
    # Figures get a little air before the text takes the rest.
    if not grid.boxed:
        air = min(look.size * 1.2, (width - sum(widths)) / len(widths))
        for place, column in enumerate(grid.columns):
            if column.kind == "figure":
                widths[place] += air
    shares = shares if any(shares) else [1] * len(shares)
    spare = (width - sum(widths)) / sum(shares)
    return [each + spare * share for each, share in zip(widths, shares, strict=True)]


def _tick_boxes(count: int, look: Look, width: float, align: float) -> Iterator[Box]:
    step = _box_pitch(look)
    side = look.size * 0.9
    abreast = max(1, int(width / step + 0.01))
    for start in range(0, count, abreast):
        here = min(abreast, count - start)
        left = (width - here * step) * align
        inset = (step - side) / 2
        boxes = [Outline(left + n * step + inset, inset, side, side, 3) for n in range(here)]
        yield Box(width, step, boxes)


def _cell_lines(cell: Cell, column: Column, look: Look, width: float) -> list[Box]:
    align = typeset.CENTRE if column.kind == "figure" else typeset.LEFT
    inset = _indent(cell, look)
    room = width - 2 * look.pad_x - inset
    listed = column.kind == "list"
    found = [
        line
        for span in _spans(cell, look)
        for line in typeset.lines(span, width=room, align=align, listed=listed)
    ]
    found += _tick_boxes(cell.boxes, look, room, align)
    return [line.at(look.pad_x + inset, 0) for line in found]


class _Table:
    def __init__(self, grid: Grid, look: Look, width: float) -> None:
        self.grid = grid
        self.look = look
        self.width = width
        self.widths = _widths(grid, look, width)
        self.lefts = [0.0, *accumulate(self.widths)]

    def band(self, cells: Sequence[Box], tall: float, closed: bool, across: bool = False) -> Box:
        marks: list[Mark] = [
            Shade(left, 0, width, tall)
            for column, left, width in zip(self.grid.columns, self.lefts, self.widths, strict=False)
            if column.shaded and not across
        ]
        if self.grid.boxed:
            marks += (Line(x, 0, 0, tall) for x in ((0, self.width) if across else self.lefts))
            marks.append(Line(0, 0, self.width))
        if closed:
            marks.append(Line(0, tall, self.width))
        return Box(self.width, tall, [*marks, *cells])

    def row(self, row: Row) -> Iterator[Box]:
        look = self.look
        across = len(row) == 1
        widths = [self.width] if across else self.widths
        columns = [Column("")] if across else self.grid.columns
        cells = [
            _cell_lines(as_cell(cell), column, look, width)
            for cell, column, width in zip(row, columns, widths, strict=True)
        ]
        count = max(1, *map(len, cells))
        for start in range(0, count, look.most_lines):
            parts = [
                typeset.stacked(lines[start : start + look.most_lines], width)
                for lines, width in zip(cells, widths, strict=True)
            ]
            tall = max(look.size * 1.2, *(part.height for part in parts)) + 2 * look.pad_y
            placed = [
                part.at(left, (tall - part.height) / 2 if self.grid.boxed else look.pad_y)
                for part, left in zip(parts, self.lefts, strict=False)
            ]
            yield self.band(placed, tall, start + look.most_lines >= count, across)


def table_strips(grid: Grid, look: Look, width: float, gap: float = 0) -> list[Strip]:
    table = _Table(grid, look, width)
    titles = [Cell(column.title, strong=True) for column in grid.columns]
    heading = typeset.stacked(list(table.row(titles)), width)
    strips = [Strip(heading, gap, keep_with_next=True)]
    for row in grid.rows:
        *parts, last = table.row(row)
        strips += (Strip(part, keep_with_next=True, repeat=heading) for part in parts)
        strips.append(Strip(last, keep_with_next=len(row) == 1, repeat=heading))
    # Blank rows alone would not be worth a page.
    if grid.blank_rows:
        blank = Strip(table.band((), look.blank_height, True), keep_with_next=True, repeat=heading)
        strips[-1:] = [replace(strips[-1], keep_with_next=True), *[blank] * grid.blank_rows]
    if height(strips) <= look.unbroken:
        strips = [replace(strip, keep_with_next=True) for strip in strips]
    return [*strips[:-1], replace(strips[-1], keep_with_next=False)]
