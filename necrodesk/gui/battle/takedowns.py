"""Amending who did what, in any round."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from necrodesk.desk import At
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import GAP, Button, Label, Panel, add, row
from necrodesk.gui.widgets.dialogs import LiveDialog
from necrodesk.gui.widgets.row_list import RowList
from necrodesk.rules.common.battle import commands, deeds
from necrodesk.rules.engine.asking import NOBODY
from necrodesk.sheets import tracker
from necrodesk.sheets.rows import ListRow


class TakedownsDialog(LiveDialog):
    def __init__(self, parent: QWidget, hub: Hub, at: At) -> None:
        super().__init__(parent, hub, "Takedowns")
        self._at = at
        self._deeds = RowList("Takedowns", "two-line")
        self._doers = RowList("Who did it")
        self._strike = Button("Strike it out", self._strike_out)
        self._deeds.selected.connect(self.refresh)
        for signal in (self._doers.clicked_row, self._doers.spaced):
            signal.connect(self._amend)
        left = Panel(Label("Takedowns", "caption"), self._deeds)
        right = Panel(Label("Who did it", "caption"), self._doers)
        self.add_title()
        add(self.body, (row((left, 3), (right, 2), gap=GAP), 1))
        self.fit(900, 500)
        self.refresh()
        self.finish_with(aside=self._strike)
        self.say("XP and tie-breaks follow from this list.")

    def _amend(self, by: str) -> None:
        self.hub.do(
            self._at, commands.amend_deed, self._deeds.current_id, "" if by == NOBODY else by
        )

    def _strike_out(self) -> None:
        self.hub.do(self._at, commands.strike_deed, self._deeds.current_id)

    def refresh(self) -> None:
        play = self.hub.desk.look(self._at)
        self._deeds.replace_rows(tracker.takedowns(play))
        deed = next((each for each in play.game.deeds if each.id == self._deeds.current_id), None)
        self._strike.setEnabled(deed is not None)
        rows = []
        if deed:
            enemies = deeds.possible_attackers(play, play.game.models[deed.target])
            rows = [
                ListRow(m.id, m.name, play.gang_of(m.id).name, m.fighter.number) for m in enemies
            ]
            rows.append(ListRow(NOBODY, "Nobody"))
            rows = [replace(each, ticked=each.id == (deed.by or NOBODY)) for each in rows]
        self._doers.set_rows(rows)
