"""A progress bar for work that takes long, and a window that keeps painting meanwhile."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import shiboken6
from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QProgressBar, QWidget

from necrodesk.gui import theme
from necrodesk.gui.widgets.basics import Label, Panel

_PATIENCE = 0.3  # seconds
_BETWEEN_PAINTS = 0.05


class _Notice(Panel):
    def __init__(self, over: QWidget) -> None:
        self.words = Label("", "strong")
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress")
        super().__init__(self.words, self.bar, kind="note", margin=14)
        if over.isVisible():
            self.setParent(over)
            middle = over.rect().center()
        else:
            self.setParent(over, Qt.WindowType.SplashScreen)
            middle = over.screen().availableGeometry().center()
        self.resize(theme.px(380), self.sizeHint().height())
        self.move(middle - self.rect().center())
        self.show()


class Waiting(QObject):
    """The work stays on this thread. Clicks and keys wait for it, so nothing can cut across it."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._notice: _Notice | None = None
        self._next_paint: float | None = None
        self._doomed: list[QObject] = []
        self._is_starting = False
        self.is_painting = False
        # This runs only once the work has returned to the event loop.
        self._idle = QTimer(self, singleShot=True, interval=0)
        self._idle.timeout.connect(self._finish)

    @contextmanager
    def before_the_window_shows(self) -> Iterator[None]:
        """The bar then stands alone. Bringing a large old file up to date can take a minute."""
        self._is_starting = True
        try:
            yield
        finally:
            self._is_starting = False
            self._finish()

    def tick(self, doing: str, share: float | None) -> None:
        if self.is_painting or not (self._is_starting or self._window.isVisible()):
            return
        if self._next_paint is None:
            self._next_paint = time.monotonic() + _PATIENCE
            self._idle.start()
        if time.monotonic() >= self._next_paint:
            self._paint(doing, share)
            self._next_paint = time.monotonic() + _BETWEEN_PAINTS

    def _paint(self, doing: str, share: float | None) -> None:
        if self._notice is None or not shiboken6.isValid(self._notice):
            self._notice = _Notice(QApplication.activeModalWidget() or self._window)
        self._notice.words.setText(f"{doing}…")
        self._notice.bar.setMaximum(0 if share is None else 100)
        self._notice.bar.setValue(round(100 * (share or 0)))
        self._idle.stop()
        app = QApplication.instance()
        assert app is not None
        self.is_painting = True
        app.installEventFilter(self)
        app.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        app.removeEventFilter(self)
        self.is_painting = False
        self._idle.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Qt would delete the dialog or menu that began the work, while it is still running.
        if event.type() == QEvent.Type.DeferredDelete:
            self._doomed.append(watched)
            return True
        return False

    def _finish(self) -> None:
        doomed = [*self._doomed, *filter(None, [self._notice])]
        self._doomed = []
        self._notice = None
        self._next_paint = None
        for each in doomed:
            if shiboken6.isValid(each):  # It may have gone with its parent.
                shiboken6.delete(each)
