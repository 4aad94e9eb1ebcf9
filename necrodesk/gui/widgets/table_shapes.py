"""The shapes of deployment zones and the places of objectives, for the screen and for paper."""

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QTransform

from necrodesk.model.scenario import Marker, Role, Zone

# Places are in inches from the centre of the table.
INCHES, HALF = 48, 24
TABLE = QRectF(-HALF, -HALF, INCHES, INCHES)


class Shape(Struct, frozen=True):
    area: QPainterPath
    label: QRectF  # where its words go
    spots: tuple[QPointF, ...]  # where objectives in it are drawn


def _box(box: QRectF) -> QPainterPath:
    path = QPainterPath()
    path.addRect(box)
    return path


def _disc(reach: float, across: float = 0, down: float = 0) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(QPointF(across, down), reach, reach)
    return path


def _points(*places: tuple[float, float]) -> tuple[QPointF, ...]:
    return tuple(QPointF(*each) for each in places)


def _attackers_shape(zone: Zone) -> Shape:
    """It is toward the top of the sketch."""
    reach, table = zone.inches, _box(TABLE)
    along_the_top = QRectF(-22, -22, 44, 6)
    if zone.around == "centre":
        spots = _points((-3.5, 2), (3.5, 2), (0, -4))
        return Shape(_disc(reach), QRectF(-11, -3 if reach > 9 else -reach - 6, 22, 6), spots)
    if zone.around == "edges":
        band = max(reach, 0.8)
        inner = _box(TABLE.adjusted(band, band, -band, -band))
        spots = _points((-23, 0), (23, 0), (0, 23))
        return Shape(table.subtracted(inner), along_the_top.translated(0, reach), spots)
    if zone.around == "edge":
        area = _box(QRectF(-HALF, -HALF, INCHES, max(reach, 0.8)))
        spots = _points((-16, -23), (0, -23), (16, -23))
        return Shape(area, along_the_top.translated(0, reach), spots)
    if zone.around == "corners":
        discs = _disc(reach, -HALF, -HALF).united(_disc(reach, HALF, HALF))
        spots = _points((-22, -18), (-17, -22), (21, 21))
        return Shape(table.intersected(discs), QRectF(-24, reach - 23, 22, 6), spots)
    if zone.around == "half":
        area = _box(QRectF(-HALF, -HALF, INCHES, HALF - reach))
        spots = _points((-16, -14), (0, -14), (16, -14))
        return Shape(area, along_the_top.translated(0, -1), spots)
    if zone.around == "quarter":
        area = _box(QRectF(-HALF, -HALF, HALF, HALF)).subtracted(_disc(reach))
        return Shape(area, QRectF(-24, -23, 24, 6), _points((-19, -5), (-12, -9), (-5, -13)))
    spots = _points((-17, 17), (0, 18), (17, 17))
    return Shape(table.subtracted(_disc(reach)), along_the_top, spots)


def shape_of(zone: Zone) -> Shape:
    """The defender's is the attacker's, seen in a mirror or from across the table."""
    shape = _attackers_shape(zone)
    if zone.around == "centre" and zone.inches > 9 and zone.role == "attacker":
        # Both gangs may set up there, so each has its own place for words.
        return Shape(shape.area, shape.label.translated(0, 6), shape.spots)
    if zone.role == "attacker" or zone.around in ("centre", "edges", "outside"):
        return shape
    flip = QTransform.fromScale(1 if zone.around == "corners" else -1, -1)
    spots = tuple(flip.map(each) for each in shape.spots)
    return Shape(flip.map(shape.area), flip.mapRect(shape.label), spots)


def places_of(marker: Marker, shapes: dict[Role, Shape]) -> tuple[QPointF, ...]:
    if marker.in_zone_of is None:
        return _points((marker.across, marker.down))
    shape = shapes.get(marker.in_zone_of)
    return shape.spots[: marker.count] if shape else ()
