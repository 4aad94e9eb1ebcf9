"""What is wrong with the screen in front: names, contrast, raw ids, and what does not fit."""

import re
from collections import Counter

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QTabBar,
)

from necrodesk.gui.theme import SMALLEST_SCREEN
from necrodesk.gui.widgets.basics import Name
from necrodesk.gui.widgets.room import Room

AA = 4.5
_FEW_ENTRIES = 8  # A drop-down list of no more than this never scrolls.
_CONTROLS = (
    *(QAbstractButton, QAbstractItemView, QAbstractSpinBox),
    *(QComboBox, QLineEdit, QPlainTextEdit, QTabBar),
)
_RAW_ID = re.compile(r"\b(?=\d*[a-f])[0-9a-f]{12,}\b|\b[a-z]+_[a-z_]+\b")


def contrast(one, other):
    """As WCAG 2 defines it."""

    def luminance(colour):
        parts = colour.redF(), colour.greenF(), colour.blueF()
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05

    return max(luminance(one), luminance(other)) / min(luminance(one), luminance(other))


def unnamed(player):
    def is_a_part(widget):
        owners = QAbstractSpinBox, QComboBox, QTabBar, QAbstractItemView
        return isinstance(widget, QHeaderView) or isinstance(widget.parentWidget(), owners)

    def is_control(widget):
        takes_keys = widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        return isinstance(widget, _CONTROLS) or (takes_keys and not isinstance(widget, QLabel))

    return [
        f"a {type(each).__name__} has no name"
        for each in player.visible()
        if is_control(each) and not is_a_part(each) and not each.accessibleName()
    ]


def hard_to_read(player):
    """Each label's and button's ink, against what was really painted behind it."""
    picture, found = player.front.grab().toImage(), []
    for widget in player.visible((QLabel, QPushButton)):
        box = widget.visibleRegion().boundingRect()
        if not widget.text().strip() or not widget.isEnabled() or min(box.size().toTuple()) < 12:
            continue
        box.translate(widget.mapTo(player.front, QPoint()))
        rim = [(x, y) for x in range(box.left(), box.right(), 3) for y in (2, box.height() - 3)]
        behind = Counter(picture.pixel(x, box.top() + y) for x, y in rim).most_common(1)[0][0]
        ratio = contrast(widget.palette().color(widget.foregroundRole()), QColor(behind))
        found += [f"“{widget.text()}” has a contrast of {ratio:.1f}"] * (ratio < AA)
    return found


def raw_ids(player):
    texts = [widget.text() for widget in player.visible((QLabel, QAbstractButton))]
    for view in player.visible(QAbstractItemView):
        rows = range(min(view.model().rowCount(), 40))
        texts += (str(view.model().index(row, 0).data()) for row in rows)
    return [f"“{text}” shows an id" for text in texts if "/" not in text and _RAW_ID.search(text)]


def _beyond_the_screen(widget, size):
    if size.boundedTo(SMALLEST_SCREEN) == size:
        return []
    name = f"{type(widget).__name__} {widget.windowTitle()}"
    return [f"{name} needs {size.width()} by {size.height()}"]


def _is_cut_off(label):
    """A Name ends in an ellipsis, and has a tool tip. Any other label must have all its room."""
    if not label.text() or isinstance(label, Name):
        return False
    if label.wordWrap():
        return label.height() < label.heightForWidth(label.width()) - 4
    return label.width() < label.sizeHint().width() - 4


def overflowing(player):
    """A page that has to scroll as a whole counts too, since each is designed to fit."""
    player.settle()  # A scroll bar that has just come narrows its list only a moment later.
    front = player.front
    found = _beyond_the_screen(front, front.minimumSizeHint().expandedTo(front.size()))
    if pop_up := QApplication.activePopupWidget():
        found += _beyond_the_screen(pop_up, pop_up.size())
    for room in player.visible(Room):
        if (over := room.widget().height() - room.height()) > 0:
            name = player.tab if front is player.window and front.desk else front.windowTitle()
            found.append(f"{name} is {over} too tall")
    for button in player.visible(QPushButton):
        if button.width() < button.sizeHint().width() - 12:
            found.append(f"“{button.text()}” is cut short")
    for label in player.visible(QLabel):
        if _is_cut_off(label):
            found.append(f"“{label.text()}” is cut off")
    for area in player.visible(QScrollArea):
        if (over := area.widget().width() - area.viewport().width()) > 2:
            said = next((each.text() for each in area.findChildren(QLabel) if each.text()), "")
            found.append(f"the list that starts “{said}” is {over} too wide")
    return found


def _list_faults(box):
    view, name = box.view(), f"the list of “{box.accessibleName()}”"
    found = _beyond_the_screen(view.window(), view.window().size())
    shown = view.viewport().visibleRegion().boundingRect()
    entries = [view.visualRect(box.model().index(n, 0)) for n in range(box.count())]
    hidden = [each for each in entries if each.top() < 0 or each.bottom() > shown.bottom()]
    in_view = len(entries) - len(hidden)
    if hidden and not (view.verticalScrollBar().isVisible() and in_view >= _FEW_ENTRIES):
        found.append(f"{name} hides {len(hidden)} of its {len(entries)} entries")
    if shown.width() < view.sizeHintForColumn(0) < SMALLEST_SCREEN.width() - 20:
        found.append(f"{name} cuts its entries short")
    return found


def hidden_entries(player):
    """Opens each drop-down list. Only a long one may scroll, and its bar must then show."""
    found = []
    for box in player.visible(QComboBox):
        if box.count() and box.isEnabled() and not box.visibleRegion().isEmpty():
            box.showPopup()
            QApplication.processEvents()
            found += _list_faults(box)
            box.hidePopup()
    player.settle()
    return found


def faults(player):
    checks = unnamed, hard_to_read, raw_ids, overflowing, hidden_entries
    return [fault for check in checks for fault in check(player)]
