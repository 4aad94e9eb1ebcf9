"""What is wrong with the screen in front: names, contrast, raw ids, and what does not fit."""

import re
from collections import Counter

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QTabBar,
)

AA = 4.5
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


def overflowing(player):
    front = player.front
    found = [
        f"{type(front).__name__} {front.windowTitle()} needs {need.width()} by {need.height()}"
        for need in [front.minimumSizeHint().expandedTo(front.minimumSize())]
        if need.width() > 1366 or need.height() > 768
    ]
    for button in player.visible(QPushButton):
        if button.width() < button.sizeHint().width() - 12:
            found.append(f"“{button.text()}” is cut short")
    for area in player.visible(QScrollArea):
        if (over := area.widget().width() - area.viewport().width()) > 2:
            said = next((each.text() for each in area.findChildren(QLabel) if each.text()), "")
            found.append(f"the list that starts “{said}” is {over} too wide")
    return found


def faults(player):
    return [*unnamed(player), *hard_to_read(player), *raw_ids(player), *overflowing(player)]
