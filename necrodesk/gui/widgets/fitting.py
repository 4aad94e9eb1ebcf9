"""Text that takes the room it needs, whatever the names in it and the size of the type."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy

from necrodesk.gui import theme
from necrodesk.gui.widgets.basics import Align, Label, Part, Scroll, row

_LONGEST_TITLE = 20


def whole_title(name: str) -> Label:
    """For the one place where a name must be read in full. A long one is set smaller, and wraps."""
    return Label(name, "title" if len(name) <= _LONGEST_TITLE else "heading", wrap=True)


class Snug(Scroll):
    """As tall as what it holds, up to `most`. Beyond that it scrolls."""

    def __init__(self, *parts: Part, most: int, gap: int = 4) -> None:
        super().__init__(*parts, gap=gap)
        self._most = most
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)

    def _text_height(self) -> int:
        wrapped = self.body.totalHeightForWidth(self.width())  # An empty label gives none.
        return max(wrapped, self.body.totalMinimumSize().height())

    def sizeHint(self) -> QSize:
        return QSize(100, min(theme.px(self._most), self._text_height()))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, min(self.sizeHint().height(), theme.px(18)))

    def _follow_text(self) -> None:
        # Left to itself, Qt can keep a bar that is no longer needed, over the end of the text.
        fits = self._text_height() <= self.height()
        bar = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(bar.ScrollBarAlwaysOff if fits else bar.ScrollBarAlwaysOn)
        self.updateGeometry()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._follow_text()
        super().resizeEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A scroll area already filters the events of the widget that it holds."""
        if event.type() == QEvent.Type.LayoutRequest and watched is self.widget():
            self._follow_text()
        return super().eventFilter(watched, event)


def snug_row(*parts: Part) -> QBoxLayout:
    """A row with a `Snug` in it. A plain row would be no taller than its buttons."""
    line = row(*parts)
    for place in range(line.count()):
        item = line.itemAt(place)
        if item and not isinstance(item.widget(), Snug):
            item.setAlignment(Align.AlignVCenter)
    return line
