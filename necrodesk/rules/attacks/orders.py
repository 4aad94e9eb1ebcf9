"""Starting an attack, or one part of it, and leaving it."""

from necrodesk.errors import Refused
from necrodesk.model.effects import AmmoTest, CoupDeGrace, Detonate, Fight, Hit, Scatter, Shoot
from necrodesk.model.work import Cause, Queued
from necrodesk.rules.attacks import hits, melee  # noqa: F401  (they register effects)
from necrodesk.rules.attacks.arms import find_arm
from necrodesk.rules.attacks.shooting import blast_cause
from necrodesk.rules.battle.notes import fighting
from necrodesk.rules.play import Play

_PARTS = (Shoot, Fight, Hit, Scatter, Detonate, AmmoTest)


def attack(play: Play, model_id: str, order: Shoot | Fight | CoupDeGrace) -> str:
    model = fighting(play, model_id)
    arm = find_arm(play, model, order.arm) if isinstance(order, Shoot) else None
    if order.target:
        fighting(play, order.target)
    elif arm is None or arm.kind == "shot":
        raise Refused("Pick a target.")
    verb = (
        "Shoots"
        if isinstance(order, Shoot)
        else "Fights"
        if isinstance(order, Fight)
        else "Finishes"
    )
    what = f"{verb} {play.game.models[order.target].name}" if order.target else verb
    play.tell(model_id, what)
    play.queue(Cause(what, fighter_id=model_id), order)
    return f"{model.name} attacks"


def scatter_alone(play: Play, model_id: str, arm_id: str = "") -> str:
    """With no arm, the marker is placed and its hits are left to the players."""
    model = fighting(play, model_id)
    arm = find_arm(play, model, arm_id)
    play.queue(
        blast_cause(play, model, arm) if arm else Cause("Blast", fighter_id=model_id), Scatter()
    )
    return f"{model.name}: scatter"


def under_way(play: Play) -> list[Queued]:
    return [each for each in play.work.queue if all(isinstance(e, _PARTS) for e in each.effects)]


def leave_attack(play: Play) -> str:
    """What it has done so far stands."""
    parts = under_way(play)
    play.update_work(queue=tuple(each for each in play.work.queue if each not in parts))
    play.say("The rest of the attack is left to the players")
    return "Leave the attack"
