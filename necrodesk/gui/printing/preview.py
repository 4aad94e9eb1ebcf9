"""The pages on screen, as wide as there is room for. Only those in view are painted."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from necrodesk.gui import theme
from necrodesk.gui.printing.pages import Page
from necrodesk.gui.printing.painter import paint
from necrodesk.words import counted

_GAP = 12


class Preview(QAbstractScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.pages: Sequence[Page] = ()
        self._saving_ink = False
        self._excuse = ""
        self.setAccessibleName("Preview")
        self.setFrameShape(self.Shape.NoFrame)
        # Always on, or the bar's own width would change whether it is needed.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(40)

    def show_pages(self, pages: Sequence[Page], saving_ink: bool, excuse: str = "") -> None:
        """`excuse` says why there are none."""
        self.pages = pages
        self._saving_ink = saving_ink
        self._excuse = excuse
        self.setAccessibleDescription(excuse or counted(len(pages), "page"))
        self._fit_scroll_bar()
        self.viewport().update()

    def _placed(self) -> Iterator[tuple[Page, QRectF]]:
        room = self.viewport().width()
        top = float(_GAP)
        for page in self.pages:
            width = (room - 2 * _GAP) * (1 if page.landscape else 0.9)
            height = width * page.box.height / page.box.width
            yield page, QRectF((room - width) / 2, top, width, height)
            top += height + _GAP

    def _fit_scroll_bar(self) -> None:
        bottom = max((box.bottom() for _, box in self._placed()), default=0) + _GAP
        self.verticalScrollBar().setPageStep(self.viewport().height())
        self.verticalScrollBar().setMaximum(max(0, round(bottom) - self.viewport().height()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_scroll_bar()

    def paintEvent(self, event: QPaintEvent) -> None:
        view = QRectF(self.viewport().rect())
        with QPainter(self.viewport()) as painter:
            painter.fillRect(view, theme.colour("bar"))
            painter.setPen(theme.colour("muted"))
            painter.drawText(
                view, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self._excuse
            )
            for page, box in self._placed():
                box.translate(0, -self.verticalScrollBar().value())
                if box.intersects(view):
                    painter.fillRect(box, Qt.GlobalColor.white)
                    painter.save()
                    painter.translate(box.topLeft())
                    paint(painter, page.box, box.width() / page.box.width, self._saving_ink)
                    painter.restore()
