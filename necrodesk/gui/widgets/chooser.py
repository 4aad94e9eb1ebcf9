"""Picking one thing from a searchable list."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import Button, Panel, add
from necrodesk.gui.widgets.dialogs import Dialog
from necrodesk.gui.widgets.fields import Labelled, reason_field
from necrodesk.gui.widgets.row_list import RowList, Search
from necrodesk.sheets.rows import ListRow, matching


class Chooser(Dialog):
    def __init__(
        self,
        parent: QWidget,
        hub: Hub | None,
        title: str,
        rows: Sequence[ListRow],
        pick: Callable[["Chooser"], object],
        with_reason: bool = False,
        typed_row: str = "",
        about: str = "",
    ) -> None:
        """`pick` returns something true once it has worked.

        `typed_row` is the note on a last row, which offers whatever was typed as a name.
        """
        super().__init__(parent, title)
        self._rows = rows
        self._pick = pick
        self._typed_row = typed_row
        self._list = RowList(title)
        self._reason = reason_field()
        self._search = Search("Search", self._list)
        self._search.textChanged.connect(self._filter)
        for signal in (
            self._search.returnPressed,
            self._reason.returnPressed,
            self._list.enter_pressed,
        ):
            signal.connect(self._confirm)
        self._list.doubleClicked.connect(self._confirm)
        if hub:
            self.show_failures(hub)
        self.add_title(about)
        add(
            self.body,
            self._search,
            (Panel(self._list), 1),
            Labelled(self._reason) if with_reason else None,
        )
        self._filter()
        self.fit(720, min(660, 300 + 30 * len(rows)))
        self.finish_with(Button("Confirm", self._confirm, "primary", "Enter"), close="Cancel")
        self._search.setFocus()

    def start_at(self, row_id: str) -> None:
        self._list.select(row_id, or_first=True)

    @property
    def chosen(self) -> str:
        return self._list.current_id.strip()

    @property
    def typed(self) -> str:
        return self._search.text()

    @property
    def reason(self) -> str:
        return self._reason.text()

    def _filter(self) -> None:
        rows = matching(self._rows, self.typed)
        if self._typed_row and self.typed.strip():
            rows.append(ListRow(" ", self.typed, self._typed_row))
        self._list.set_rows(rows)
        self._list.select(next((each.id for each in rows if not each.dim), ""), or_first=True)

    def _confirm(self) -> None:
        if self.isVisible() and self._list.current_id and self._pick(self):
            self.accept()
