"""A document as Markdown. Whatever a player typed stays plain text."""

import re
from collections.abc import Iterable, Iterator
from typing import assert_never

from necrodesk.sheets.document import (
    Beside,
    Block,
    Bullets,
    Cell,
    Document,
    Figures,
    Grid,
    Heading,
    Paragraph,
    Sketch,
    WriteIn,
    as_cell,
)
from necrodesk.sheets.map_shapes import RoadMap
from necrodesk.sheets.zones import zone_in_words
from necrodesk.words import dotted

_ANYWHERE = re.compile(r"[\\`*_\[\]<>|~#&$@]|:(?=//)|(?<=www)\.")
_STARTS_A_BLOCK = re.compile(r"^(?:(\d+)([.)])(?= |$)|()([-+=])(?=[-= ]|$))")
_BOX = "☐"
_BLANK = r"\_" * 12


def escaped(text: str) -> str:
    """On one line, since a line break would end a table's row or a heading."""
    plain = _ANYWHERE.sub(r"\\\g<0>", " ".join(text.split()))
    return _STARTS_A_BLOCK.sub(lambda found: f"{found[1] or ''}\\{found[2] or found[4]}", plain)


def _bold(text: str) -> str:
    return f"**{escaped(text)}**" if text.strip() else ""


def _cell(cell: Cell) -> str:
    text = _bold(cell.text) if cell.strong else escaped(cell.text)
    return dotted(text, escaped(cell.note), _bold(cell.flag), _BOX * cell.boxes)


def _table_line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _table(grid: Grid) -> Iterator[str]:
    yield _table_line(escaped(column.title) for column in grid.columns)
    yield _table_line(":-:" if column.kind == "figure" else "---" for column in grid.columns)
    for row in (*grid.rows, *[()] * grid.blank_rows):
        cells = [_cell(as_cell(each)) for each in row]
        yield _table_line(cells + [""] * (len(grid.columns) - len(cells)))


def _block(block: Block) -> str:
    match block:
        case Heading():
            return f"## {dotted(escaped(block.text), escaped(block.note))}"
        case Paragraph():
            return f"{_bold(block.lead)} {escaped(block.text)}".strip()
        case Bullets():
            return "\n".join(f"- {escaped(item)}" for item in block.items)
        case Figures():
            return dotted(*(f"{_bold(k)} {escaped(v)}" for k, v in block.values.items()))
        case Grid():
            return "\n".join(_table(block))
        case WriteIn():
            ticks = " ".join(f"{_BOX} {escaped(choice)}" for choice in block.choices)
            return f"{_bold(block.label)} {ticks or escaped(block.text) or _BLANK}".strip()
        case Sketch():
            return _block(Bullets([f"{e.name}: {zone_in_words(e.zone)}" for e in block.zones]))
        case RoadMap():
            return _block(Bullets([road.about for road in block.roads if road.letter]))
        case Beside():
            return "\n\n".join(filter(None, map(_block, (*block.left, *block.right))))
    assert_never(block)


def markdown(document: Document) -> str:
    parts = f"# {escaped(document.title)}", escaped(document.subtitle)
    return "\n\n".join(filter(None, (*parts, *map(_block, document.blocks)))) + "\n"
