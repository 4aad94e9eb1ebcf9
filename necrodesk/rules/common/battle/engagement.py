"""Who is Engaged with whom, as far as the tracker has been told."""

from necrodesk.model.game import Model
from necrodesk.rules.common.battle.state import can_be
from necrodesk.rules.engine.play import Play


def _noted_foes(play: Play, model: Model) -> list[Model]:
    known = (play.game.models.get(each) for each in model.engaged_with)
    return [foe for foe in known if foe and foe.status == "engaged"]


def foes_of(play: Play, model: Model) -> list[Model]:
    """A fighter who was marked Engaged by hand has none, until a fight names one."""
    return _noted_foes(play, model) if model.status == "engaged" else []


def are_engaged(play: Play, model_id: str, other_id: str) -> bool:
    return any(foe.id == other_id for foe in foes_of(play, play.game.models[model_id]))


def engage(play: Play, first_id: str, second_id: str) -> None:
    """Both must be able to stand. One who is Pinned does so for free."""
    pair = play.game.models[first_id], play.game.models[second_id]
    if are_engaged(play, first_id, second_id) or not all(can_be(play, m, "engaged") for m in pair):
        return
    for model_id, foe_id in ((first_id, second_id), (second_id, first_id)):
        others = (foe.id for foe in foes_of(play, play.game.models[model_id]) if foe.id != foe_id)
        play.update_model(model_id, status="engaged", engaged_with=(*others, foe_id))
    play.log_fighter(first_id, f"Engaged with {play.game.models[second_id].name}")


def part(play: Play, first_id: str, second_id: str) -> None:
    """They are no longer in base contact. One who has no other foe is Active."""
    for model_id, foe_id in ((first_id, second_id), (second_id, first_id)):
        foes = foes_of(play, play.game.models[model_id])
        left = tuple(foe.id for foe in foes if foe.id != foe_id)
        play.update_model(model_id, engaged_with=left)
        if not left:
            play.update_model(model_id, status="active")
            play.log_fighter(model_id, "No longer Engaged")


def release(play: Play, model_id: str) -> None:
    """This fighter is in nobody's way any more, and an enemy who has no other foe is Active."""
    foes = _noted_foes(play, play.game.models[model_id])
    play.update_model(model_id, engaged_with=())
    for foe in foes:
        left = tuple(each.id for each in foes_of(play, foe) if each.id != model_id)
        play.update_model(foe.id, engaged_with=left)
        if not left:
            play.update_model(foe.id, status="active")
            play.log_fighter(foe.id, "No longer Engaged")
