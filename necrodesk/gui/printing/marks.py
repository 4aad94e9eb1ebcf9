"""What a page is made of. Layout yields these values, and only `painter` turns them into ink."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

Ink = Literal["black", "muted", "rule", "good", "bad"]

MM = 10
SMALLEST = 22  # a little over 6 pt


class Style(NamedTuple):
    size: int
    bold: bool = False
    ink: Ink = "black"
    underlined: bool = False


class Text(NamedTuple):
    x: float
    baseline: float
    text: str
    style: Style


class Line(NamedTuple):
    x: float
    y: float
    across: float
    down: float = 0
    ink: Ink = "rule"


class Outline(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    radius: float = 0
    ink: Ink = "black"


class Shade(NamedTuple):
    """A grey tint, which is left out to save ink."""

    x: float
    y: float
    width: float
    height: float


class Bar(NamedTuple):
    """A stripe of a gang's colour, or a thin line to save ink."""

    x: float
    y: float
    width: float
    height: float
    colour: int | None


class Arrow(NamedTuple):
    """Better or worse, for those who print or see no colour. It is placed by its centre."""

    x: float
    y: float
    up: bool


class Area(NamedTuple):
    """An outlined shape of any kind. A ring of points within another is a hole."""

    x: float
    y: float
    rings: Sequence[Sequence[tuple[float, float]]]
    fill: Literal["", "tint", "solid"] = ""


class Picture(NamedTuple):
    """A square portrait, which is left out to save ink."""

    x: float
    y: float
    side: float
    data: bytes


class Box(Struct, frozen=True):
    """Marks placed from its own corner, which stay inside it."""

    width: float
    height: float
    marks: Sequence["Mark"]
    x: float = 0
    y: float = 0
    scale: float = 1  # of all that is inside, its own width and height included

    def at(self, x: float, y: float, scale: float = 1) -> "Box":
        return Box(self.width, self.height, self.marks, x, y, scale)


Mark = Text | Line | Outline | Shade | Bar | Arrow | Area | Picture | Box
