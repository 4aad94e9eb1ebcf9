"""Everything that has happened in the campaign, the newest first."""

from PySide6.QtWidgets import QWidget

from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import Label, Panel, add, row
from necrodesk.gui.widgets.dialogs import LiveDialog
from necrodesk.gui.widgets.fields import text_field
from necrodesk.gui.widgets.row_list import RowList
from necrodesk.sheets.report import history_rows, without_secrets

_SHOWN = 2000


class HistoryDialog(LiveDialog):
    def __init__(self, parent: QWidget, hub: Hub) -> None:
        super().__init__(parent, hub, "History")
        self._search = text_field("Search the History", hint="Search for a name, a roll, a result…")
        self._lines = RowList("History", "compact")
        self._search.textChanged.connect(self.refresh)
        add(
            self.body,
            row(Label("History", "title"), 20, (self._search, 1)),
            (Panel(self._lines), 1),
        )
        self.refresh()
        self.fit(980, 620)
        self.finish_with()

    def refresh(self) -> None:
        desk = self.hub.desk
        lines = desk.history(_SHOWN, containing=self._search.text().strip())
        self._lines.set_rows(
            history_rows(
                without_secrets(lines, desk.books.games.values(), desk.undone_revelations())
            )
        )
        self.say(
            f"The newest {_SHOWN:,} lines. Search to reach older ones."
            if len(lines) == _SHOWN
            else ""
        )
