"""The boxes into which dice are typed."""

from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from necrodesk.dice.expression import FACES
from necrodesk.gui import theme
from necrodesk.gui.widgets.basics import ENTER_KEYS
from necrodesk.gui.widgets.menus import Entries, pop_up
from necrodesk.gui.widgets.painting import draw_die

_BOX = 32
_BETWEEN = 3


class DiceEntry(QWidget):
    typed = Signal(tuple)  # some of the faces
    completed = Signal(tuple)
    roll_wanted = Signal()
    refused = Signal(str)

    def __init__(self, count: int, faces: tuple[int, ...]) -> None:
        super().__init__()
        self._count = count
        self.faces = faces[: count - 1]
        self._side = theme.roomier(_BOX)
        self.setFixedSize((self._side + _BETWEEN) * count, self._side)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Type your dice")
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def add(self, face: int) -> None:
        faces = (*self.faces, face)
        if face not in FACES:
            self.refused.emit(f"A D6 cannot show {face}.")
        elif len(faces) == self._count:
            self.completed.emit(faces)
        else:
            self._hold(faces)

    def _hold(self, faces: tuple[int, ...]) -> None:
        self.faces = faces
        self.typed.emit(faces)
        self.update()

    def _take_back(self) -> None:
        self._hold(self.faces[:-1])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.roll_wanted.emit()
        elif event.key() == Qt.Key.Key_Backspace:
            self._take_back()
        elif event.text().isdecimal():
            self.add(int(event.text()))
        else:
            super().keyPressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        entries: Entries = [(str(face), partial(self.add, face)) for face in FACES]
        if self.faces:
            entries += [None, (f"Take back the {self.faces[-1]}", self._take_back)]
        pop_up(self, entries)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place in range(self._count):
                face = self.faces[place] if place < len(self.faces) else None
                waiting = place == len(self.faces) and self.hasFocus()
                box = QRectF((self._side + _BETWEEN) * place, 0, self._side, self._side)
                draw_die(painter, box, face, waiting)
