"""Dragging an item from one list onto a row of another."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent

from necrodesk.gui.widgets.row_list import RowList


class Receivers(RowList):
    """The item that is dropped is whichever `source` has selected."""

    dropped_on = Signal(str)

    def __init__(self, name: str, source: RowList) -> None:
        super().__init__(name)
        self._kinds = source.mimeTypes()
        source.setDragEnabled(True)
        self.setAcceptDrops(True)
        self.viewport().setAcceptDrops(True)

    def _target(self, event: QDropEvent) -> str:
        place = self.indexAt(event.position().toPoint()).row()
        ours = any(map(event.mimeData().hasFormat, self._kinds))
        return self.rows[place].id if ours and place >= 0 and place != self.currentRow() else ""

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(map(event.mimeData().hasFormat, self._kinds)))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setAccepted(bool(self._target(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        if target := self._target(event):
            event.setDropAction(Qt.DropAction.CopyAction)  # After a move, Qt would delete the row.
            event.accept()
            self.dropped_on.emit(target)
