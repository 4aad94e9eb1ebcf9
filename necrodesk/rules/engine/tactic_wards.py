"""Fighters whom a gang's tactic cannot name, or cannot touch."""

from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.modifiers import Modifiers, Occasion
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import settle

TACTIC = "tactic"  # the fact of a cause that is a card
NAMING, TOUCHING = "tactic-target", "tactic-effect"


def wards(play: Play, model: Model, cause: Cause, *names: str) -> Modifiers:
    if not cause.facts.get(TACTIC):
        return Modifiers()
    facts = [] if cause.by_gang == model.gang_id else ["enemy-tactic"]
    return Occasion(play, model.gang_id, model.id, facts=facts).modifiers(*names)


def unwarded(play: Play, models: list[Model], cause: Cause, *names: str) -> Asking[list[Model]]:
    found = []
    for model in models:
        settled = yield from settle(play, wards(play, model, cause, *names), Modifiers.happens)
        if settled.happens():
            found.append(model)
        else:
            play.log_fighter(model.id, f"{settled.ignored_by}: the tactic does nothing")
    return found
