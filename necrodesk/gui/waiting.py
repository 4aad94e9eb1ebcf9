"""A progress bar for work that takes long, and a window that keeps painting meanwhile."""

import time

from PySide6.QtCore import QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QApplication, QProgressBar, QWidget

from necrodesk.gui import theme
from necrodesk.gui.widgets.basics import Label, Panel

_PATIENCE, _BETWEEN_PAINTS = 0.3, 0.05  # seconds


class _Notice(Panel):
    def __init__(self, over: QWidget) -> None:
        self.words, self.bar = Label("", "strong"), QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress")
        super().__init__(self.words, self.bar, kind="note", margin=14)
        self.setParent(over)
        self.resize(theme.px(380), self.sizeHint().height())
        self.move(over.rect().center() - self.rect().center())
        self.show()


class Waiting(QObject):
    """The work stays on this thread. Clicks and keys wait for it, so nothing can cut across it."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._notice: _Notice | None = None
        self._next_paint: float | None = None
        self.is_painting = False
        # This runs only once the work has returned to the event loop.
        self._idle = QTimer(self, singleShot=True, interval=0)
        self._idle.timeout.connect(self._finish)

    def tick(self, doing: str, share: float | None) -> None:
        if self.is_painting or not self._window.isVisible():
            return
        if self._next_paint is None:
            self._next_paint = time.monotonic() + _PATIENCE
            self._idle.start()
        if time.monotonic() >= self._next_paint:
            self._paint(doing, share)
            self._next_paint = time.monotonic() + _BETWEEN_PAINTS

    def _paint(self, doing: str, share: float | None) -> None:
        if self._notice is None:
            self._notice = _Notice(QApplication.activeModalWidget() or self._window)
            self._notice.destroyed.connect(self._forget)  # Its dialog may close first.
        self._notice.words.setText(f"{doing}…")
        self._notice.bar.setMaximum(0 if share is None else 100)
        self._notice.bar.setValue(round(100 * (share or 0)))
        self._idle.stop()
        self.is_painting = True
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        self.is_painting = False
        self._idle.start()

    def _forget(self) -> None:
        self._notice = None

    def _finish(self) -> None:
        if notice := self._notice:
            notice.destroyed.disconnect(self._forget)
            notice.hide()
            notice.deleteLater()
        self._notice = self._next_paint = None
