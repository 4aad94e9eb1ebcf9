"""What the editions' Bottle checks, Recovery and Rally have in common."""

from collections.abc import Callable
from functools import partial

from necrodesk.model.game import Model
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task, fighter_heading


def fighter_task(kind: str, model: Model, what: str, rule: Callable[..., Asking[None]]) -> Task:
    heading = fighter_heading(model.fighter, model.gang_id, what)
    return Task(kind, model.id, heading, partial(rule, model=model))


def bottle_out(play: Play, gang_id: str) -> None:
    play.update_side(gang_id, bottled=True)
    play.log("Bottles out", play.game.side(gang_id).name, gang_id)
