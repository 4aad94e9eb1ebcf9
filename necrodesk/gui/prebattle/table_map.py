"""A sketch of the table, with the scenario's deployment zones."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from necrodesk.gui import theme
from necrodesk.gui.widgets.basics import CENTRE
from necrodesk.gui.widgets.painting import fill, write
from necrodesk.gui.widgets.tips import tip
from necrodesk.model.scenario import Zone
from necrodesk.rules.engine.play import Play

_INCHES, _LINE = 48, 19
_LEAST_SIDE, _MOST_SIDE = 200, 420


def _how(zone: Zone) -> str:
    return f'within {zone.inches}"' if zone.inches else "touching any edge"


class TableMap(QWidget):
    def __init__(self, play: Play) -> None:
        super().__init__()
        self._zones = [
            (zone, side.name, play.gangs[side.gang_id].colour)
            for zone in play.scenario.zones
            for side in play.game.sides
            if side.role == zone.role
        ]
        self.setMinimumSize(_LEAST_SIDE, _LEAST_SIDE)
        self.setAccessibleName("A sketch of the deployment zones")
        self.setToolTip(tip("\n".join(f"{gang}: {_how(zone)}" for zone, gang, _ in self._zones)))

    def paintEvent(self, event: QPaintEvent) -> None:
        line = theme.px(_LINE)
        side = min(self.width(), self.height() - line, theme.px(_MOST_SIDE))
        table, inch = QRectF(0, 0, side, side), side / _INCHES
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate((self.width() - side) // 2, (self.height() - line - side) // 2)
            fill(painter, table, "page")
            painter.setPen(QPen(theme.colour("line"), 1, Qt.PenStyle.DotLine))
            for at in (feet * 12 * inch for feet in range(1, _INCHES // 12)):
                painter.drawLine(QPointF(at, 0), QPointF(at, side))
                painter.drawLine(QPointF(0, at), QPointF(side, at))
            for zone, gang, colour in self._zones:
                ink, reach = theme.gang_colour(colour), zone.inches * inch
                if zone.around == "centre":
                    painter.setPen(QPen(ink, 2))
                    ink.setAlpha(50)
                    painter.setBrush(ink)
                    painter.drawEllipse(table.center(), reach, reach)
                    box = QRectF(side / 2 - reach + 6, side / 2 - line, 2 * reach - 12, line)
                else:
                    width = max(reach, 6)
                    painter.setPen(QPen(ink, width))
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawRect(table.adjusted(width / 2, width / 2, -width / 2, -width / 2))
                    box = QRectF(20, width + 6, side - 40, line)
                write(painter, box, gang, theme.font(14, True), "text", CENTRE)
                write(painter, box.translated(0, line), _how(zone), theme.font(13), "muted", CENTRE)
            below = QRectF(0, side, side, line)
            write(painter, below, "Drawn at 4' by 4'", theme.font(13), "muted", CENTRE)
