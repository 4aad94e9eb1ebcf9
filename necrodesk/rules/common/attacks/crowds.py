"""Who helps and who hinders in a close combat, as far as the tracker knows."""

from necrodesk.model.game import Model
from necrodesk.rules.common.battle.engagement import foes_of
from necrodesk.rules.common.battle.state import done_by, friends
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import is_down

ASSIST, INTERFERENCE = "assist", "interference"


def _has_one_foe(play: Play, model: Model) -> bool:
    return len(foes_of(play, model)) == 1


def assistants(play: Play, model: Model, target: Model) -> list[Model]:
    """Friends who are Engaged with the target and with nobody else."""
    found = []
    own = {each.id for each in friends(play.game, model)}
    for friend in foes_of(play, target):
        if friend.id not in own or is_down(play, friend):
            continue
        if done_by(play, friend).modifiers(ASSIST).happens(_has_one_foe(play, friend)):
            found.append(friend)
    return found


def interferers(play: Play, model: Model, target: Model) -> list[Model]:
    """Other enemies who are Engaged with the attacker and with nobody else."""
    others = [foe for foe in foes_of(play, model) if foe.id != target.id]
    return [foe for foe in others if _has_one_foe(play, foe) and not is_down(play, foe)]


def crowd_ticks(play: Play, model: Model, target: Model) -> tuple[str, ...]:
    ticks = []
    if assistants(play, model, target):
        ticks.append(ASSIST)
    if interferers(play, model, target):
        ticks.append(INTERFERENCE)
    return tuple(ticks)
