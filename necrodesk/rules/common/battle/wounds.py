"""The Wounds that a model has lost, and the conditions that come with having none."""

from necrodesk.rules.common.battle.state import wounds_left
from necrodesk.rules.engine.play import Play


def set_wounds_lost(play: Play, model_id: str, lost: int) -> None:
    play.update_model(model_id, wounds_lost=lost)
    at_none = [each.id for each in play.pack.edition.conditions if each.at_no_wounds]
    if not at_none:
        return
    model = play.game.models[model_id]
    conditions = [each for each in model.conditions if each not in at_none]
    if not wounds_left(play, model):
        conditions += at_none
    play.update_model(model_id, conditions=tuple(conditions))
