"""Somebody who clicks and types at random, and stays in one campaign."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QMenu,
    QTabBar,
)

from tests.support.player import LEFT_BUTTON

_KEYS = [
    *["Return"] * 14,
    *["R", "E", "Down", "Space", "O"] * 3,
    *"1234560APGWFSNLCMBQ",
    *("Tab", "Up", "Left", "Right", "Esc", "Backspace", "Ctrl+Z", "Ctrl+Y", "Ctrl+N", "Ctrl+E"),
]
_WORDS = ("", "0", "-3", "7", "99999", "D6", "las", "<b>Bold</b> & %s", "=1+1", "Wide " * 9)
_FIELDS = QLineEdit, QAbstractSpinBox


def _anywhere(random, widget):
    box = widget.visibleRegion().boundingRect()
    return QPoint(random.randint(box.left(), box.right()), random.randint(box.top(), box.bottom()))


def _press(keys):
    combination = QKeySequence(keys)[0]
    if target := QApplication.focusWidget():
        QTest.keyClick(target, combination.key(), combination.keyboardModifiers())


def _use_pop_up(random, pop_up):
    entries = pop_up.actions() if isinstance(pop_up, QMenu) else []
    if entries := [each for each in entries if each.isEnabled() and not each.isSeparator()]:
        pop_up.setActiveAction(random.choice(entries))
        QTest.keyClick(pop_up, Qt.Key.Key_Return)
    else:
        pop_up.close()


def _use(random, widget):
    if isinstance(widget, _FIELDS):
        widget.setFocus()
        widget.selectAll()
        QTest.keyClicks(widget, random.choice(_WORDS))
    elif isinstance(widget, QComboBox):
        QTest.keyClick(widget, random.choice((Qt.Key.Key_Down, Qt.Key.Key_End, Qt.Key.Key_Up)))
    elif isinstance(widget, QAbstractItemView):
        QTest.mouseClick(widget.viewport(), LEFT_BUTTON, pos=_anywhere(random, widget.viewport()))
    else:
        QTest.mouseClick(widget, LEFT_BUTTON, pos=_anywhere(random, widget))


def step(player, random):
    kinds = QAbstractButton, QAbstractItemView, QComboBox, QTabBar, *_FIELDS
    if pop_up := QApplication.activePopupWidget():
        _use_pop_up(random, pop_up)
    elif isinstance(player.front, QFileDialog) or (
        player.front is not player.window and random.random() < 0.06
    ):
        player.front.reject()
    elif random.random() < 0.5:
        _press(random.choice(_KEYS))
    elif usable := [
        each
        for each in player.visible(kinds)
        if each.isEnabled()
        and not isinstance(each, QHeaderView)
        and not getattr(each, "viewport", lambda each=each: each)().visibleRegion().isEmpty()
    ]:
        _use(random, random.choice(usable))
    player.settle()


def put_everything_down(player):
    while (pop_up := QApplication.activePopupWidget()) or player.front is not player.window:
        pop_up.close() if pop_up else player.front.reject()
        player.settle()
