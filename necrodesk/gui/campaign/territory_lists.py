"""Lists of Territories. A row has too little room, so the selected one is described beneath."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from necrodesk.gui import theme
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import Label
from necrodesk.gui.widgets.chooser import Chooser
from necrodesk.gui.widgets.row_list import RowList
from necrodesk.sheets.rows import ListRow


class Description(Label):
    """The whole note of whichever row is selected in a list."""

    def __init__(self, rows: RowList) -> None:
        super().__init__("", "cell", wrap=True)
        self._rows = rows
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        # Room for most, so that the list does not jump as the selection moves.
        self.setMinimumHeight(theme.px(40))
        rows.selected.connect(self.follow)
        self.follow()

    def follow(self) -> None:
        chosen = next((each for each in self._rows.rows if each.id == self._rows.current_id), None)
        self.setText(f"{chosen.title}: {chosen.note}" if chosen else "")


class TerritoryChooser(Chooser):
    def __init__(
        self,
        parent: QWidget,
        hub: Hub,
        title: str,
        rows: Sequence[ListRow],
        pick: Callable[[Chooser], object],
        typed_row: str = "",
    ) -> None:
        super().__init__(parent, hub, title, rows, pick, with_reason=True, typed_row=typed_row)
        description, frame = Description(self._list), self._list.parentWidget()
        if frame and (layout := frame.layout()):
            layout.addWidget(description)
        self._search.textChanged.connect(description.follow)
