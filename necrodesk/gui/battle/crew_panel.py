"""One gang's crew in the tracker."""

from functools import partial

from necrodesk.desk import At
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import Action, Button, Name, Panel, add, pop_up, row
from necrodesk.gui.widgets.row_list import RowList
from necrodesk.rules.battle import notes
from necrodesk.rules.play import Play
from necrodesk.sheets.tracker import crew_sheet
from necrodesk.words import dotted


class CrewPanel(Panel):
    def __init__(self, hub: Hub, at: At, gang_id: str, name: str) -> None:
        super().__init__(margin=8, gap=4)
        self._hub, self._at, self.gang_id = hub, at, gang_id
        self._name, self._role, self._tally = (
            Name("", "heading"),
            Name("", "small"),
            Name("", "small"),
        )
        self._tactics = Button("", self._show_tactics, "quiet")
        self.models = RowList(f"Crew of {name}")
        add(
            self.body,
            row(8, self._name, (self._role, 1), self._tally, self._tactics, gap=7),
            self.models,
        )

    def show_crew(self, play: Play) -> None:
        side = play.game.side(self.gang_id)
        sheet = crew_sheet(play, side)
        self.colour = sheet.colour
        self._name.setText(sheet.name)
        self._role.setText(sheet.role)
        self._tally.setText(sheet.tally)
        self._tactics.set_words(f"Tactics {sum(not card.played for card in side.tactics)}")
        self._tactics.setAccessibleName(f"Tactics of {sheet.name}")
        self.models.set_rows(sheet.rows)

    def _show_tactics(self) -> None:
        entries: list[tuple[str, Action | None]] = []
        for card in self._hub.desk.look(self._at).game.side(self.gang_id).tactics:
            name = card.name or "a real card"
            play_it = partial(self._hub.do, self._at, notes.play_tactic, self.gang_id, card.id)
            entries.append(
                (f"Played {name}", None)
                if card.played
                else (dotted(f"Play {name}", card.text), play_it)
            )
        pop_up(self._tactics, entries or [("No tactics", None)])
