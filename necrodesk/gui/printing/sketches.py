"""A sketch of the table, on paper."""

from collections.abc import Iterator
from typing import Literal

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath, QTransform

from necrodesk.gui.printing.marks import SMALLEST, Area, Box, Line, Mark, Outline, Style
from necrodesk.gui.printing.typeset import CENTRE, stacked, words
from necrodesk.gui.widgets.table_shapes import INCHES, Shape, places_of, shape_of
from necrodesk.model.scenario import Role
from necrodesk.sheets.document import Sketch
from necrodesk.sheets.zones import legend, zone_in_words

_SIDE = 640
_TICK = 12  # Each foot is marked only at the edges, since lines would cross the words.
_INCH = _SIDE / INCHES
_TO_PAPER = QTransform.fromTranslate(_SIDE / 2, _SIDE / 2).scale(_INCH, _INCH)
_NAME = Style(SMALLEST + 2, True)
_QUIET = Style(SMALLEST, ink="muted")


def _area(path: QPainterPath, fill: Literal["", "tint", "solid"]) -> Area:
    rings = []
    for polygon in _TO_PAPER.map(path).toSubpathPolygons():
        rings.append([(point.x(), point.y()) for point in polygon.toList()])
    return Area(0, 0, rings, fill)


def _circle(centre: QPointF, inches: float) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(centre, inches, inches)
    return path


def _objectives(sketch: Sketch, shapes: dict[Role, Shape]) -> Iterator[Mark]:
    for marker in sketch.markers:
        for place in places_of(marker, shapes):
            if marker.in_zone_of is None:  # In a zone, the rings would hide each other.
                yield _area(_circle(place, marker.reach), "")
            yield _area(_circle(place, 0.7), "solid")


def _labels(sketch: Sketch, shapes: dict[Role, Shape]) -> Iterator[Mark]:
    for zone, name, _ in sketch.zones:
        box = _TO_PAPER.mapRect(shapes[zone.role].label)
        width = box.width()
        said = [
            words(name, _NAME, width, CENTRE),
            words(zone_in_words(zone), _QUIET, width, CENTRE),
        ]
        label = stacked(said, width)
        top = min(box.center().y() - label.height / 2, _SIDE - label.height)
        yield label.at(box.left(), max(0, top))


def sketch_box(sketch: Sketch, width: float) -> Box:
    """In the middle of this width."""
    shapes = {each.zone.role: shape_of(each.zone) for each in sketch.zones}
    marks: list[Mark] = [_area(shape.area, "tint") for shape in shapes.values()]
    for feet in (1, 2, 3):
        at = feet * 12 * _INCH
        for edge in (0, _SIDE - _TICK):
            marks += [Line(at, edge, 0, _TICK, "black"), Line(edge, at, _TICK, 0, "black")]
    objectives = list(_objectives(sketch, shapes))
    caption = words(legend(bool(objectives)), _QUIET, _SIDE, CENTRE)
    marks += [Outline(0, 0, _SIDE, _SIDE), *objectives, *_labels(sketch, shapes)]
    marks.append(caption.at(0, _SIDE + 8))
    tall = _SIDE + 8 + caption.height
    return Box(width, tall, [Box(_SIDE, tall, marks, (width - _SIDE) / 2)])
