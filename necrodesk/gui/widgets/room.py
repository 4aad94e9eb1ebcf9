"""The frame round every tab and dialog, which keeps its contents from outgrowing the screen."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QScrollArea

from necrodesk.gui.widgets.basics import holding


def _bar_policy(shown: bool) -> Qt.ScrollBarPolicy:
    return Qt.ScrollBarPolicy.ScrollBarAlwaysOn if shown else Qt.ScrollBarPolicy.ScrollBarAlwaysOff


class Room(QScrollArea):
    """Asks the window for no space, and gives its contents all the space that it gets.

    Pages are designed to fit `theme.SMALLEST_SCREEN`. If one cannot, or the window is smaller
    still, the page scrolls. Qt's `widgetResizable` will not serve: with wrapped text it scrolls
    as soon as a page has less than it would like, though its lists could give way.
    """

    needs_changed = Signal()

    def __init__(self, contents: QLayout) -> None:
        super().__init__()
        self._contents = contents
        self._page = holding(contents)
        # Otherwise the layout would resize the page by itself, with no thought for wrapped text.
        contents.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(self._page)

    def least_size(self) -> QSize:
        return self._contents.totalMinimumSize()

    def best_height(self, width: int) -> int:
        if self._contents.hasHeightForWidth():
            return self._contents.totalHeightForWidth(width)
        return self.sizeHint().height()

    def sizeHint(self) -> QSize:
        return self._contents.totalSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 60)

    def _place_page(self) -> None:
        space = self.size()
        least = self.least_size()
        bar = self.verticalScrollBar().sizeHint().width()
        too_wide = least.width() > space.width()
        too_tall = least.height() > space.height() - (bar if too_wide else 0)
        too_wide = least.width() > space.width() - (bar if too_tall else 0)
        # Left to itself, Qt can keep two bars that only each other make necessary.
        self.setHorizontalScrollBarPolicy(_bar_policy(too_wide))
        self.setVerticalScrollBarPolicy(_bar_policy(too_tall))
        space -= QSize(bar if too_tall else 0, bar if too_wide else 0)
        self._page.resize(space.expandedTo(least))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_page()
        super().resizeEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A scroll area already filters the events of the widget that it holds."""
        if event.type() == QEvent.Type.LayoutRequest and watched is self.widget():
            self.needs_changed.emit()
            self._place_page()
        return super().eventFilter(watched, event)
