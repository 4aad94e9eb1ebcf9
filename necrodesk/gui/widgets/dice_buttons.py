"""Buttons that enter one dice with one click, and the button with which the app rolls."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from necrodesk.dice.expression import FACES
from necrodesk.gui import theme
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets import painting
from necrodesk.gui.widgets.basics import CENTRE, RIGHT, STRETCH, Action, Button, holding, row
from necrodesk.gui.widgets.dice_entry import DiceEntry
from necrodesk.gui.widgets.dice_symbols import draw_symbol
from necrodesk.gui.widgets.fields import grid
from necrodesk.sheets.dice_keys import DiceSide

_HIGH = 30
_MOST_IN_A_COLUMN = 4


def rolling_button(hub: Hub, words: str, action: Action, kind: str = "", key: str = "") -> Button:
    """One that makes the app roll or draw. With our own dice, Enter never presses it."""
    if hub.own_dice:
        button = Button(words, action, key="" if key == "Enter" else key)
        button.setAutoDefault(False)
    else:
        button = Button(words, action, kind, key)
    # A click may be refused, and then Enter must still answer the question that is waiting.
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button


class _DiceButton(Button):
    """It leaves the keyboard in the dice's boxes, where each of these buttons has a key."""

    def __init__(self, words: str, action: Action, key: str = "") -> None:
        super().__init__(words, action, key=key)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAutoDefault(False)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def draw_backing(self, painter: QPainter) -> QRectF:
        box = QRectF(self.rect())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painting.fill(painter, box, "selected" if self.isDown() else "raised", 5)
        edge = theme.colour("muted" if self.underMouse() else "line")
        painting.outline(painter, box, QPen(edge, 1), 5)
        return box


class FaceButton(_DiceButton):
    def __init__(self, face: int, action: Action) -> None:
        super().__init__(str(face), action)
        self.setAccessibleName(f"Face {face}")

    def sizeHint(self) -> QSize:
        return QSize(theme.roomier(_HIGH + 2), theme.roomier(_HIGH - 4))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            box = self.draw_backing(painter)
            painting.write(painter, box, self.text(), theme.font(15, True), "text", CENTRE)


class SymbolButton(_DiceButton):
    def __init__(self, side: DiceSide, action: Action) -> None:
        super().__init__(side.name, action, side.key)
        self._side = side
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.show_key(plain=False)

    def show_key(self, plain: bool) -> None:
        """With a plain D6, it shows the faces that stand for its symbol."""
        faces = self._side.faces
        span = str(faces[0]) if len(faces) == 1 else f"{faces[0]}–{faces[-1]}"
        self.key = span if plain else self._side.key
        self.setAccessibleDescription(f"Key {self.key}")
        self.setToolTip(f"{span} on a plain D6")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.roomier(90), theme.roomier(_HIGH))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            box = self.draw_backing(painter).adjusted(3, 2, -8, -2)
            picture = QRectF(box.left(), box.top(), box.height(), box.height())
            draw_symbol(painter, picture, self._side.symbol, self._side.key)
            taken = painting.write(painter, box, self.key, theme.font(13, True), "muted", RIGHT)
            words = box.adjusted(picture.width() + 7, 0, -taken - 4, 0)
            painting.write(painter, words, self._side.name, theme.font(14), "text")


def face_buttons(entry: DiceEntry) -> QWidget:
    buttons = (FaceButton(face, partial(entry.add_face, face)) for face in FACES)
    return holding(row(*buttons, STRETCH, gap=3))


def symbol_buttons(entry: DiceEntry, sides: Sequence[DiceSide]) -> QWidget:
    buttons = [SymbolButton(side, partial(entry.add_side, side)) for side in sides]
    across = 1 if len(buttons) <= _MOST_IN_A_COLUMN else 2
    lines = (buttons[first : first + across] for first in range(0, len(buttons), across))
    return holding(grid(*lines, gap=2))
