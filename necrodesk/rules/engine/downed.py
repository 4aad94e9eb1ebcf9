"""Whether a fighter is down, on which both the abilities and their conditions turn."""

from necrodesk.model.game import Model
from necrodesk.rules.engine.play import Play


def is_down(play: Play, model: Model) -> bool:
    """Seriously Injured, or in a condition that counts as it."""
    if model.status == "seriously_injured":
        return model.on_battlefield
    for condition_id in model.conditions:
        if play.pack.edition.condition(condition_id).counts_as_down:
            return model.on_battlefield
    return False
