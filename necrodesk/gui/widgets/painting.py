"""Drawing list rows, chips, dice and Wounds."""

from collections.abc import Sequence
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from necrodesk.gui import theme
from necrodesk.gui.theme import px
from necrodesk.gui.widgets.basics import CENTRE, LEFT, RIGHT
from necrodesk.gui.widgets.tips import tip
from necrodesk.sheets.rows import Chip, ListRow

_DIE = 28
_BETWEEN_ROLLS = 6
_MOST_PIPS = 6
NO_PEN = Qt.PenStyle.NoPen
NO_BRUSH = Qt.BrushStyle.NoBrush
_ONE_LINE = Qt.TextFlag.TextSingleLine


@lru_cache(maxsize=2000)  # Shaping text is slow, and each repaint has much the same words.
def _width(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(text)


@cache
def _on_one_line(align: int) -> int:
    return align | _ONE_LINE


def write(
    painter: QPainter, box: QRectF, text: str, font: QFont, colour: str, align: int = LEFT
) -> float:
    """Returns the width that it took."""
    width = _width(text, font)
    if width > box.width():
        text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width() + 0.5)
        width = _width(text, font)
    painter.setFont(font)
    painter.setPen(theme.colour(colour))
    painter.drawText(box, _on_one_line(align), text)
    return width


def fill(painter: QPainter, box: QRectF, colour: str, radius: float = 4) -> None:
    painter.setPen(NO_PEN)
    painter.setBrush(theme.colour(colour))
    painter.drawRoundedRect(box, radius, radius)


def outline(painter: QPainter, box: QRectF, pen: QPen, radius: float = 4) -> None:
    inset = pen.widthF() / 2
    painter.setPen(pen)
    painter.setBrush(NO_BRUSH)
    painter.drawRoundedRect(box.adjusted(inset, inset, -inset, -inset), radius, radius)


def draw_die(painter: QPainter, box: QRectF, face: int | None, waiting: bool = False) -> None:
    if face is not None:
        fill(painter, box, "die", 5)
        font = theme.exact_font(int(box.height() * 0.6), True)
        write(painter, box, str(face), font, "panel", CENTRE)
    elif waiting:
        outline(painter, box, QPen(theme.colour("accent"), 2), 5)
        write(painter, box, "_", theme.font(16, True), "accent_text", CENTRE)
    else:
        outline(painter, box, QPen(theme.colour("muted"), 1, Qt.PenStyle.DashLine), 5)


def _pip(painter: QPainter, centre: QPointF, radius: float, colour: str, solid: bool) -> None:
    painter.setPen(QPen(theme.colour(colour), 1.2))
    painter.setBrush(theme.colour(colour) if solid else NO_BRUSH)
    painter.drawEllipse(centre, radius, radius)


def _chip_width(chip: Chip) -> float:
    return _width(chip.text, theme.font(13)) + 16


def _draw_chips(painter: QPainter, box: QRectF, chips: Sequence[Chip]) -> None:
    """From the right. The last matter most, so when room is short the first become "+2"."""
    shown = list(chips)
    hidden = 0
    room = box.width()
    while len(shown) > 1 and sum(_chip_width(chip) + 4 for chip in shown) > room:
        del shown[0]
        hidden += 1
        room = box.width() - px(34)
    if hidden:
        shown.insert(0, Chip(f"+{hidden}"))
    right = box.right()
    tall = min(px(19), box.height() - 3)
    for chip in reversed(shown):
        width = min(_chip_width(chip), right - box.left())
        place = QRectF(right - width, box.center().y() - tall / 2, width, tall)
        fill(painter, place, f"{chip.tone}_chip", tall / 2)
        write(painter, place.adjusted(4, 0, -4, 0), chip.text, theme.font(13), chip.tone, CENTRE)
        right -= width + 4


def _draw_left_marks(painter: QPainter, box: QRectF, row: ListRow) -> None:
    middle = box.center().y()
    if row.colour is not None:
        painter.setPen(NO_PEN)
        painter.setBrush(theme.gang_colour(row.colour))
        painter.drawRoundedRect(
            QRectF(box.left() - 8, box.top() + 2, 3, box.height() - 4), 1.5, 1.5
        )
        box.setLeft(box.left() + 4)
    if row.ticked is not None:
        tick = QRectF(box.left(), middle - px(8), px(16), px(16))
        if row.ticked:
            fill(painter, tick, "accent", 3)
            write(painter, tick, "✓", theme.font(13, True), "on_accent", CENTRE)
        else:
            outline(painter, tick, QPen(theme.colour("faint"), 1.2), 3)
        box.setLeft(box.left() + px(16) + 6)
    if row.number is not None:
        tall = min(px(20), box.height() - 3)
        badge = QRectF(box.left() - 2, middle - tall / 2, px(22), tall)
        if row.ready:
            fill(painter, badge, "accent", 5)
        ink = "on_accent" if row.ready else "muted"
        write(painter, badge, str(row.number), theme.font(13, bool(row.ready)), ink, CENTRE)
        box.setLeft(box.left() + px(22) + 5)
    if row.lead:
        write(painter, box, row.lead, theme.font(13), "faint" if row.dim else "muted")
        box.setLeft(box.left() + max(px(54), _width(row.lead, theme.font(13)) + 6))


def _draw_right_marks(painter: QPainter, box: QRectF, row: ListRow, size: int) -> None:
    if row.wounds:
        left, full = row.wounds
        step = theme.roomier(12)
        if full > _MOST_PIPS:
            write(painter, box, f"{left}/{full}", theme.font(13, True), "bad", RIGHT)
        for count in range(full if full <= _MOST_PIPS else 0):
            centre = QPointF(box.right() - 5 - step * (full - 1 - count), box.center().y())
            _pip(painter, centre, step * 0.36, "faint" if row.dim else "bad", count < left)
        box.setRight(box.right() - step * min(max(full, 2), _MOST_PIPS) - 6)
    if row.value:
        taken = write(
            painter, box, row.value, theme.font(size), "faint" if row.dim else "text", RIGHT
        )
        box.setRight(box.right() - max(taken, px(26)) - 10)


def draw_row(painter: QPainter, area: QRectF, row: ListRow, style: str = "") -> None:
    """`style` is "compact", "two-line" or nothing."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    box = area.adjusted(8, 0, -8, 0)
    size = 14 if style == "compact" else 15
    title = theme.font(size, style != "compact")
    note = theme.font(13)
    _draw_left_marks(painter, box, row)
    _draw_right_marks(painter, box, row, size)
    if row.chips:
        # A numbered fighter is known by the start of the name, so the conditions come first.
        share = 0.55 if row.number is None else 0.33
        for_title = min(_width(row.title, title), box.width() * share) + 8
        room = min(sum(_chip_width(chip) + 4 for chip in row.chips), box.width() - for_title)
        _draw_chips(painter, box.adjusted(box.width() - room, 0, 0, 0), row.chips)
        box.setRight(box.right() - room - 2)
    ink, note_ink = ("faint", "faint") if row.dim else ("text", "muted")
    if style == "two-line":
        write(painter, box.translated(0, -px(9) if row.note else 0), row.title, title, ink)
        write(painter, box.translated(0, px(10)), row.note, note, note_ink)
        return
    box.setLeft(box.left() + write(painter, box, row.title, title, ink) + 7)
    if box.width() >= min(_width(row.note, note), px(56)):  # A stub would say nothing.
        write(painter, box.translated(0, 1), row.note, note, note_ink)


def cuts_note(row: ListRow, style: str, width: int) -> bool:
    """Near enough, since it only guesses at the marks."""
    beside = 0 if style == "two-line" else _width(row.title, theme.font(15, True)) + px(30)
    return beside + _width(row.note, theme.font(13)) > width - 16


class RowLabel(QWidget):
    """One list row outside a list."""

    def __init__(self, row: ListRow, width: int) -> None:
        super().__init__()
        self._row = row
        self.setFixedSize(width, px(_DIE))
        self.setAccessibleName(row.spoken)
        self.setToolTip(tip(row.spoken))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_row(painter, QRectF(self.rect()), self._row)


Rolls = Sequence[Sequence[int | None]]


class DiceStrip(QWidget):
    """Dice that were rolled, a group for each roll. None is one still to roll."""

    def __init__(self, rolls: Rolls, width: int) -> None:
        super().__init__()
        self._rolls = rolls
        self.setFixedSize(width, px(_DIE))
        said = "; ".join(" ".join(str(face or "?") for face in faces) for faces in rolls)
        self.setAccessibleName(f"Dice: {said or 'none'}")
        self.setToolTip(tip(said))

    @staticmethod
    def width_for(rolls: Rolls) -> int:
        """With less, the dice shrink."""
        return sum(px(_DIE) * len(faces) + _BETWEEN_ROLLS for faces in rolls)

    def _step(self) -> int:
        count = sum(map(len, self._rolls))
        gaps = _BETWEEN_ROLLS * len(self._rolls)
        return max(px(18), min(self.height(), (self.width() - gaps) // max(count, 1)))

    def roll_at(self, x: float) -> int | None:
        """The place of the roll whose dice are that far from the left."""
        right = 0
        for place, faces in enumerate(self._rolls):
            right += self._step() * len(faces) + _BETWEEN_ROLLS
            if x < right:
                return place
        return None

    def paintEvent(self, event: QPaintEvent) -> None:
        step = self._step()
        left, top = 0, (self.height() - step) / 2 + 1
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for faces in self._rolls:
                for face in faces:
                    if left + step > self.width():
                        return  # The tool tip and the History have the rest.
                    draw_die(painter, QRectF(left, top, step - 2, step - 2), face)
                    left += step
                left += _BETWEEN_ROLLS


class Tokens(QWidget):
    """A counter, as a row of discs."""

    def __init__(self, count: int) -> None:
        super().__init__()
        self._count = count
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(17 * self._count, 18)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place in range(self._count):
                _pip(painter, QPointF(17 * place + 8, 9), 6.8, "warp", True)
