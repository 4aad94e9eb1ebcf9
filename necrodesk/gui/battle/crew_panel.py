"""One gang's crew in the tracker."""

from functools import partial

from necrodesk.desk import At
from necrodesk.gui import theme
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import Action, Button, Name, Panel, add, column, row
from necrodesk.gui.widgets.menus import pop_up
from necrodesk.gui.widgets.row_list import RowList
from necrodesk.model.game import BYSTANDERS
from necrodesk.rules.battle import notes
from necrodesk.rules.play import Play
from necrodesk.sheets.tracker import crew_sheet
from necrodesk.words import dotted


class CrewPanel(Panel):
    def __init__(self, hub: Hub, at: At, play: Play, gang_id: str, crews: int) -> None:
        super().__init__(margin=5 if crews > 2 or theme.is_large() else 8, gap=1)
        self._hub, self._at, self.gang_id = hub, at, gang_id
        self._name, self._state = Name("", "heading"), Name("", "small", "accent")
        self._role, self._tally = Name("", "small"), Name("", "small")
        self._footer = Name("", "small", "accent")
        self._tactics = Button("", self._show_tactics, "quiet")
        self.models = RowList(f"Crew of {crew_sheet(play, gang_id).name}")
        self.models.snug = True
        self.models.setMinimumHeight(theme.px(26))  # It scrolls before the window grows.
        if crews not in (2, 4) and theme.is_large():  # Three abreast leave each line short.
            top = row(8, (self._name, 1), self._tactics)
            bottom = column(row(8, self._footer), row(8, (self._state, 1), self._tally, 8), gap=0)
        else:
            top = row(8, (self._name, 1), self._state, self._tactics, gap=7)
            bottom = row(8, self._footer, (self._role, 1), self._tally, 8)
        add(self.body, top, self.models, bottom)

    def show_crew(self, play: Play) -> None:
        sheet = crew_sheet(play, self.gang_id)
        self.colour = sheet.colour
        self._name.setText(sheet.name)
        self._role.setText(sheet.role)
        self._state.setText(sheet.state)
        self._tally.setText(sheet.tally)
        self._footer.setText(sheet.footer)
        self._footer.setVisible(bool(sheet.footer))
        self._tactics.setVisible(self.gang_id != BYSTANDERS and bool(play.pack.catalogue.tactics))
        if self.gang_id != BYSTANDERS:
            held = sum(not card.played for card in play.game.side(self.gang_id).tactics)
            self._tactics.set_words(f"Tactics {held}")
            self._tactics.setAccessibleName(f"Tactics of {sheet.name}")
        self.models.set_rows(sheet.rows)

    def _show_tactics(self) -> None:
        play = self._hub.desk.look(self._at)
        too_soon = notes.why_not_play(play, self.gang_id)
        entries: list[tuple[str, Action | None]] = [(too_soon, None)] if too_soon else []
        for card in play.game.side(self.gang_id).tactics:
            name = card.name or "a real card"
            play_it = partial(self._hub.do, self._at, notes.play_tactic, self.gang_id, card.id)
            entries.append(
                (f"Played {name}", None)
                if card.played
                else (dotted(f"Play {name}", card.text), play_it)
            )
        pop_up(self._tactics, entries or [("No tactics", None)])
