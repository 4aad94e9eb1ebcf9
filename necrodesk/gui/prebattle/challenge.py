"""Picking the two gangs of a new game."""

from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import GAP, Button, Label, Name, Panel, add, row
from necrodesk.gui.widgets.row_list import RowList
from necrodesk.sheets.report import gang_rows
from necrodesk.words import counted


class ChallengeForm(Panel):
    def __init__(self, hub: Hub) -> None:
        super().__init__(kind="", margin=0, gap=GAP)
        self._hub = hub
        rows = gang_rows(hub.desk.look())
        self._challenger = RowList("Challenger", "two-line")
        self._opponent = RowList("Opponent", "two-line")
        self._button = Button("Make the challenge ›", self._challenge, "primary", "Enter")
        for gangs in (self._challenger, self._opponent):
            gangs.set_rows(rows)
            gangs.selected.connect(lambda gang_id, gangs=gangs: self._keep_apart(gangs))
            gangs.enter_pressed.connect(self._challenge)
        self._challenger.select(hub.desk.recall("gang"), or_first=True)
        self._keep_apart(self._challenger)
        self.setFocusProxy(self._challenger)
        unfinished = len(hub.desk.books.games)
        note = (
            f"{counted(unfinished, 'game')} still under way: see the Campaign tab."
            if unfinished
            else ""
        )
        add(
            self.body,
            Panel(
                row(Label("New game", "title"), (Name("Who challenges whom?", "muted"), 1)),
                margin=9,
            ),
            (
                row(
                    Panel(Label("Challenger", "caption"), self._challenger),
                    Panel(Label("Opponent", "caption"), self._opponent),
                    gap=GAP,
                ),
                1,
            ),
            row((Name(note, "muted"), 1), self._button),
        )

    def _keep_apart(self, chosen: RowList) -> None:
        other = self._opponent if chosen is self._challenger else self._challenger
        if other.current_id in ("", chosen.current_id):
            other.select(next(each.id for each in other.rows if each.id != chosen.current_id))

    def _challenge(self) -> None:
        gangs = self._challenger.current_id, self._opponent.current_id
        self._hub.attempt(lambda: self._hub.desk.challenge(*gangs))
