"""A sketch of the table, with the scenario's deployment zones."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from necrodesk.gui import theme
from necrodesk.gui.widgets.basics import CENTRE
from necrodesk.gui.widgets.painting import fill, write
from necrodesk.rules.play import Play

_INCHES, _SIDE = 48, 300


class TableMap(QWidget):
    def __init__(self, play: Play) -> None:
        super().__init__()
        self._zones = [
            (zone, side.name, play.gangs[side.gang_id].colour)
            for zone in play.scenario.zones
            for side in play.game.sides
            if side.role == zone.role
        ]
        self.setFixedSize(_SIDE, _SIDE + 22)
        self.setAccessibleName("A sketch of the deployment zones")

    def paintEvent(self, event: QPaintEvent) -> None:
        table, inch = QRectF(0, 0, _SIDE, _SIDE), _SIDE / _INCHES
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            fill(painter, table, "page")
            painter.setPen(QPen(theme.colour("line"), 1, Qt.PenStyle.DotLine))
            for at in (feet * 12 * inch for feet in range(1, _INCHES // 12)):
                painter.drawLine(QPointF(at, 0), QPointF(at, _SIDE))
                painter.drawLine(QPointF(0, at), QPointF(_SIDE, at))
            for zone, gang, colour in self._zones:
                ink, reach = theme.gang_colour(colour), zone.inches * inch
                if zone.around == "centre":
                    painter.setPen(QPen(ink, 2))
                    ink.setAlpha(50)
                    painter.setBrush(ink)
                    painter.drawEllipse(table.center(), reach, reach)
                    box = QRectF(_SIDE / 2 - reach + 8, _SIDE / 2 - 20, 2 * reach - 16, 20)
                else:
                    width = max(reach, 6)
                    painter.setPen(QPen(ink, width))
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawRect(table.adjusted(width / 2, width / 2, -width / 2, -width / 2))
                    box = QRectF(20, width + 6, _SIDE - 40, 20)
                how = f'within {zone.inches}"' if zone.inches else "touching any edge"
                write(painter, box, gang, theme.font(14, True), "text", CENTRE)
                write(painter, box.translated(0, 18), how, theme.font(13), "muted", CENTRE)
            write(
                painter,
                QRectF(0, _SIDE, _SIDE, 22),
                "Drawn at 4' by 4'",
                theme.font(13),
                "muted",
                CENTRE,
            )
