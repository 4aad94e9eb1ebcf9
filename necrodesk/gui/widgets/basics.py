"""Labels, buttons, panels and layouts. All text that passes through here is plain text."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QEvent, QObject, QRectF, QSize, Qt
from PySide6.QtGui import (
    QFocusEvent,
    QFontMetrics,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QShortcut,
)
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolTip,
    QVBoxLayout,
    QWidget,
)

from necrodesk.gui import theme
from necrodesk.gui.keys import native
from necrodesk.gui.widgets.tips import tip

Align = Qt.AlignmentFlag
LEFT = Align.AlignLeft | Align.AlignVCenter
RIGHT = Align.AlignRight | Align.AlignVCenter
CENTRE = Align.AlignCenter
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
GAP = 10
_LEAST_SPACE = 4
_WIDEST_MARGIN = 16

Action = Callable[[], object]
STRETCH = "stretch"
Part = QWidget | QLayout | str | int | tuple[QWidget | QLayout, int] | None


def unmarked(text: str) -> str:
    """In a button or a menu, & would mark a mnemonic."""
    return text.replace("&", "&&")


def restyle(widget: QWidget, name: str, value: str) -> None:
    if (widget.property(name) or "") != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


class Label(QLabel):
    def __init__(self, text: str = "", kind: str = "", tone: str = "", wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        # A page can have hundreds of labels, and each property costs an event.
        if kind:
            self.setProperty("kind", kind)
        if tone:
            self.setProperty("tone", tone)
        self.setText(text.upper() if kind == "caption" else text)
        self.setWordWrap(wrap)
        if wrap:
            self.setMinimumWidth(1)  # So that one long word cannot widen the window.


class Name(Label):
    """One line that gives way with an ellipsis."""

    def minimumSizeHint(self) -> QSize:
        return QSize(min(30, self.sizeHint().width()), super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, self.width() + 1
        )
        whole = "" if shown == self.text() else self.text()
        self.setToolTip(tip(f"{whole}\n{self.accessibleDescription()}".strip()))
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, shown)


class _ShowsHelpOnFocus(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, QWidget) and event.type() == QEvent.Type.FocusIn:
            QToolTip.showText(
                watched.mapToGlobal(watched.rect().bottomLeft()), watched.toolTip(), watched
            )
        elif event.type() == QEvent.Type.FocusOut:
            QToolTip.hideText()
        return False


def explained(widget: QWidget, text: str) -> QWidget:
    """Hovering over the widget, or reaching it with Tab, shows the text."""
    if text:
        widget.setToolTip(tip(text))
        widget.setAccessibleDescription(text)
        widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        widget.installEventFilter(_ShowsHelpOnFocus(widget))
    return widget


class Button(QPushButton):
    """`key` is shown beside the words, as a hint."""

    def __init__(
        self, text: str, action: Action | None = None, kind: str = "", key: str = ""
    ) -> None:
        super().__init__()
        self.key = native(key)
        self.repeats = False
        self._pressed_as = ""
        self.reached_by_key = False  # The player has tabbed to it, and has not pressed it since.
        self.set_words(text)
        self.setProperty("kind", kind)
        self.setAutoDefault(True)  # Enter presses it when it has the focus.
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.clicked.connect(self._note_press)
        if action:
            self.clicked.connect(lambda: action())

    def set_words(self, text: str) -> None:
        self.setText(unmarked(text))
        self.setAccessibleName(text)

    def _note_press(self) -> None:
        self.reached_by_key = False

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.reached_by_key = True
        super().focusInEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_as = self.text()
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # The first click may have put this button, or these words, where others were.
        if self.repeats or self._pressed_as == self.text():
            self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Qt would move the focus on, and the next Enter would press something else.
        if self.property("kind") == "primary" and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def _key_width(self) -> int:
        return QFontMetrics(theme.font(12)).horizontalAdvance(self.key) + 7 if self.key else 0

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(self._key_width(), 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.key:
            super().paintEvent(event)
            return
        # Kept out of start-up.
        from PySide6.QtWidgets import QStyle, QStyleOptionButton, QStylePainter

        option = QStyleOptionButton()
        self.initStyleOption(option)
        painter = QStylePainter(self)
        painter.drawControl(QStyle.ControlElement.CE_PushButtonBevel, option)
        primary = self.property("kind") in ("primary", "lit")
        words, key = ("on_accent", "on_accent") if primary else ("text", "muted")
        padding = 9 if self.property("kind") in ("bar", "lit") else 11
        box = QRectF(self.rect()).adjusted(padding, 0, -padding, 0)
        painter.setPen(theme.colour(words if self.isEnabled() else "faint"))
        painter.drawText(box, LEFT, self.accessibleName())
        painter.setFont(theme.font(12))
        painter.setPen(theme.colour(key if self.isEnabled() else "faint"))
        painter.drawText(box.translated(0, 1), RIGHT, self.key)
        painter.end()


def shortcut(owner: QWidget, keys: str | QKeySequence.StandardKey, action: Action) -> None:
    """Live while `owner` is in view."""
    QShortcut(QKeySequence(keys), owner).activated.connect(lambda: action())


def add(layout: QBoxLayout, *parts: Part) -> None:
    """A number is a gap, and a pair gives a part its share of the spare room."""
    for part in parts:
        each, share = part if isinstance(part, tuple) else (part, 0)
        if isinstance(each, QWidget):
            layout.addWidget(each, share)
        elif isinstance(each, QLayout):
            layout.addLayout(each, share)
        elif isinstance(each, int):
            layout.addSpacing(each)
        elif each == STRETCH:
            layout.addStretch(1)


def _tightened(space: int) -> int:
    """Large text takes its room from the gaps and margins. The widest keep figures apart."""
    if _LEAST_SPACE < space <= _WIDEST_MARGIN:
        return _LEAST_SPACE + theme.spacing(space - _LEAST_SPACE)
    return space


def _filled(layout: QBoxLayout, parts: Iterable[Part], gap: int, margin: int) -> QBoxLayout:
    gap = _tightened(gap)
    margin = _tightened(margin)
    layout.setSpacing(gap)
    layout.setContentsMargins(margin, margin, margin, margin)
    add(layout, *parts)
    return layout


def row(*parts: Part, gap: int = 8, margin: int = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, gap, margin)


def column(*parts: Part, gap: int = 6, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margin)


def folded(first: Sequence[Part], second: Sequence[Part], gap: int = 8) -> QBoxLayout:
    """One row, which becomes two when the text is large."""
    if not theme.is_large():
        return row(*first, *second, gap=gap)
    if STRETCH in second:
        first = [*first, STRETCH]
    return column(row(*first, gap=gap), row(*second, gap=gap), gap=4)


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def clear(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        widget = item.widget()
        if widget:
            widget.hide()
            widget.deleteLater()  # Later, since one of its own events may be under way.
        elif inner := item.layout():
            clear(inner)
            inner.deleteLater()


def refill(layout: QBoxLayout, *parts: Part) -> None:
    clear(layout)
    add(layout, *parts)
    # A layout shows new widgets only later, and until then they cannot take the focus.
    _show_all(layout)


def _show_all(layout: QLayout) -> None:
    for item in map(layout.itemAt, range(layout.count())):
        if item and (widget := item.widget()):
            if widget.parentWidget():
                widget.show()
        elif item and (inner := item.layout()):
            _show_all(inner)


class Panel(QFrame):
    subject = ""  # What it is about, if a refresh can change that. See keeping.py.

    def __init__(
        self,
        *parts: Part,
        kind: str = "panel",
        colour: int | None = None,
        margin: int = 12,
        gap: int = 6,
        dense: bool = False,
    ) -> None:
        """A `dense` panel's fields are low, for a page with a line of them for each fighter."""
        super().__init__()
        if dense:
            self.setProperty("dense", True)
        self.setProperty("kind", kind)
        self.colour = colour
        self.body = column(*parts, margin=margin, gap=gap)
        self.setLayout(self.body)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.colour is not None:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setClipRect(0, 0, self.width(), 3)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.gang_colour(self.colour))
                painter.drawRoundedRect(self.rect(), 8, 8)


class Scroll(QScrollArea):
    """A column that scrolls up and down. It scrolls sideways only rather than cut anything off."""

    def __init__(self, *parts: Part, gap: int = 6) -> None:
        super().__init__()
        self.body = column(gap=gap)
        self.setWidget(holding(self.body))
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        # Last, since `setWidget` styles and measures all that it is given. Qt would then style
        # it again for each new parent, and measure it again at its real width.
        add(self.body, *parts)


def figure(caption: str, value: str, help_text: str = "") -> QWidget:
    return holding(
        column(Name(caption, "caption"), explained(Label(value, "title"), help_text), gap=0)
    )


def nothing_here(title: str, text: str, *buttons: Button) -> Panel:
    """What a tab with nothing to show says, with the buttons to change that."""
    lines = Label(title, "title", wrap=True), Label(text, "muted", wrap=True)
    for line in lines:
        line.setAlignment(CENTRE)
    return Panel(STRETCH, *lines, 10, row(STRETCH, *buttons, STRETCH), STRETCH)
