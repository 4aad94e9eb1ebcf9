"""A sketch of the table, with the scenario's deployment zones and objectives."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QWidget

from necrodesk.gui import theme
from necrodesk.gui.widgets.basics import CENTRE
from necrodesk.gui.widgets.painting import NO_BRUSH, fill, write
from necrodesk.gui.widgets.table_shapes import HALF, INCHES, TABLE, places_of, shape_of
from necrodesk.gui.widgets.tips import tip
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.zones import legend, owned_zones, zone_in_words

_LINE = 19
_LEAST_SIDE, _MOST_SIDE = 200, 420


class TableMap(QWidget):
    def __init__(self, play: Play) -> None:
        super().__init__()
        scenario = play.scenario
        self._shapes = {zone.role: shape_of(zone) for zone in scenario.zones}
        self._zones = owned_zones(play, scenario)
        self._objectives = [
            (place, marker)
            for marker in scenario.markers
            for place in places_of(marker, self._shapes)
        ]
        self.setMinimumSize(_LEAST_SIDE, _LEAST_SIDE)
        self.setAccessibleName("A sketch of the deployment zones")
        in_words = "\n".join(f"{gang}: {zone_in_words(zone)}" for zone, gang, _ in self._zones)
        self.setAccessibleDescription(in_words)
        self.setToolTip(tip(in_words))

    def _draw_table(self, painter: QPainter, scale: QTransform) -> None:
        fill(painter, scale.mapRect(TABLE), "page")
        painter.setPen(QPen(theme.colour("line"), 1, Qt.PenStyle.DotLine))
        for at in (-12, 0, 12):
            painter.drawLine(scale.map(QPointF(at, -HALF)), scale.map(QPointF(at, HALF)))
            painter.drawLine(scale.map(QPointF(-HALF, at)), scale.map(QPointF(HALF, at)))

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
            write(
                painter,
                box.translated(0, line),
                zone_in_words(zone),
                theme.font(13),
                "muted",
                CENTRE,
            )

    def paintEvent(self, event: QPaintEvent) -> None:
        line = theme.px(_LINE)
        side = min(self.width(), self.height() - line, theme.px(_MOST_SIDE))
        scale = QTransform.fromTranslate(self.width() // 2, (self.height() - line) // 2)
        scale.scale(side / INCHES, side / INCHES)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._draw_table(painter, scale)
            self._draw_zones(painter, scale)
            self._draw_objectives(painter, scale)
            self._write_labels(painter, scale, line)
            below = QRectF(0, scale.mapRect(TABLE).bottom(), self.width(), line)
            write(painter, below, legend(bool(self._objectives)), theme.font(13), "muted", CENTRE)
