"""What clicks and keys in the crews do: select a fighter or, in an attack, pick its targets."""

from functools import partial

from necrodesk.desk import At
from necrodesk.gui.battle.attack import AttackPanel
from necrodesk.gui.battle.checklist import Checklist
from necrodesk.gui.battle.crew_panel import CrewPanel
from necrodesk.gui.battle.fighter_bar import FighterBar
from necrodesk.gui.battle.typed_numbers import NumberTyper
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.prompt import RollPrompt
from necrodesk.model.game import Model
from necrodesk.rules.common.attacks import reports
from necrodesk.rules.common.attacks.cautions import is_anything_due_first
from necrodesk.rules.common.battle import commands, state
from necrodesk.rules.common.edition import edition_of
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.attack import ways
from necrodesk.sheets.attack_draft import Draft, Habits


class Picking:
    def __init__(
        self,
        hub: Hub,
        at: At,
        crews: list[CrewPanel],
        bar: FighterBar,
        attack: AttackPanel,
        checklist: Checklist,
    ) -> None:
        self._hub = hub
        self._at = at
        self._crews = crews
        self._bar = bar
        self._attack = attack
        self._checklist = checklist
        self._habits = Habits()
        self._typer = NumberTyper()
        self._selected = ""
        self._turn: object = None
        self._numbered_gang = ""  # whose fighter a typed number means
        self._was_typed = False  # the fighter in hand was picked by its number
        for crew in crews:
            models = crew.models
            models.selected.connect(self._moved_to)
            models.clicked_row.connect(self._clicked)
            models.stepped.connect(self._stepped)
            models.spaced.connect(self._spaced)
            models.doubleClicked.connect(self._double_clicked)
            models.enter_pressed.connect(checklist.confirm)
            models.digit_typed.connect(self._type_digit)
        bar.attack_wanted.connect(self._begin_attack)
        attack.changed.connect(self._show_attack)

    @property
    def aiming(self) -> Draft | None:
        """The attack whose targets the crews are picking, if there is one."""
        draft = self._attack.draft
        return draft if draft and (not draft.waiting or draft.takes_several) else None

    @property
    def crew_in_hand(self) -> CrewPanel:
        return next((crew for crew in self._crews if crew.models.current_id), self._crews[0])

    def _highlight(self, model_id: str) -> None:
        for crew in self._crews:
            if crew.models.current_id != model_id:
                crew.models.select(model_id)

    def _show_selection(self, play: Play) -> None:
        listed_here = [each.id for crew in self._crews for each in crew.models.rows]
        if self._selected not in listed_here:
            self._selected = next(iter(listed_here), "")
        self._checklist.selected = self._selected
        self._highlight(self._selected)
        self._bar.show_model(play, self._selected)

    def _select(self, model_id: str) -> None:
        self._selected = model_id
        play = self._hub.desk.look(self._at)
        self._numbered_gang = play.game.models[model_id].gang_id
        self._show_selection(play)
        self._checklist.show_agenda(play)

    def refresh(self, play: Play) -> None:
        game = play.game
        self._typer.forget()
        self._was_typed = False
        turn = game.round, game.acting, state.whose_turn(game)
        if turn != self._turn:
            self._turn = turn
            self._numbered_gang = turn[-1] or self._numbered_gang
        self._show_selection(play)
        self._follow_attack(play)

    # The attack

    def _begin_attack(self) -> None:
        play = self._hub.desk.look(self._at)
        model = play.game.models[self._selected]
        if edition_of(play).procedures().attack is None:
            self._hub.failed.emit("The app does not roll attacks in this edition.")
            return
        if not ways(play, model):
            self._hub.failed.emit(f"{model.name} has no weapon that its crew can fire.")
            return
        if is_anything_due_first(play, model):
            # Its roll may decide whether there is an attack at all, so it cannot wait for the dice.
            self._hub.do(self._at, commands.activate, model.id)
            play = self._hub.desk.look(self._at)
        self._typer.forget()
        self._was_typed = False
        self._turn = None  # After a second action too, a number means the gang that is to activate.
        model = play.game.models[model.id]
        if model.on_battlefield and ways(play, model):
            self._attack.open_draft(Draft(play, model.id, self._habits))

    def _follow_attack(self, play: Play) -> None:
        """An attack that waits in the queue is shown, unless another is being set up."""
        draft = self._attack.draft
        waiting = reports.waiting_attack(play)
        if draft and not draft.waiting and draft.follow(play):
            self._attack.show_draft()
        elif waiting:
            self._attack.open_draft(Draft.of_waiting(play, *waiting))
        elif draft or not self._attack.isHidden():
            self._attack.close_draft()

    def _show_attack(self) -> None:
        shown = self._attack.shown
        draft = self.aiming
        for crew in self._crews:
            crew.mark(shown.marks if shown else {})
        self._highlight(draft.current if draft and draft.current else self._selected)
        if self._attack.isHidden() == bool(shown):
            self._bar.setVisible(not shown)
            self._attack.setVisible(bool(shown))
        if not self._checklist.prompt:
            self.crew_in_hand.models.setFocus()

    def _target(self, model_id: str, instead_of: str = "") -> None:
        if draft := self.aiming:
            self._attack.change(partial(draft.pick, model_id, instead_of))

    # Clicks and keys

    def _moved_to(self, model_id: str) -> None:
        self._was_typed = False
        self._typer.forget()
        if self.aiming:
            self._highlight(model_id)
        else:
            self._select(model_id)

    def _clicked(self, model_id: str) -> None:
        self._target(model_id)

    def _stepped(self, model_id: str) -> None:
        """Where there may be several targets the arrows only move, and Space picks."""
        if self.aiming and not self.aiming.takes_several:
            self._target(model_id)
            self._hand_keyboard_to(model_id)

    def _spaced(self, model_id: str) -> None:
        if self.aiming:
            self._target(model_id)
            self._hand_keyboard_to(model_id)
        else:
            self._bar.activate()

    def _double_clicked(self) -> None:
        if not self.aiming:
            self._bar.activate()

    def _hand_keyboard_to(self, model_id: str) -> None:
        self._highlight(model_id)
        self.crew_in_hand.models.setFocus()

    def step_sideways(self, by: int) -> None:
        """To the same row of the next crew or, after a typed number, to the same number."""
        here = self.crew_in_hand
        crews = self._crews
        if self._was_typed and self.aiming and len(crews) > 2:
            # The number was meant for an enemy, so the attacker's own crew is passed over.
            own = self.aiming.attacker.gang_id
            crews = [crew for crew in crews if crew.gang_id != own or crew is here]
        there = crews[(crews.index(here) + by) % len(crews)].models
        if not there.rows:
            return
        place = here.models.currentRow()
        picked = there.rows[min(place, len(there.rows) - 1)]
        was_typed = self._was_typed
        if was_typed:
            number = here.models.rows[place].number
            picked = next((each for each in there.rows if each.number == number), picked)
        left = here.models.current_id
        self._moved_to(picked.id)
        if was_typed and self.aiming:
            self._target(picked.id, instead_of=left)
        else:
            self._stepped(picked.id)
        self._was_typed = was_typed
        self._hand_keyboard_to(picked.id)

    def _numbered_models(self, play: Play) -> list[Model]:
        """All whom a typed number could mean, the likeliest first."""
        models = [model for crew in self._crews for model in play.game.crew(crew.gang_id)]
        draft = self.aiming
        if draft is None:
            return sorted(models, key=lambda model: model.gang_id != self._numbered_gang)
        own = draft.attacker.gang_id
        in_hand = self.crew_in_hand.gang_id
        present = (model for model in models if model.on_battlefield)
        return sorted(present, key=lambda model: (model.gang_id == own, model.gang_id != in_hand))

    def _type_digit(self, digit: int) -> None:
        """A die typed while the keyboard is in a crew still reaches the roll that is waiting."""
        prompt = self._checklist.prompt
        if isinstance(prompt, RollPrompt):
            prompt.setFocus()
            prompt.entry.add(digit)
            return
        typed = self._typer.take(digit, self._numbered_models(self._hub.desk.look(self._at)))
        if not typed.model_id:
            return
        if self.aiming:
            self._target(typed.model_id, typed.instead_of)
        else:
            gang_id = self._numbered_gang
            self._select(typed.model_id)
            self._numbered_gang = gang_id  # The next digit may be a part of the same number.
        self._hand_keyboard_to(typed.model_id)
        self._was_typed = True
