"""The Qt application."""

import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QMessageLogContext, Qt, QtMsgType, Signal, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent, QGuiApplication
from PySide6.QtWidgets import QApplication

from necrodesk.desk import Desk
from necrodesk.gui import theme
from necrodesk.gui.reading_ahead import read_ahead
from necrodesk.gui.window import Window
from necrodesk.starting import building_to_last


class _Application(QApplication):
    file_given = Signal(Path)

    def event(self, event: QEvent) -> bool:
        """macOS passes a file that was double-clicked as an event, even to a running app."""
        if not isinstance(event, QFileOpenEvent):
            return super().event(event)
        # It also repeats the command's own arguments, which have been dealt with.
        if event.file() and event.file() not in sys.orig_argv:
            self.file_given.emit(Path(event.file()))
        return True


def start_without_display() -> None:
    # On Windows the offscreen platform knows none of the system's fonts, and the usual one
    # needs no display.
    platform = "windows" if sys.platform == "win32" else "offscreen"
    if QGuiApplication.instance() is None:
        QGuiApplication(["necrodesk", "-platform", platform])
    theme.load_fonts()


def show_error(words: str) -> None:
    from PySide6.QtWidgets import QMessageBox  # Kept out of start-up.

    if QApplication.instance() is None:
        QApplication(["necrodesk"])
    box = QMessageBox(QMessageBox.Icon.Critical, "Necrodesk", words)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setWindowIcon(theme.app_icon())
    box.exec()


def _start(advice: str) -> _Application:
    def leave_plainly(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            print(advice, file=sys.stderr, flush=True)
            os._exit(1)  # Qt aborts as soon as this returns.

    qInstallMessageHandler(leave_plainly)
    app = _Application(["necrodesk", *theme.STYLE_ARGUMENTS])
    qInstallMessageHandler(None)
    return app


def run(desk: Desk | None, files: Sequence[Path], if_no_display: str) -> None:
    app = _start(if_no_display)
    app.setApplicationName("Necrodesk")
    app.setWindowIcon(theme.app_icon())
    with building_to_last():
        window = Window(desk, files)
    app.file_given.connect(window.take_from_desktop)
    sys.excepthook = lambda kind, error, trace: window.show_fault(error)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Everything is saved, so Ctrl+C may just end it.
    if window.workspace:
        window.workspace.first_painted.connect(lambda: read_ahead(window.hub.desk.look()))
    window.show()
    app.exec()
