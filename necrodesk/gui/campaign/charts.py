"""The calendar as a strip, and figures over time as lines."""

from math import ceil

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from necrodesk.gui import theme
from necrodesk.gui.widgets import painting
from necrodesk.gui.widgets.basics import CENTRE, LEFT, RIGHT
from necrodesk.sheets.campaign import Series, round_scale

_MOST_DOTS = 60


def _line_height() -> float:
    return QFontMetricsF(theme.font(13)).height()


class CalendarStrip(QWidget):
    """A box for each cycle, with the names of the phases beneath."""

    def __init__(self, phases: list[str], present: int) -> None:
        super().__init__()
        self._phases, self._present = phases, present
        self.setAccessibleName("Calendar")
        self.setAccessibleDescription(", ".join(f"{n} {p}" for n, p in enumerate(phases, 1)))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(100, ceil(_line_height() * 2.6))

    def paintEvent(self, event: QPaintEvent) -> None:
        line, phases = _line_height(), self._phases
        width = self.width() / len(phases)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, name in enumerate(phases):
                box = QRectF(place * width, 0, width - 3, line * 1.4)
                past, now = place + 1 < self._present, place + 1 == self._present
                painting.fill(painter, box, "accent" if now else "plain_chip" if past else "stripe")
                words = f"{place + 1} ✓" if past else str(place + 1)
                ink = "on_accent" if now else "text" if past else "muted"
                painting.write(painter, box, words, theme.font(13, now), ink, CENTRE)
                if not place or phases[place - 1] != name:
                    span = next((n for n, p in enumerate(phases[place:]) if p != name), len(phases))
                    under = QRectF(box.left(), box.bottom() + 2, width * span, line)
                    fits = QFontMetricsF(theme.font(12)).horizontalAdvance(name) < under.width()
                    font = theme.font(12) if fits else theme.exact_font(13)
                    painting.write(painter, under, name, font, "muted")


class LineChart(QWidget):
    """Each line ends at its gang's name, so that colour is not the only key."""

    def __init__(self, name: str, dates: list[str], series: list[Series]) -> None:
        super().__init__()
        self._dates, self._series = dates, sorted(series, key=lambda each: -each.points[-1][1])
        self.setAccessibleName(name)
        spoken = (f"{s.name} from {s.points[0][1]:,} to {s.points[-1][1]:,}" for s in self._series)
        self.setAccessibleDescription("; ".join(spoken))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def minimumSizeHint(self) -> QSize:
        return QSize(100, ceil(_line_height() * max(5, len(self._series))))

    def paintEvent(self, event: QPaintEvent) -> None:
        font, line = theme.font(13), _line_height()
        ticks = round_scale([value for each in self._series for _, value in each.points])
        measure = QFontMetricsF(font).horizontalAdvance
        left = max(measure(f"{tick:,}") for tick in ticks) + 8
        names = min(self.width() / 4, max(measure(each.name) for each in self._series) + line * 1.5)
        plot = QRectF(self.rect()).adjusted(left, line / 2, -names, -line * 1.5)

        def at(place: int, value: int) -> QPointF:
            across, up = (
                place / max(1, len(self._dates) - 1),
                (value - ticks[0]) / (ticks[-1] - ticks[0]),
            )
            return QPointF(plot.left() + across * plot.width(), plot.bottom() - up * plot.height())

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for tick in ticks:
                y = at(0, tick).y()
                painter.setPen(QPen(theme.colour("line"), 1))
                painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
                box = QRectF(0, y - line / 2, left - 6, line)
                painting.write(painter, box, f"{tick:,}", font, "muted", RIGHT)
            under = QRectF(plot.left(), plot.bottom() + line / 3, plot.width(), line)
            painting.write(painter, under, self._dates[0], font, "muted", LEFT)
            painting.write(painter, under, self._dates[-1], font, "muted", RIGHT)
            floor = 0.0
            for place, each in enumerate(self._series):
                points, colour = (
                    [at(*point) for point in each.points],
                    theme.gang_colour(each.colour),
                )
                painter.setPen(QPen(colour, 2))
                painter.setBrush(colour)
                painter.drawPolyline(points)
                for point in points if len(self._dates) <= _MOST_DOTS else points[-1:]:
                    painter.drawEllipse(point, 2, 2)
                room = self.height() - line * (len(self._series) - place)
                top = max(floor, min(points[-1].y() - line / 2, room))
                floor, box = top + line, QRectF(plot.right() + line * 1.2, top, names - line, line)
                painter.setPen(QPen(colour, 1))
                painter.drawLine(points[-1], QPointF(box.left() - 3, box.center().y()))
                painting.write(painter, box, each.name, font, "text")
