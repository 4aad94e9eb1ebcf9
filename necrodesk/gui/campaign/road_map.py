"""The map of the roads, and who holds them."""

from math import dist

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QWidget

from necrodesk.gui import theme
from necrodesk.gui.campaign.listing import list_or_note
from necrodesk.gui.widgets.basics import CENTRE, LEFT, RIGHT, Label, Part
from necrodesk.gui.widgets.fitting import Snug
from necrodesk.gui.widgets.painting import NO_BRUSH, NO_PEN, fill, write
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.map_shapes import BADGE_RADIUS, TEXT_SIZE, Road, RoadMap, Words
from necrodesk.sheets.road_map import road_map
from necrodesk.words import dotted

_ROOM = 200  # for any line of words
_LEFT_OF = {"start": 0, "middle": _ROOM / 2, "end": _ROOM}
_ALIGNED = {"start": LEFT, "middle": CENTRE, "end": RIGHT}
_REACH = 45  # within which the pointer is on a road


def _write(painter: QPainter, words: Words, colour: str, bold: bool = False) -> None:
    box = QRectF(words.x - _LEFT_OF[words.anchor], words.y - TEXT_SIZE, _ROOM, TEXT_SIZE * 2)
    font = theme.exact_font(TEXT_SIZE, bold)
    write(painter, box, words.text, font, colour, _ALIGNED[words.anchor])


def _ink(road: Road) -> QColor:
    return theme.colour("faint") if road.colour is None else theme.gang_colour(road.colour)


def _draw_road(painter: QPainter, road: Road) -> None:
    pen = QPen(_ink(road), 6 if road.letter else 2)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    painter.setPen(pen)
    for dash in road.dashes:
        painter.drawLine(QLineF(*dash))
    centre = QPointF(road.x, road.y)
    if road.letter:
        painter.setPen(NO_PEN)
        painter.setBrush(_ink(road))
        painter.drawEllipse(centre, BADGE_RADIUS, BADGE_RADIUS)
        _write(painter, Words(road.letter, road.x, road.y), "on_accent", bold=True)
    if road.at_stake:
        painter.setPen(QPen(theme.colour("text"), 2))
        painter.setBrush(NO_BRUSH)
        painter.drawEllipse(centre, BADGE_RADIUS + 3, BADGE_RADIUS + 3)
    for line in road.name:
        _write(painter, line, "text" if road.letter else "muted")


class MapView(QWidget):
    pointed_at = Signal(str)  # what there is to say of the road under the pointer, or the legend

    def __init__(self, drawing: RoadMap) -> None:
        super().__init__()
        self._drawing = drawing
        self.setMinimumSize(400, 200)
        self.setMouseTracking(True)
        self.setAccessibleName("Map of the roads")
        self.setAccessibleDescription("\n".join(each.about for each in drawing.roads))

    def to_screen(self) -> QTransform:
        width, height = self._drawing.width, self._drawing.height
        scale = min(self.width() / width, self.height() / height)
        left, top = (self.width() - width * scale) / 2, (self.height() - height * scale) / 2
        return QTransform.fromTranslate(left, top).scale(scale, scale)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = self.to_screen().inverted()[0].map(event.position())

        def away(road: Road) -> float:
            return dist((road.x, road.y), (at.x(), at.y()))

        nearest = min(self._drawing.roads, key=away)
        self.pointed_at.emit(nearest.about if away(nearest) < _REACH else self._drawing.legend)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self.to_screen())
            for road in self._drawing.roads:
                _draw_road(painter, road)
            for place in self._drawing.junctions:
                fill(painter, QRectF(place.x - 5, place.y - 5, 10, 10), "muted", 5)
            for town in self._drawing.towns:
                fill(painter, QRectF(town.left, town.top, town.width, town.height), "plain_chip", 6)
                for line in town.name:
                    _write(painter, line, "text", bold=True)


def map_page(play: Play) -> list[Part]:
    drawing = road_map(play)
    if drawing is None:
        return [list_or_note("Map", [], "The roads are laid as the first cycle begins.")]
    view, caption = MapView(drawing), Label(drawing.legend, "small", wrap=True)
    view.pointed_at.connect(caption.setText)
    key = []
    for gang in drawing.key:
        routes = " ".join(gang.routes) or "No Trade Route"
        line = dotted(f"{gang.letter}: {gang.name}", gang.note, routes)
        key.append(Label(line, "cell", wrap=True))
    return [(view, 1), caption, Snug(*key, most=80)]
