"""Marks into ink. The preview, the PDF and the printer all come here, and ignore the theme."""

from typing import assert_never

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF

from necrodesk.gui import theme
from necrodesk.gui.printing import typeset
from necrodesk.gui.printing.marks import (
    Area,
    Arrow,
    Bar,
    Box,
    Ink,
    Line,
    Mark,
    Outline,
    Picture,
    Shade,
    Text,
)

_COLOUR: dict[Ink, str] = {
    "black": "#000000",
    "muted": "#4a4a4a",
    "rule": "#9a9a9a",
    "good": "#17602c",
    "bad": "#a31f14",
}
_SAVING: dict[Ink, str] = _COLOUR | {"good": "#000000", "bad": "#000000"}
_SHADE = "#ededed"
_NO_GANG = "#444444"


class _Inker:
    def __init__(self, painter: QPainter, saving: bool) -> None:
        self.painter = painter
        self.saving = saving
        self.pens = {
            ink: QPen(
                QColor(colour), 1.2 if ink in ("rule", "muted") else 2, c=Qt.PenCapStyle.FlatCap
            )
            for ink, colour in (_SAVING if saving else _COLOUR).items()
        }

    def draw(self, mark: Mark, left: float, top: float) -> None:
        painter = self.painter
        x = left + mark.x
        if isinstance(mark, Text):
            painter.setPen(self.pens[mark.style.ink])
            painter.setFont(typeset.font(mark.style.size, mark.style.bold))
            painter.drawText(QPointF(x, top + mark.baseline), mark.text)
            return
        y = top + mark.y
        match mark:
            case Box():
                self._box(mark, x, y)
            case Line():
                painter.setPen(self.pens[mark.ink])
                painter.drawLine(QLineF(x, y, x + mark.across, y + mark.down))
            case Outline():
                painter.setPen(self.pens[mark.ink])
                painter.drawRoundedRect(
                    QRectF(x, y, mark.width, mark.height), mark.radius, mark.radius
                )
            case Shade():
                if not self.saving:
                    painter.fillRect(QRectF(x, y, mark.width, mark.height), QColor(_SHADE))
            case Bar() if self.saving:
                self.draw(Line(0, mark.height / 2, mark.width, ink="black"), x, y)
            case Bar():
                colour = QColor(_NO_GANG) if mark.colour is None else theme.gang_colour(mark.colour)
                painter.fillRect(QRectF(x, y, mark.width, mark.height), colour)
            case Arrow():
                self._arrow(x, y, mark.up)
            case Area():
                self._area(mark, x, y)
            case Picture():
                if not self.saving:
                    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                    painter.drawImage(
                        QRectF(x, y, mark.side, mark.side), QImage.fromData(mark.data)
                    )
            case _:
                assert_never(mark)

    def _box(self, box: Box, x: float, y: float) -> None:
        if box.scale == 1:
            for mark in box.marks:
                self.draw(mark, x, y)
            return
        self.painter.save()
        self.painter.translate(x, y)
        self.painter.scale(box.scale, box.scale)
        self._box(box.at(0, 0), 0, 0)
        self.painter.restore()

    def _area(self, area: Area, x: float, y: float) -> None:
        path = QPainterPath()
        for ring in area.rings:
            path.addPolygon(QPolygonF([QPointF(x + across, y + down) for across, down in ring]))
            path.closeSubpath()
        if area.fill == "solid":
            self.painter.fillPath(path, self.pens["black"].color())
        elif area.fill == "tint" and not self.saving:
            self.painter.fillPath(path, QColor(_SHADE))
        self.painter.strokePath(path, self.pens["black" if area.fill else "muted"])

    def _arrow(self, x: float, y: float, up: bool) -> None:
        tip = -4.5 if up else 4.5
        corners = [QPointF(x - 6, y - tip), QPointF(x + 6, y - tip), QPointF(x, y + tip)]
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(self.pens["good" if up else "bad"].color())
        self.painter.drawPolygon(corners)
        self.painter.setBrush(Qt.BrushStyle.NoBrush)


def paint(painter: QPainter, page: Box, scale: float, saving_ink: bool) -> None:
    """`scale` is the device's dots in a tenth of a millimetre."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    _Inker(painter, saving_ink).draw(page.at(0, 0, scale), 0, 0)
