"""What dialogs share. None of them blocks: each opens over the window and calls back."""

from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QBuffer, QByteArray, QEvent, QMargins, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit, QPushButton, QWidget

from necrodesk.desk import Change
from necrodesk.gui import theme
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import (
    STRETCH,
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

W = TypeVar("W", bound=QWidget)


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.body = column(margin=14, gap=10)
        self.setLayout(self.body)
        self.message = Label("", "small", wrap=True)

    def fit(self, width: int, height: int) -> None:
        """The size that it wants at the usual size of text. It never outgrows the window."""
        window = self.parentWidget()
        assert window is not None
        room = window.size().shrunkBy(QMargins(0, 0, 30, 50))
        self.resize(QSize(theme.px(width), theme.px(height)).boundedTo(room))

    def finish_with(self, *buttons: Part, close: str = "Close", aside: Part = None) -> None:
        """Adds the bottom line, and opens the dialog."""
        closing = Button(close, self.reject)
        add(self.body, row(aside, (self.message, 1), closing, *buttons))
        for button in self.findChildren(QPushButton):
            # Otherwise Enter in any field would also press whichever button came first.
            button.setAutoDefault(False)
        closing.setDefault(not buttons and not self.findChildren(QLineEdit))
        self.open()

    def submit_with(self, words: str, submit: Callable[[], object], aside: Part = None) -> None:
        """`submit` returns something true once it has worked."""
        button = Button(words, lambda: self.accept() if submit() else None, "primary")
        self.finish_with(button, close="Cancel", aside=aside)
        button.setDefault(True)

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
        hub.failed.connect(self.complain)
        add(self.body, row(Name(title, "title"), (Name(about, "muted"), 1)))


class LiveDialog(Dialog):
    """Stays open over several actions, and follows them. Undo works from inside it."""

    def __init__(self, parent: QWidget, hub: Hub, title: str) -> None:
        super().__init__(parent, title)
        self.hub = hub
        hub.changed.connect(self._changed)
        hub.failed.connect(self.complain)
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
        self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError


class Form(Dialog):
    """A Qt Designer form from the ui folder."""

    def __init__(self, parent: QWidget, name: str) -> None:
        from PySide6.QtUiTools import QUiLoader  # Kept out of start-up.

        source = QBuffer()
        source.setData(QByteArray((files("necrodesk.ui") / f"{name}.ui").read_bytes()))
        loader = QUiLoader()
        loader.clearPluginPaths()
        self._form = loader.load(source)
        super().__init__(parent, self._form.windowTitle())
        add(self.body, Label(self.windowTitle(), "title"), self._form, STRETCH)
        self.setMinimumWidth(480)

    def field(self, kind: type[W], name: str) -> W:
        found = self._form.findChild(kind, name)
        assert found is not None, name
        return found


def _file_dialog(parent: QWidget, title: str, start: Path, kinds: str) -> QFileDialog:
    dialog = QFileDialog(parent.window(), title, str(start), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return dialog


def ask_for_files(
    parent: QWidget, title: str, start: Path, kinds: str, then: Callable[[list[Path]], object]
) -> None:
    dialog = _file_dialog(parent, title, start, f"{kinds};;All files (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    dialog.accepted.connect(lambda: then([Path(name) for name in dialog.selectedFiles()]))
    dialog.open()


def ask_where_to_save(
    parent: QWidget, title: str, start: Path, then: Callable[[Path], object]
) -> None:
    kind = start.suffix.lstrip(".")
    dialog = _file_dialog(parent, title, start, f"{kind.upper()} (*.{kind})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(kind)
    dialog.accepted.connect(lambda: then(Path(dialog.selectedFiles()[0])))
    dialog.open()
