"""What dialogs share. None of them blocks: each opens over the window and calls back."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QMargins, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDialog, QLineEdit, QPushButton, QWidget

from necrodesk.desk import Change
from necrodesk.gui import theme
from necrodesk.gui.hub import Hub, explain
from necrodesk.gui.widgets.basics import (
    Button,
    Label,
    Name,
    Part,
    add,
    column,
    restyle,
    row,
    shortcut,
)
from necrodesk.gui.widgets.fitting import Snug, snug_row
from necrodesk.gui.widgets.keeping import keeping_entries
from necrodesk.gui.widgets.room import Room

_LEAST_WIDTH = 520
_WINDOW_LEFT_IN_VIEW = QMargins(0, 0, 30, 30)


class Dialog(QDialog):
    """Never larger than the screen. A `body` that needs more scrolls, and the buttons stay put."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.body = column(gap=10)
        self._room = Room(self.body)
        self._frame = column((self._room, 1), margin=14, gap=10)
        self.setLayout(self._frame)
        self.message = Label("", "small", wrap=True)
        self._wanted: QSize | None = None

    def add_title(self, about: str = "") -> None:
        add(self.body, row(Name(self.windowTitle(), "title"), (Name(about, "muted"), 1), gap=12))

    def fit(self, width: int, height: int) -> None:
        """The size that it wants at the usual size of text."""
        self._wanted = QSize(theme.px(width), theme.px(height))

    def _largest(self) -> QSize:
        """The window's size, unless the player has made the window smaller than the screen."""
        window = self.parentWidget()
        assert window is not None
        screen = theme.SMALLEST_SCREEN.boundedTo(window.screen().availableSize())
        return window.size().expandedTo(screen)

    def _take_first_size(self) -> None:
        self.ensurePolished()
        wanted = self._wanted
        if wanted is None:
            # Left to itself, Qt would stop at two thirds of the screen, and hide the rest.
            whole = self.sizeHint()
            body = self._room.sizeHint()
            width = max(whole.width(), theme.px(_LEAST_WIDTH))
            margins = self._frame.contentsMargins()
            body_height = self._room.best_height(width - margins.left() - margins.right())
            wanted = QSize(width, whole.height() - body.height() + body_height)
        self.resize(wanted.boundedTo(self._largest().shrunkBy(_WINDOW_LEFT_IN_VIEW)))

    def _make_room(self) -> None:
        """Grows as far as it may, so that the body need not scroll."""
        self._frame.activate()
        lacks = (self._room.least_size() - self._room.size()).expandedTo(QSize(0, 0))
        if not lacks.isNull():
            self.resize((self.size() + lacks).boundedTo(self._largest()).expandedTo(self.size()))

    def finish_with(self, *buttons: Part, close: str = "Close", aside: Part = None) -> None:
        """Adds the bottom line, and opens the dialog."""
        closing = Button(close, self.reject)
        add(self._frame, snug_row(aside, (Snug(self.message, most=72), 1), closing, *buttons))
        for button in self.findChildren(QPushButton):
            # Otherwise Enter in any field would also press whichever button came first.
            button.setAutoDefault(False)
        closing.setDefault(not buttons and not self.findChildren(QLineEdit))
        self._take_first_size()
        self._make_room()
        self._room.needs_changed.connect(self._make_room)
        self.open()

    def submit_with(self, words: str, submit: Callable[[], object], aside: Part = None) -> None:
        """`submit` returns something true once it has worked."""
        button = Button(words, lambda: self.accept() if submit() else None, "primary")
        self.finish_with(button, close="Cancel", aside=aside)
        button.setDefault(True)

    def show_failures(self, hub: Hub) -> None:
        """The window shows them too, and need not go on doing so once the player has given up."""
        hub.failed.connect(self.complain)
        self.rejected.connect(lambda: hub.failure_seen.emit(self.message.text()))

    def attempt(self, action: Callable[[], object]) -> bool:
        """For work that does not go through the hub. If it fails, the dialog says why."""
        try:
            action()
        except Exception as error:
            self.complain(explain(error))
            return False
        return True

    def press_default(self) -> None:
        """For a list, which keeps Enter to itself."""
        next(each for each in self.findChildren(QPushButton) if each.isDefault()).click()

    def say(self, text: str, tone: str = "") -> None:
        self.message.setText(text)
        restyle(self.message, "tone", tone)

    def complain(self, text: str) -> None:
        self.say(text, "bad")


class ActionDialog(Dialog):
    """Gathers one action. If the desk refuses it, the reason is shown and nothing typed is lost."""

    def __init__(self, parent: QWidget, hub: Hub, title: str, about: str = "") -> None:
        super().__init__(parent, title)
        self.hub = hub
        self.show_failures(hub)
        self.add_title(about)


class LiveDialog(Dialog):
    """Stays open over several actions, and follows them. Undo works from inside it."""

    def __init__(self, parent: QWidget, hub: Hub, title: str) -> None:
        super().__init__(parent, title)
        self.hub = hub
        hub.changed.connect(self._changed)
        self.show_failures(hub)
        self.finished.connect(self._stop_following)
        shortcut(self, QKeySequence.StandardKey.Undo, lambda: hub.attempt(hub.desk.undo))

    def share_undo(self, *fields: QWidget) -> None:
        """Otherwise a text field with the keyboard would keep Ctrl+Z for its own text."""
        for field in fields:
            field.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            return event.matches(QKeySequence.StandardKey.Undo)
        return super().eventFilter(watched, event)

    def _stop_following(self) -> None:
        self.hub.changed.disconnect(self._changed)
        self.hub.failed.disconnect(self.complain)

    def _changed(self, change: Change) -> None:
        self.say(change.message)
        with keeping_entries(self):
            self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError
