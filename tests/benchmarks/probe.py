"""Runs the app as its command does, or a bare window, and reports from inside.

It prints one line at the first paint and one when the window is free to take input. Then it
carries out the errands that it reads. It imports no more than the bare window needs.
"""

import os
import sys

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow


class Watcher(QObject):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window = window
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, self._painted)  # By then its children are painted too.
        return False

    def _painted(self) -> None:
        print("painted", flush=True)
        QTimer.singleShot(0, self._serve)  # Behind whatever the app put off until it was painted.

    def _serve(self) -> None:
        waiting = getattr(self._window, "_waiting", None)
        if waiting and waiting.is_painting:  # Under a progress bar, a player's input waits too.
            QTimer.singleShot(5, self._serve)
            return
        try:
            QApplication.processEvents()
            print("usable", flush=True)
            from errands import Errands

            errands = Errands(self._window)
            for line in sys.stdin:
                print(getattr(errands, line.strip())(), flush=True)
        except BaseException as error:
            sys.__excepthook__(type(error), error, error.__traceback__)
        os._exit(1)


def watched_loop(*_: object, loop=QApplication.exec) -> int:
    (window,) = (each for each in QApplication.topLevelWidgets() if each.isVisible())
    Watcher(window)
    return loop()


QApplication.exec = watched_loop
if sys.argv[1:] == ["bare"]:
    app = QApplication([])
    bare = QMainWindow()
    bare.resize(1366, 768)
    bare.show()
    app.exec()
else:
    from necrodesk.__main__ import main

    main()
