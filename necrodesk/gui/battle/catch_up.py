"""One page that sets the battle to how the table stands."""

from PySide6.QtWidgets import QSpinBox, QWidget

from necrodesk.desk import At
from necrodesk.gui import theme
from necrodesk.gui.edits import Edits
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import GAP, STRETCH, Label, Name, Panel, Scroll, add, holding, row
from necrodesk.gui.widgets.dialogs import ActionDialog
from necrodesk.gui.widgets.fields import DropDown, grid, scroll_past, spin, tick_box
from necrodesk.model.base import ModelStatus
from necrodesk.model.game import BYSTANDERS, Model
from necrodesk.rules.common.battle import catching_up, deeds, rounds
from necrodesk.rules.common.battle.state import full_wounds, status_name
from necrodesk.rules.common.edition import edition_of, kind_of
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.rows import numbered
from necrodesk.sheets.tracker import crew_sheet

_MOST = 99


class _Line:
    def __init__(self, play: Play, model: Model) -> None:
        now = catching_up.standing_of(play, model)
        name = model.name
        statuses = {
            key: status_name(play, model, key) for key in catching_up.statuses_for(play, model)
        }
        self.status: DropDown[ModelStatus] = DropDown(f"Status of {name}", statuses, now.status)
        damage = kind_of(play, model.fighter).damage.name
        self.wounds = spin(f"{damage} of {name}", 0, full_wounds(play, model), now.wounds)
        self.flesh = spin(f"Flesh Wounds of {name}", 0, 12, now.flesh_wounds)
        enemies = {each.id: each.name for each in deeds.enemies_of(play, model)}
        self.by = DropDown(f"Who downed {name}", {"": "Nobody"} | enemies)
        self.status.setMinimumWidth(theme.px(150))
        for box in (self.wounds, self.flesh):
            box.setFixedWidth(theme.px(48))
        scroll_past(self.status, self.wounds, self.flesh, self.by)
        self.widgets = [Name(numbered(model.fighter)), self.status, self.wounds]
        if play.pack.edition.flesh_wound:
            self.widgets.append(self.flesh)
        # Few lines need it, and as a column it would leave the names no room.
        self.blame = holding(row(24, Label("Downed by", "small"), (self.by, 1)))
        self.blame.hide()
        self.status.currentIndexChanged.connect(
            lambda: self.blame.setVisible(
                self.status.key in catching_up.DOWN and self.status.key != now.status
            )
        )

    @property
    def standing(self) -> catching_up.Standing:
        return catching_up.Standing(
            self.status.key, self.wounds.value(), self.flesh.value(), self.by.key
        )


class CatchUpDialog(ActionDialog):
    def __init__(self, parent: QWidget, hub: Hub, at: At) -> None:
        super().__init__(parent, hub, "Catch up", "Set things as they stand. Nothing is rolled.")
        play = hub.desk.look(at)
        game = play.game
        gangs = {side.gang_id: side.name for side in game.sides}
        word = play.pack.edition.word
        phases = {False: word(rounds.ACTION), True: word(rounds.END)}
        self._round = spin("Round", 1, _MOST, game.round)
        self._phase = DropDown("Phase", phases, rounds.phase_of(play, game.step) == rounds.END)
        self._priority = DropDown("Priority", gangs, next(iter(game.by_priority()), None))
        self._counters: dict[str, QSpinBox] = {
            each.id: spin(each.name, 0, 1 if each.flag else _MOST, game.counters.get(each.id, 0))
            for each in play.scenario.counters
            if not each.hidden
        }
        can_bottle = game.sides if edition_of(play).procedures().bottle_out else ()
        self._bottled = {
            s.gang_id: tick_box("Bottled", s.bottled, f"{s.name} bottled") for s in can_bottle
        }
        self._lines = {model.id: _Line(play, model) for model in game.models.values()}
        self._phase.setMinimumContentsLength(max(map(len, phases.values())))
        self._priority.setMinimumWidth(theme.px(240 if len(self._counters) < 2 else 140))
        top = [
            Label(word("Round")),
            self._round,
            self._phase,
            Label(word("Priority")),
            self._priority,
        ]
        top += (
            part for box in self._counters.values() for part in (Name(box.accessibleName()), box)
        )
        panels = [self._crew(play, each) for each in (*gangs, BYSTANDERS) if game.force(each)]
        crews = grid(*(panels[at : at + 2] for at in range(0, len(panels), 2)), gap=GAP)
        for x in (0, 1):
            crews.setColumnStretch(x, 1)
        add(self.body, row(*top, STRETCH), (Scroll(crews, STRETCH), 1))
        self.fit(1240, 660)
        self._edits = Edits(self._typed)
        self.submit_with("Catch up", lambda: hub.do(at, self._catch_up))
        self._round.setFocus()

    def _crew(self, play: Play, gang_id: str) -> Panel:
        sheet = crew_sheet(play, gang_id)
        titles = ["", "Status", edition_of(play).usual_kind.damage.name]
        if play.pack.edition.flesh_wound:
            titles.append("Flesh")
        lines = grid([Label(each, "column") for each in titles], gap=2)
        lines.setHorizontalSpacing(6)
        lines.setColumnStretch(0, 1)
        for line in (self._lines[model.id] for model in play.game.force(gang_id)):
            y = lines.rowCount()
            for x, widget in enumerate(line.widgets):
                lines.addWidget(widget, y, x)
            lines.addWidget(line.blame, y + 1, 0, 1, -1)
        title = row((Name(sheet.name, "heading"), 1), self._bottled.get(gang_id))
        return Panel(title, lines, STRETCH, colour=sheet.colour, margin=10, dense=True)

    def _typed(self) -> catching_up.Position:
        return catching_up.Position(
            self._round.value(),
            self._phase.key,
            self._priority.key,
            {key: box.value() for key, box in self._counters.items()},
            frozenset(key for key, box in self._bottled.items() if box.isChecked()),
            {key: line.standing for key, line in self._lines.items()},
        )

    def _catch_up(self, play: Play) -> str:
        game = play.game
        present = catching_up.Position(
            game.round,
            rounds.phase_of(play, game.step) == rounds.END,
            next(iter(game.by_priority()), self._priority.key),
            game.counters,
            frozenset(side.gang_id for side in game.sides if side.bottled),
            {key: catching_up.standing_of(play, model) for key, model in game.models.items()},
        )
        return catching_up.catch_up(play, self._edits.onto(present))
