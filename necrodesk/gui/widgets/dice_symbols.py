"""Our own drawings of the symbols on special dice."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from necrodesk.gui import theme
from necrodesk.model.symbols import Symbol

# Every symbol is drawn on a square of this side, and scaled to its box.
_SIDE = 100

Drawing = Callable[[QPainter, QColor, QColor], None]  # given the ink, and the colour of the dice


def _solid(painter: QPainter, colour: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)


def _stroked(painter: QPainter, colour: QColor, width: int) -> None:
    painter.setPen(QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
    painter.setBrush(Qt.BrushStyle.NoBrush)


def _polygon(painter: QPainter, *corners: tuple[int, int]) -> None:
    painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in corners]))


def _holes(centres: list[tuple[int, int]], painter: QPainter, ink: QColor, _: QColor) -> None:
    """Cracks run out from each, so that they are not taken for a plain dice's pips."""
    for x, y in centres:
        painter.save()
        painter.translate(x, y)
        _solid(painter, ink)
        painter.drawEllipse(QPointF(0, 0), 13, 13)
        for length in (22, 17, 21, 16, 23, 17, 20, 16, 19):
            _polygon(painter, (-4, 11), (0, length), (4, 11))
            painter.rotate(40)
        painter.restore()


def _ammo(painter: QPainter, ink: QColor, dice: QColor) -> None:
    """One hole beside a cartridge."""
    _holes([(30, 50)], painter, ink, dice)
    _solid(painter, ink)
    bullet = QPainterPath(QPointF(60, 40))
    bullet.quadTo(60, 22, 71, 12)
    bullet.quadTo(82, 22, 82, 40)
    painter.drawPath(bullet)
    painter.drawRect(QRectF(60, 44, 22, 33))
    painter.drawRect(QRectF(57, 80, 28, 7))


def _drop(painter: QPainter, ink: QColor, _: QColor) -> None:
    _solid(painter, ink)
    drop = QPainterPath(QPointF(50, 12))
    drop.cubicTo(58, 32, 75, 46, 75, 63)
    drop.cubicTo(75, 95, 25, 95, 25, 63)
    drop.cubicTo(25, 46, 42, 32, 50, 12)
    painter.drawPath(drop)


def _broken_bone(painter: QPainter, ink: QColor, _: QColor) -> None:
    _solid(painter, ink)
    painter.translate(50, 50)
    painter.rotate(-45)
    for _half in range(2):
        _polygon(painter, (-36, -8), (-1, -8), (-9, -2), (-2, 2), (-10, 8), (-36, 8))
        painter.drawEllipse(QPointF(-37, -9), 10, 10)
        painter.drawEllipse(QPointF(-37, 9), 10, 10)
        painter.rotate(180)


def _skull(painter: QPainter, ink: QColor, dice: QColor) -> None:
    _solid(painter, ink)
    painter.drawEllipse(QPointF(50, 43), 33, 30)
    painter.drawRoundedRect(QRectF(32, 60, 36, 27), 5, 5)
    _solid(painter, dice)
    painter.drawEllipse(QPointF(36, 46), 9, 9)
    painter.drawEllipse(QPointF(64, 46), 9, 9)
    _polygon(painter, (50, 55), (45, 66), (55, 66))
    painter.drawRect(QRectF(42, 75, 4, 13))
    painter.drawRect(QRectF(54, 75, 4, 13))


def _arrow(painter: QPainter, ink: QColor, _: QColor) -> None:
    _solid(painter, ink)
    _polygon(painter, (50, 12), (80, 48), (60, 48), (60, 86), (40, 86), (40, 48), (20, 48))


def _sights(painter: QPainter, ink: QColor, _: QColor) -> None:
    _stroked(painter, ink, 7)
    painter.drawEllipse(QPointF(50, 50), 25, 25)
    painter.drawLine(QLineF(50, 14, 50, 86))
    painter.drawLine(QLineF(14, 50, 86, 50))


def _cross(painter: QPainter, ink: QColor, _: QColor) -> None:
    _stroked(painter, ink, 14)
    painter.drawLine(QLineF(27, 27, 73, 73))
    painter.drawLine(QLineF(27, 73, 73, 27))


_DRAWINGS: dict[Symbol, Drawing] = {
    "flesh-wound": _drop,
    "serious-injury": _broken_bone,
    "out-of-action": _skull,
    "ammo": _ammo,
    "one-hole": partial(_holes, [(50, 50)]),
    "two-holes": partial(_holes, [(30, 32), (70, 68)]),
    "three-holes": partial(_holes, [(50, 27), (27, 70), (73, 70)]),
    "arrow": _arrow,
    "hit": _sights,
    "misfire": _cross,
}


def draw_symbol(painter: QPainter, box: QRectF, symbol: Symbol, name: str = "") -> None:
    """One side of a dice, filling a square box. A symbol with no drawing shows `name`."""
    ink = theme.colour("panel")
    dice = theme.colour("die")
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(box.topLeft())
    painter.scale(box.width() / _SIDE, box.height() / _SIDE)
    square = QRectF(0, 0, _SIDE, _SIDE)
    _solid(painter, dice)
    painter.drawRoundedRect(square, 16, 16)
    if symbol in _DRAWINGS:
        _DRAWINGS[symbol](painter, ink, dice)
    else:
        painter.setPen(ink)
        painter.setFont(theme.exact_font(66, bold=True))
        painter.drawText(square, Qt.AlignmentFlag.AlignCenter, name)
    painter.restore()
