"""One gang's crew in the tracker."""

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent

from necrodesk.desk import At
from necrodesk.gui import theme
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import (
    STRETCH,
    Button,
    Label,
    Name,
    Panel,
    add,
    column,
    row,
)
from necrodesk.gui.widgets.hand import HandDialog
from necrodesk.gui.widgets.row_list import RowList, height_of
from necrodesk.model.game import BYSTANDERS
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.rows import Chip, ListRow
from necrodesk.sheets.tracker import crew_sheet

_IN_VIEW = 10  # fighters
# At the usual size of text, a row needs this much for its number, name, condition and Wounds.
_LEAST_ROW = QSize(215, 17)


class CrewList(RowList):
    """Shows ten fighters at once. Its rows close up, and then their text gives up some size."""

    stepped = Signal(str)  # to this row, with the Up or the Down key

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.current_id:
            self.stepped.emit(self.current_id)

    def text_size(self) -> int:
        """It is the same for a small crew, so that the gangs look alike."""
        across = self.width() / _LEAST_ROW.width()
        down = self.height() // _IN_VIEW / _LEAST_ROW.height()
        return max(theme.TEXT_SIZES[0], min(int(100 * min(across, down)), theme.text_size()))

    def fitted_row_height(self) -> int:
        height = self.height() // _IN_VIEW
        if len(self.rows) > _IN_VIEW:  # A few more may fit too, if their text need not shrink.
            height = min(height, max(self.height() // len(self.rows), theme.px(20)))
        return max(_LEAST_ROW.height(), min(height, height_of("")))

    def minimumSizeHint(self) -> QSize:
        return QSize(80, 2 * _LEAST_ROW.height())


class CrewPanel(Panel):
    def __init__(self, hub: Hub, at: At, play: Play, gang_id: str, crews: int) -> None:
        super().__init__(margin=5 if crews > 2 else 7, gap=1)
        self._hub = hub
        self._at = at
        self.gang_id = gang_id
        self._rows: list[ListRow] = []
        self._name = Name("", "heading")
        self._state = Name("", "small", "accent")
        self._role = Name("", "small")
        self._tally = Name("", "small")
        self._footer = Label("", "small", "accent", wrap=True)
        self._tactics = Button("", self._show_tactics, "quiet")
        self._intrigues = None
        if play.game.has(gang_id) and play.game.side(gang_id).intrigues:
            self._intrigues = Button("Intrigues", self._show_intrigues, "quiet")
            self._intrigues.setAccessibleName(f"Intrigues of {play.game.side(gang_id).name}")
        self.models = CrewList(f"Crew of {crew_sheet(play, gang_id).name}")
        self.setProperty("crews", "few" if crews <= 3 else "many")
        if crews > 2:  # Side by side, each has only short lines.
            top = row(4, (self._name, 1), self._tactics, gap=0)
            standing = row(4, (self._state, 1), self._tally, 4, gap=0)
            bottom = column(standing, row(4, (self._footer, 1), self._intrigues, gap=0), gap=0)
        else:
            top = row(8, (self._name, 1), self._state, self._intrigues, self._tactics, gap=7)
            bottom = row(8, self._role, (self._footer, 100), STRETCH, self._tally, 8)
        add(self.body, top, (self.models, 1), bottom)

    def show_crew(self, play: Play) -> None:
        sheet = crew_sheet(play, self.gang_id)
        self.colour = sheet.colour
        self._name.setText(sheet.name)
        self._role.setText(sheet.role)
        if self._role.parentWidget():  # Narrow panels have no room for it.
            self._role.setVisible(bool(sheet.role))
        self._state.setText(sheet.state)
        self._tally.setText(sheet.tally)
        self._footer.setText(sheet.footer)
        self._footer.setVisible(bool(sheet.footer))
        self._tactics.setVisible(self.gang_id != BYSTANDERS and bool(play.pack.catalogue.tactics))
        if self.gang_id != BYSTANDERS:
            held = sum(not card.played for card in play.game.side(self.gang_id).tactics)
            self._tactics.set_words(f"Tactics {held}")
            self._tactics.setAccessibleName(f"Tactics of {sheet.name}")
        self._rows = sheet.rows
        self.models.set_rows(sheet.rows)

    def mark(self, marks: dict[str, Chip]) -> None:
        """Says who attacks and who is a target, until the crew is next shown."""
        rows = []
        for each in self._rows:
            chips = (marks[each.id], *each.chips) if each.id in marks else each.chips
            rows.append(replace(each, chips=chips))
        self.models.set_rows(rows)

    def _show_tactics(self) -> None:
        HandDialog(self, self._hub, self._at, self.gang_id)

    def _show_intrigues(self) -> None:
        from necrodesk.gui.widgets.intrigues import IntriguesDialog  # Few campaigns have any.

        IntriguesDialog(self, self._hub, self._at, self.gang_id)
