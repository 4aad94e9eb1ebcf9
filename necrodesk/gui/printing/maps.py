"""A map of roads, on paper."""

from collections.abc import Iterator
from math import dist

from necrodesk.gui.printing.marks import Area, Box, Line, Mark, Outline, Style
from necrodesk.gui.printing.typeset import label
from necrodesk.sheets.map_shapes import BADGE_RADIUS, TEXT_SIZE, Road, RoadMap, Words

_UNIT = 2  # The map is set at this size, at which its words are legible, and then scaled to fit.
_SHARE_LEFT = {"start": 0, "middle": 0.5, "end": 1}
_HALF_THICK = 5


def _words(words: Words, bold: bool = False) -> Box:
    box = label(words.text, Style((TEXT_SIZE - 1) * _UNIT, bold))
    left = words.x * _UNIT - box.width * _SHARE_LEFT[words.anchor]
    return box.at(left, words.y * _UNIT - box.height / 2)


def _ring(x: float, y: float, radius: float) -> Outline:
    across = radius * 2 * _UNIT
    return Outline((x - radius) * _UNIT, (y - radius) * _UNIT, across, across, across / 2)


def _thick_line(x1: float, y1: float, x2: float, y2: float) -> Area:
    length = dist((x1, y1), (x2, y2)) or 1
    dx, dy = (y1 - y2) / length * _HALF_THICK, (x2 - x1) / length * _HALF_THICK
    corners = [(x1 + dx, y1 + dy), (x2 + dx, y2 + dy), (x2 - dx, y2 - dy), (x1 - dx, y1 - dy)]
    return Area(0, 0, [corners], "solid")


def _road(road: Road) -> Iterator[Mark]:
    for dash in road.dashes:
        x1, y1, x2, y2 = (each * _UNIT for each in dash)
        if road.letter:
            yield _thick_line(x1, y1, x2, y2)
        else:
            yield Line(x1, y1, x2 - x1, y2 - y1, "black")
    if road.letter:
        yield _ring(road.x, road.y, BADGE_RADIUS)
        yield _words(Words(road.letter, road.x, road.y), bold=True)
    if road.at_stake:
        yield _ring(road.x, road.y, BADGE_RADIUS + 3)
    yield from map(_words, road.name)


def map_box(drawing: RoadMap, width: float) -> Box:
    marks = [mark for road in drawing.roads for mark in _road(road)]
    marks += [_ring(place.x, place.y, 4) for place in drawing.junctions]
    for town in drawing.towns:
        left, top, across, down = (
            n * _UNIT for n in (town.left, town.top, town.width, town.height)
        )
        marks.append(Outline(left, top, across, down, 10))
        marks += [_words(line, bold=True) for line in town.name]
    whole = Box(drawing.width * _UNIT, drawing.height * _UNIT, marks)
    scale = width / whole.width
    return Box(width, whole.height * scale, [whole.at(0, 0, scale)])
