"""The lines of a list of steps or tasks."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from necrodesk.gui import theme
from necrodesk.gui.widgets.basics import ENTER_KEYS, Align, Label, Panel, Part, column, row


def marked_line(mark: str, title: Label, detail: str = "") -> Part:
    """A tick, a dot or a number, then the title with its detail below."""
    lead = Label(mark, title.property("kind") or "")
    lead.setFixedWidth(theme.px(14))
    lead.setAlignment(Align.AlignTop)
    below = Label(detail, "small", wrap=True) if detail else None
    return row(lead, (column(title, below, gap=0), 1))


class Pickable(Panel):
    """A row that can be clicked, or reached with Tab and pressed with Enter."""

    picked = Signal()

    def __init__(self, name: str, *parts: Part, kind: str, margin: int, live: bool) -> None:
        super().__init__(*parts, kind=kind, margin=margin)
        self._live = live
        self.setAccessibleName(name)
        if live:
            self.setProperty("pickable", True)
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self.setCursor(Qt.CursorShape.PointingHandCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._live:
            self.picked.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Space):
            self.picked.emit()
        else:
            super().keyPressEvent(event)
