"""A sketch of the table, with the scenario's deployment zones and objectives."""

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QWidget

from necrodesk.gui import theme
from necrodesk.gui.widgets.basics import CENTRE
from necrodesk.gui.widgets.painting import NO_BRUSH, fill, write
from necrodesk.gui.widgets.tips import tip
from necrodesk.model.scenario import Marker, Role, Zone
from necrodesk.rules.engine.play import Play

# Places are in inches from the centre of the table.
_INCHES, _HALF = 48, 24
_TABLE = QRectF(-_HALF, -_HALF, _INCHES, _INCHES)
_LINE = 19
_LEAST_SIDE, _MOST_SIDE = 200, 420
_HOW = {
    "centre": 'within {}"',
    "edges": 'within {}"',
    "corners": 'within {}" of a corner',
    "half": '{}" from the centre line',
    "quarter": '{}" from the centre',
    "outside": '{}" or more from the centre',
}


class _Shape(Struct, frozen=True):
    area: QPainterPath
    label: QRectF  # where its words go
    spots: tuple[QPointF, ...]  # where objectives in it are drawn


def _how(zone: Zone) -> str:
    return _HOW[zone.around].format(zone.inches) if zone.inches else "touching any edge"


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


def _attackers_shape(zone: Zone) -> _Shape:
    """It is toward the top of the sketch."""
    reach, table = zone.inches, _box(_TABLE)
    along_the_top = QRectF(-22, -22, 44, 6)
    if zone.around == "centre":
        spots = _points((-3.5, 2), (3.5, 2), (0, -4))
        return _Shape(_disc(reach), QRectF(-11, -3 if reach > 9 else -reach - 6, 22, 6), spots)
    if zone.around == "edges":
        band = max(reach, 0.8)
        inner = _box(_TABLE.adjusted(band, band, -band, -band))
        spots = _points((-23, 0), (23, 0), (0, 23))
        return _Shape(table.subtracted(inner), along_the_top.translated(0, reach), spots)
    if zone.around == "corners":
        discs = _disc(reach, -_HALF, -_HALF).united(_disc(reach, _HALF, _HALF))
        spots = _points((-22, -18), (-17, -22), (21, 21))
        return _Shape(table.intersected(discs), QRectF(-24, reach - 23, 22, 6), spots)
    if zone.around == "half":
        area = _box(QRectF(-_HALF, -_HALF, _INCHES, _HALF - reach))
        spots = _points((-16, -14), (0, -14), (16, -14))
        return _Shape(area, along_the_top.translated(0, -1), spots)
    if zone.around == "quarter":
        area = _box(QRectF(-_HALF, -_HALF, _HALF, _HALF)).subtracted(_disc(reach))
        return _Shape(area, QRectF(-24, -23, 24, 6), _points((-19, -5), (-12, -9), (-5, -13)))
    spots = _points((-17, 17), (0, 18), (17, 17))
    return _Shape(table.subtracted(_disc(reach)), along_the_top, spots)


def _shape(zone: Zone) -> _Shape:
    """The defender's is the attacker's, seen in a mirror or from across the table."""
    shape = _attackers_shape(zone)
    if zone.role == "attacker" or zone.around in ("centre", "edges", "outside"):
        return shape
    flip = QTransform.fromScale(1 if zone.around == "corners" else -1, -1)
    spots = tuple(flip.map(each) for each in shape.spots)
    return _Shape(flip.map(shape.area), flip.mapRect(shape.label), spots)


def _places(marker: Marker, shapes: dict[Role, _Shape]) -> tuple[QPointF, ...]:
    if marker.in_zone_of is None:
        return _points((marker.across, marker.down))
    shape = shapes.get(marker.in_zone_of)
    return shape.spots[: marker.count] if shape else ()


class TableMap(QWidget):
    def __init__(self, play: Play) -> None:
        super().__init__()
        scenario = play.scenario
        self._shapes = {zone.role: _shape(zone) for zone in scenario.zones}
        self._zones = []
        for zone in scenario.zones:
            # Until the roles are settled, the zones are nobody's.
            gangs = [play.gangs[s.gang_id] for s in play.game.sides if s.role == zone.role]
            name = gangs[0].name if len(gangs) == 1 else zone.role.title()
            self._zones.append((zone, name, gangs[0].colour if gangs else None))
        self._objectives = [
            (place, marker)
            for marker in scenario.markers
            for place in _places(marker, self._shapes)
        ]
        self.setMinimumSize(_LEAST_SIDE, _LEAST_SIDE)
        self.setAccessibleName("A sketch of the deployment zones")
        in_words = "\n".join(f"{gang}: {_how(zone)}" for zone, gang, _ in self._zones)
        self.setAccessibleDescription(in_words)
        self.setToolTip(tip(in_words))

    def _draw_table(self, painter: QPainter, scale: QTransform) -> None:
        fill(painter, scale.mapRect(_TABLE), "page")
        painter.setPen(QPen(theme.colour("line"), 1, Qt.PenStyle.DotLine))
        for at in (-12, 0, 12):
            painter.drawLine(scale.map(QPointF(at, -_HALF)), scale.map(QPointF(at, _HALF)))
            painter.drawLine(scale.map(QPointF(-_HALF, at)), scale.map(QPointF(_HALF, at)))

    def _draw_zones(self, painter: QPainter, scale: QTransform) -> None:
        for zone, _, colour in self._zones:
            ink = theme.colour("muted") if colour is None else theme.gang_colour(colour)
            painter.setPen(QPen(ink, 2))
            ink.setAlpha(50)
            painter.setBrush(ink)
            painter.drawPath(scale.map(self._shapes[zone.role].area))

    def _draw_objectives(self, painter: QPainter, scale: QTransform) -> None:
        inch, ink = scale.m11(), theme.colour("text")
        for place, marker in self._objectives:
            centre = scale.map(place)
            if marker.in_zone_of is None:  # In a zone, the rings would hide each other.
                painter.setPen(QPen(ink, 1, Qt.PenStyle.DashLine))
                painter.setBrush(NO_BRUSH)
                painter.drawEllipse(centre, marker.reach * inch, marker.reach * inch)
            painter.setPen(QPen(ink, 1))
            painter.setBrush(ink)
            painter.drawEllipse(centre, 0.7 * inch, 0.7 * inch)

    def _write_labels(self, painter: QPainter, scale: QTransform, line: int) -> None:
        for zone, gang, _ in self._zones:
            box = scale.mapRect(self._shapes[zone.role].label)
            box = QRectF(box.left(), box.center().y() - line, box.width(), line)
            write(painter, box, gang, theme.font(14, True), "text", CENTRE)
            write(painter, box.translated(0, line), _how(zone), theme.font(13), "muted", CENTRE)

    def paintEvent(self, event: QPaintEvent) -> None:
        line = theme.px(_LINE)
        side = min(self.width(), self.height() - line, theme.px(_MOST_SIDE))
        scale = QTransform.fromTranslate(self.width() // 2, (self.height() - line) // 2)
        scale.scale(side / _INCHES, side / _INCHES)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._draw_table(painter, scale)
            self._draw_zones(painter, scale)
            self._draw_objectives(painter, scale)
            self._write_labels(painter, scale, line)
            below = QRectF(0, scale.mapRect(_TABLE).bottom(), self.width(), line)
            legend = "Drawn at 4' by 4'" + (". ● is an objective" if self._objectives else "")
            write(painter, below, legend, theme.font(13), "muted", CENTRE)
