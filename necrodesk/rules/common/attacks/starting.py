"""Starting an attack, or one part of it, and leaving it."""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.effects import (
    AmmoTest,
    CloseCombat,
    CoupDeGrace,
    Detonate,
    Effect,
    Fight,
    Hit,
    Reaction,
    RollOn,
    Scatter,
    Shoot,
    Who,
)
from necrodesk.model.work import Cause, Queued
from necrodesk.rules.common.attacks.ammo import call_ammo_test
from necrodesk.rules.common.attacks.arms import find_arm
from necrodesk.rules.common.attacks.blasts import blast_cause
from necrodesk.rules.common.attacks.procedures import SHOT_BY_SHOT, Attacks
from necrodesk.rules.common.attacks.strikes import as_dealt
from necrodesk.rules.common.battle.action_budget import note_action, usual_action
from necrodesk.rules.common.battle.activation import spend_activation
from necrodesk.rules.common.battle.commands import fighting
from necrodesk.rules.common.battle.rounds import ACTIVATIONS
from necrodesk.rules.common.edition import edition_of
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.effects import targets
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play

_NO_SCATTER = "The app does not know how blasts scatter in this edition."
_PARTS = (Shoot, Fight, Hit, Scatter, Detonate, AmmoTest, CloseCombat, Reaction)


def attacks(play: Play) -> Attacks:
    """How this campaign's edition attacks."""
    found = edition_of(play).procedures().attack
    if found is None:
        raise Refused("The app does not roll attacks in this edition.")
    return found


@handles(Shoot)
def _shoot(play: Play, effect: Shoot, cause: Cause) -> Asking[None]:
    return attacks(play).shoot(play, effect, cause)


@handles(Fight)
def _fight(play: Play, effect: Fight, cause: Cause) -> Asking[None]:
    return attacks(play).fight(play, effect, cause)


@handles(Scatter)
def _scatter(play: Play, effect: Scatter, cause: Cause) -> Asking[None]:
    scatter = attacks(play).scatter
    if scatter is None:
        raise Refused(_NO_SCATTER)
    return scatter(play, effect, cause)


@handles(Hit)
def _hit(play: Play, effect: Hit, cause: Cause) -> Asking[None]:
    take_reported_hit = attacks(play).take_reported_hit
    if effect.suffered and take_reported_hit:
        yield from take_reported_hit(play, effect, effect.suffered)
        return
    effect = yield from as_dealt(play, effect, cause)
    if effect.who.among != "subject":
        for each in (yield from targets(play, effect.who, cause)):
            play.log(f"{each.name} is hit")
            play.queue(
                Cause(f"Hit by {effect.name}", fighter_id=each.id), replace(effect, who=Who())
            )
        return
    yield from attacks(play).take_hit(play, effect, cause)


def attacks_alone(play: Play, model_id: str, order: Shoot | Fight | CoupDeGrace) -> str:
    """Queues an attack's own rolls, with no activation and no exchange round them."""
    play.queue(_cause_of(play, model_id, order), order)
    return f"{play.game.models[model_id].name} attacks"


def _cause_of(play: Play, model_id: str, order: Shoot | Fight | CoupDeGrace) -> Cause:
    verb = {Shoot: "Shoots", Fight: "Fights", CoupDeGrace: "Finishes"}[type(order)]
    what = f"{verb} {play.game.models[order.target].name}" if order.target else verb
    return Cause(what, fighter_id=model_id, facts={SHOT_BY_SHOT: True})


@command("attack")
def attack(play: Play, model_id: str, order: Shoot | Fight | CoupDeGrace) -> str:
    """A Ready fighter is activated by it, and whatever that sets off comes first."""
    model = fighting(play, model_id)
    arm = find_arm(play, model, order.arm) if isinstance(order, Shoot) else None
    if order.target:
        fighting(play, order.target)
    elif arm is None or arm.kind == "shot":
        raise Refused("Pick a target.")
    if model.ready and play.game.step == ACTIVATIONS.id:
        spend_activation(play, model)
    cause = _cause_of(play, model_id, order)
    play.log_fighter(model_id, cause.name)
    action_for = attacks(play).action_for
    if action_for and not isinstance(order, CoupDeGrace):
        action = action_for(play, play.game.models[model_id], order)
        if action:
            note_action(play, model_id, action)
    if isinstance(order, Fight):
        attacks(play).begin_fight(play, order, cause)
    elif isinstance(order, Shoot):
        attacks(play).begin_shot(play, order, cause)
    else:
        play.queue(cause, order)
    return f"{model.name} attacks"


@command("reload")
def reload(play: Play, model_id: str, arm_id: str) -> str:
    """It is an action, so a Ready fighter is activated by it."""
    model = fighting(play, model_id)
    if model.ready and play.game.step == ACTIVATIONS.id:
        spend_activation(play, model)
    if play.pack.edition.battle.budget:
        note_action(play, model_id, usual_action(play, "reload"))
    return call_ammo_test(play, model_id, arm_id)


@command("scatter-alone")
def scatter_alone(play: Play, model_id: str, arm_id: str = "") -> str:
    """With no arm, the marker is placed and its hits are left to the players."""
    model = fighting(play, model_id)
    arm = find_arm(play, model, arm_id)
    if "scatter" not in play.pack.edition.special_dice:
        raise Refused(_NO_SCATTER)
    play.queue(
        blast_cause(play, model, arm) if arm else Cause("Blast", fighter_id=model_id), Scatter()
    )
    return f"{model.name}: scatter"


def _is_part(play: Play, effect: Effect) -> bool:
    if isinstance(effect, RollOn):
        rules = edition_of(play).procedures().attack
        return rules is not None and effect.table.id in rules.own_tables
    return isinstance(effect, _PARTS)


def under_way(play: Play) -> list[Queued]:
    """The waiting tasks that are parts of an attack."""
    queue = play.work.queue
    return [each for each in queue if all(_is_part(play, effect) for effect in each.effects)]


@command("leave-attack")
def leave_attack(play: Play) -> str:
    """What it has done so far stands."""
    parts = under_way(play)
    play.update_work(queue=tuple(each for each in play.work.queue if each not in parts))
    play.log("The rest of the attack is left to the players")
    return "Leave the attack"
