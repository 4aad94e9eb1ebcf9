"""What a printed sheet says, as plain values. One painter draws them all, and breaks the pages."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from necrodesk.model.scenario import Marker
from necrodesk.sheets.map_shapes import RoadMap
from necrodesk.sheets.zones import OwnedZone


class Heading(Struct, frozen=True):
    text: str
    note: str = ""
    colour: int | None = None  # a gang's
    new_page: bool = False


class Paragraph(Struct, frozen=True):
    text: str
    lead: str = ""  # in bold, before the text


class Bullets(Struct, frozen=True):
    items: Sequence[str]


class Figures(Struct, frozen=True):
    """A line of labelled totals."""

    values: dict[str, str]


class Column(Struct, frozen=True):
    title: str
    # A figure is centred and as narrow as it can be. A list breaks at its commas.
    kind: Literal["text", "list", "figure"] = "text"
    share: int = 1  # of the spare width, unless it is a figure
    least: int = 0  # millimetres, to leave room for a pencil
    shaded: bool = False


class Cell(Struct, frozen=True):
    text: str = ""
    note: str = ""  # a quieter line underneath
    flag: str = ""  # a warning, such as Recovery
    strong: bool = False
    trend: int = 0  # better or worse than at first
    indented: bool = False
    boxes: int = 0  # to tick


Row = Sequence[str | Cell]


class Grid(Struct, frozen=True):
    """A table. A row of one cell runs right across, and stays with the row below it."""

    columns: Sequence[Column]
    rows: Sequence[Row] = ()
    blank_rows: int = 0
    boxed: bool = False  # lines between the columns too


class WriteIn(Struct, frozen=True):
    """A labelled space: things to tick if there are choices, or else lines to write on."""

    label: str
    text: str = ""  # what is known already
    choices: Sequence[str] = ()
    lines: int = 1


class Sketch(Struct, frozen=True):
    """The table from above."""

    zones: Sequence[OwnedZone]
    markers: Sequence[Marker]


class Beside(Struct, frozen=True):
    """Two runs of blocks, side by side if they are short enough."""

    left: Sequence["Block"]
    right: Sequence["Block"]


Block = Heading | Paragraph | Bullets | Figures | Grid | WriteIn | Sketch | RoadMap | Beside


class Document(Struct, frozen=True):
    """It starts on a page of its own."""

    title: str
    subtitle: str
    blocks: Sequence[Block]
    colour: int | None = None
    landscape: bool = False
    large_print: bool = False  # to be read on a wall


def as_cell(value: str | Cell) -> Cell:
    return Cell(value) if isinstance(value, str) else value


def section(title: str, block: Grid | Bullets, note: str = "") -> list[Block]:
    """A heading and its table or list, or nothing if that is empty."""
    filled = block.items if isinstance(block, Bullets) else block.rows or block.blank_rows
    return [Heading(title, note), block] if filled else []
