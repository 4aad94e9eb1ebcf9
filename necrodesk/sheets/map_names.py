"""Finding room for the roads' names on a map that has been turned, where the data gives none."""

from collections.abc import Iterator
from itertools import product
from math import dist
from textwrap import wrap
from typing import Literal

from msgspec.structs import replace

from necrodesk.sheets.map_shapes import BADGE_RADIUS, Road, Town, Words

_LINE_HEIGHT, _LETTER_WIDTH = 15, 7.8
_STEP = 4  # between the points that stand for a line or a box
_CLEARANCES = (5, 24)  # The second gets a name past the towns at the ends of a short road.
_DIRECTIONS = ((1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))
_ANCHORS: dict[int, Literal["start", "middle", "end"]] = {1: "start", 0: "middle", -1: "end"}

Point = tuple[float, float]


def _points_in(box: Town) -> Iterator[Point]:
    across = range(round(box.left), round(box.left + box.width) + 1, _STEP)
    return product(across, range(round(box.top), round(box.top + box.height) + 1, _STEP))


def _badge_radius(road: Road) -> int:
    return BADGE_RADIUS if road.letter or road.at_stake else 0


def _inked_points(road: Road) -> Iterator[Point]:
    for x, y, to_x, to_y in road.dashes:
        steps = max(1, round(dist((x, y), (to_x, to_y)) / _STEP))
        for step in range(steps + 1):
            yield x + (to_x - x) * step / steps, y + (to_y - y) * step / steps
    for across, down in product((-_badge_radius(road), 0, _badge_radius(road)), repeat=2):
        yield road.x + across, road.y + down


def _places_for(road: Road) -> Iterator[Town]:
    """Boxes beside its middle that could hold its name, the best first."""
    name = " ".join(line.text for line in road.name)
    for clearance, (across, down) in product(_CLEARANCES, _DIRECTIONS):
        for letters in (12, 7):
            lines = wrap(name, letters, break_long_words=False) or [""]
            width, height = _LETTER_WIDTH * max(map(len, lines)), _LINE_HEIGHT * len(lines)
            gap = max(_badge_radius(road) + _CLEARANCES[0], clearance)
            x = round(road.x + across * (gap + width / 2), 1)
            top = round(road.y + down * (gap + height / 2) - height / 2, 1)
            words = [
                Words(line, road.x + across * gap, top + _LINE_HEIGHT * (n + 0.5), _ANCHORS[across])
                for n, line in enumerate(lines)
            ]
            yield Town(x - width / 2, top, width, height, words)


def with_names_fitted(roads: list[Road], towns: list[Town], width: int) -> list[Road]:
    """Each name goes where it covers the least of what is already drawn."""
    taken = [point for road in roads for point in _inked_points(road)]
    taken += [point for town in towns for point in _points_in(town)]
    fitted = []
    for road in sorted(roads, key=lambda each: (each.y, each.x)):
        near = [(x, y) for x, y in taken if abs(x - road.x) < 130 and abs(y - road.y) < 70]
        boxes = list(_places_for(road))
        inside = [box for box in boxes if box.left >= 0 and box.left + box.width <= width] or boxes
        covered = [sum(box.covers(x, y) for x, y in near) for box in inside]
        best = inside[covered.index(min(covered))]
        taken += _points_in(best)
        fitted.append(replace(road, name=best.name))
    return fitted
