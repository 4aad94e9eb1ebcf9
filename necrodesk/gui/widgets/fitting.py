"""Text that takes the room it needs, whatever the names in it and the size of the type."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from necrodesk.gui import theme
from necrodesk.gui.widgets.basics import Label, Part, Scroll

_LONGEST_TITLE = 20


def whole_title(name: str) -> Label:
    """For the one place where a name must be read in full. A long one is set smaller, and wraps."""
    return Label(name, "title" if len(name) <= _LONGEST_TITLE else "heading", wrap=True)


class Snug(Scroll):
    """As tall as what it holds, up to `most`. Beyond that it scrolls."""

    def __init__(self, *parts: Part, most: int, gap: int = 4) -> None:
        super().__init__(*parts, gap=gap)
        self._most = theme.px(most)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)

    def sizeHint(self) -> QSize:
        return QSize(100, min(self._most, max(0, self.body.totalHeightForWidth(self.width()))))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, min(self.sizeHint().height(), theme.px(18)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Left to itself, Qt can keep a bar that is no longer needed, over the end of the text.
        fits, bar = self.body.totalHeightForWidth(self.width()) <= self.height(), Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(bar.ScrollBarAlwaysOff if fits else bar.ScrollBarAlwaysOn)
        super().resizeEvent(event)
        self.updateGeometry()
