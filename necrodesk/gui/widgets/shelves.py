"""Lists that share a column by how much each matters. One that is given too little scrolls."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from necrodesk.gui import theme
from necrodesk.gui.widgets.basics import Name, Part, Scroll, column

_GAP = 6
_LINE = 19


class Shelf(QWidget):
    changed = Signal()

    def __init__(self, *parts: Part, lines: int, caption: str = "", gap: int = 2) -> None:
        """Its first `lines` come before the rest of any other shelf."""
        super().__init__()
        self.lines: int | None = lines  # None claims room for all that it holds.
        self.squeezed_by = 0  # the height that something in it has given up, in order to fit
        self.caption = Name(caption, "caption")
        self.scroll_area = Scroll(*parts, gap=gap)
        self.scroll_area.setMinimumHeight(1)
        self.scroll_area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.body = self.scroll_area.body
        self.setLayout(column(self.caption, (self.scroll_area, 1), gap=0))
        self.caption.setVisible(bool(caption))
        if held := self.scroll_area.widget():
            held.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.changed.emit()
        elif event.type() == QEvent.Type.Resize:
            self.end_on_a_whole_line()
        return False

    def _whole_lines(self, room: int) -> int:
        """How much of this height can be shown without cutting through a line or a button."""
        held = self.scroll_area.widget()
        if held is None or held.height() <= room:
            return room
        end = room
        for part in (*held.findChildren(QLabel), *held.findChildren(QAbstractButton)):
            top = part.mapTo(held, QPoint()).y()
            if part.isVisibleTo(held) and top < room < top + part.height():
                line = part.fontMetrics().lineSpacing()
                shown = (room - top) // line * line if isinstance(part, QLabel) else 0
                end = min(end, top + shown)
        return end or room

    def end_on_a_whole_line(self) -> None:
        """A shelf that holds a prompt keeps all its room, since the prompt is fitted to that."""
        room = self.scroll_area.contentsRect().height()
        spare = 0 if self.lines is None else room - self._whole_lines(room)
        if spare != self.scroll_area.viewportMargins().bottom():
            self.scroll_area.setViewportMargins(0, 0, 0, spare)

    def with_caption(self, height: int) -> int:
        return height + (self.caption.sizeHint().height() if self.caption.text() else 0)

    def wanted(self, width: int) -> int:
        held = self.body.totalHeightForWidth(width)
        if held < 0:  # Nothing in it wraps.
            held = self.body.totalSizeHint().height()
        held = max(held, self.body.totalMinimumSize().height())
        return self.with_caption(held + self.squeezed_by) if held else 0

    def claimed(self, wanted: int) -> int:
        if self.lines is None:
            return wanted
        return min(wanted, self.with_caption(self.lines * theme.px(_LINE)))

    def allow(self, is_all_of_it: bool) -> None:
        # Left to itself, Qt can keep a bar that is needed only because it takes up width.
        bar = Qt.ScrollBarPolicy
        policy = bar.ScrollBarAlwaysOff if is_all_of_it else bar.ScrollBarAsNeeded
        self.scroll_area.setVerticalScrollBarPolicy(policy)


class Shelves(QWidget):
    def __init__(self, *shelves: Shelf) -> None:
        super().__init__()
        self._shelves: Sequence[Shelf] = shelves
        self._by_need: Sequence[Shelf] = shelves
        self._cuts: list[int] = []  # where a shelf ends before its last line does
        for shelf in shelves:
            shelf.setParent(self)
            shelf.changed.connect(self.share_out)

    def arrange(self, from_the_top: Sequence[Shelf], by_need: Sequence[Shelf]) -> None:
        """`by_need` is the order in which they are given room."""
        self._shelves = from_the_top
        self._by_need = by_need
        self.share_out()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, theme.px(_LINE))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.share_out()

    def _heights(self, wanted: dict[Shelf, int]) -> dict[Shelf, int]:
        gap = theme.spacing(_GAP)
        left = self.height() + gap
        heights = dict.fromkeys(self._shelves, 0)
        for shelf in self._by_need:
            height = min(shelf.claimed(wanted[shelf]), left - gap)
            # A caption with no line under it would be no use.
            if wanted[shelf] and height >= min(wanted[shelf], shelf.with_caption(theme.px(_LINE))):
                heights[shelf] = height
                left -= height + gap
        for shelf in self._by_need:
            if heights[shelf]:
                more = min(wanted[shelf] - heights[shelf], left)
                heights[shelf] += more
                left -= more
        return heights

    def share_out(self) -> None:
        wanted = {shelf: shelf.wanted(self.width()) for shelf in self._shelves}
        top = 0
        cuts = []
        for shelf, height in self._heights(wanted).items():
            # One with no room is not hidden, since its keys and its focus must go on working.
            shelf.setGeometry(0, top, self.width(), height)
            shelf.allow(height >= wanted[shelf])
            shelf.end_on_a_whole_line()
            if 0 < height < wanted[shelf]:
                cuts.append(top + height)
            if height:
                top += height + theme.spacing(_GAP)
        if cuts != self._cuts:
            self._cuts = cuts
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """A rule marks the end of a shelf that has more to scroll to."""
        with QPainter(self) as painter:
            painter.setPen(theme.colour("faint"))
            for cut in self._cuts:
                painter.drawLine(0, cut, self.width(), cut)
