"""Counting the actions of an activation, in an edition whose data has a budget for them."""

from necrodesk.model.base import Amount
from necrodesk.model.effects import Action
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle.state import done_by, status_name
from necrodesk.rules.engine.modifiers import Occasion
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import holds
from necrodesk.words import counted


def usual_action(play: Play, action_id: str) -> Action:
    """One of the edition's own, such as "aimed-shot"."""
    return next(each for each in play.pack.edition.actions if each.key == action_id)


def has_taken(model: Model, action: Action) -> bool:
    """In the activation in hand."""
    return any(each.reason == action.counted_as for each in model.actions_taken)


class Budget:
    """What a model has left of the activation in hand, or else would have in its next."""

    def __init__(self, play: Play, model: Model) -> None:
        rules = play.pack.edition.battle.budget
        assert rules is not None
        self._play = play
        self._model = model
        self._costs = rules.costs
        is_activating = model.id in play.game.activating
        is_pinned = model.began_pinned if is_activating else model.status == "pinned"
        facts = [f"after:{each.reason}" for each in model.actions_taken]
        if is_pinned:
            facts.append("began-pinned")
        self._occasion: Occasion = done_by(play, model, *facts)
        usual = rules.when_pinned if is_pinned else rules.actions
        allowed = self._occasion.modifiers("actions").number(usual)
        self.left = max(0, allowed - sum(each.value for each in model.actions_taken))
        self._is_pinned = is_pinned

    def _facts(self, action: Action) -> list[str]:
        return [f"action:{action.counted_as}", *action.facts]

    def cost(self, action: Action) -> int:
        modifiers = self._occasion.modifiers("action-cost", facts=self._facts(action))
        return max(0, modifiers.number(self._costs.get(action.takes, 0)))

    def kind(self, action: Action) -> str:
        """Such as "Free", for an action that is usually Single."""
        cost = self.cost(action)
        return next((name for name, each in self._costs.items() if each == cost), action.takes)

    def barred_by(self, action: Action) -> str:
        """The name of an ability that keeps this model from it, or nothing."""
        return self._occasion.modifiers("action", facts=self._facts(action)).ignored_by

    def why_not(self, action: Action) -> str:
        """A sentence, or nothing if the action is open."""
        play, model = self._play, self._model
        if not action.takes:
            return ""
        if reason := self.barred_by(action):
            return f"{reason}: no {action.name}."
        if not holds(play, action.when, Cause("", fighter_id=model.id)):
            return f"{action.name} is not open to {model.name}, who is {status_name(play, model)}."
        if has_taken(model, action):
            again = self._occasion.modifiers("repeat-action", facts=self._facts(action))
            if not again.happens(usually=False):
                return f"{model.name} has taken {action.name} already in this activation."
        if self.cost(action) <= self.left:
            return ""
        has = f"has {counted(self.left, 'action')}"
        if model.actions_taken:
            has += " left"
        elif self._is_pinned:
            has = f"is {play.pack.edition.statuses['pinned'].name}, so {has}"
        return f"{action.name} is a {self.kind(action)} action, and {model.name} {has}."


def note_action(play: Play, model_id: str, action: Action) -> None:
    """Counts it against the activation in hand. One that is not open brings only a warning."""
    if not (action.takes and play.pack.edition.battle.budget and model_id in play.game.activating):
        return
    model = play.game.models[model_id]
    budget = Budget(play, model)
    if reason := budget.why_not(action):
        play.warn(model_id, reason)
    taken = Amount(action.counted_as, budget.cost(action))
    play.update_model(model_id, actions_taken=(*model.actions_taken, taken))
