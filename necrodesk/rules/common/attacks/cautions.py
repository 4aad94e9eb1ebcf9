"""What speaks against an attack. The players may know better, so none of it stops one."""

from collections.abc import Sequence

from necrodesk.model.effects import CoupDeGrace, Fight, Shoot
from necrodesk.model.game import Model
from necrodesk.rules.common.attacks.arm import WieldedProfile, figure
from necrodesk.rules.common.attacks.arms import why_not_use
from necrodesk.rules.common.attacks.starting import attacks
from necrodesk.rules.common.battle.action_budget import Budget
from necrodesk.rules.common.battle.activation import spend_activation
from necrodesk.rules.common.battle.rounds import ACTIVATIONS
from necrodesk.rules.common.battle.state import why_no_activation
from necrodesk.rules.common.battle.visibility import sight
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import is_down


def is_anything_due_first(play: Play, model: Model) -> bool:
    """Whether activating sets something off, such as a condition's roll."""
    if not model.ready or play.game.step != ACTIVATIONS.id:
        return False
    trial = play.fork()
    spend_activation(trial, model)
    return trial.work.queue != play.work.queue


def _of_the_status(play: Play, model: Model, order: Shoot | Fight | CoupDeGrace) -> str:
    action_for = attacks(play).action_for
    if action_for and not isinstance(order, CoupDeGrace):
        action = action_for(play, model, order)
        return Budget(play, model).why_not(action) if action else ""
    status = play.pack.edition.statuses[model.status].name
    is_melee = not isinstance(order, Shoot)
    if model.status == "pinned" and is_melee:
        return f"{model.name} is {status}, and cannot charge."
    if model.status == "pinned":
        return f"{model.name} is {status}, {attacks(play).while_pinned}."
    if model.status == "engaged" and not is_melee:
        return f"{model.name} is {status}, and cannot shoot."
    return ""


def _of_the_fighter(play: Play, model: Model, order: Shoot | Fight | CoupDeGrace) -> str:
    game = play.game
    if reason := why_no_activation(play, model):
        return reason
    if is_down(play, model):
        return f"{model.name} is down, and cannot attack."
    for condition in map(play.pack.edition.condition, model.conditions):
        if condition.bars_attacks:
            return f"{model.name} cannot attack: {condition.name}."
    if reason := _of_the_status(play, model, order):
        return reason
    is_spent = not model.ready and model.id not in game.activating
    if is_spent and game.step == ACTIVATIONS.id and game.has(model.gang_id):
        return f"{model.name} is not Ready."
    return ""


def _of_the_dark(play: Play, model: Model, arm: WieldedProfile, target: Model | None) -> str:
    """Only where the weapon could reach further than its user can see."""
    inches = sight(play, model, arm.abilities, target)
    if inches is None or inches >= (figure(arm.profile.range_long) or 0):
        return ""
    return f'Visibility: the target must be within {inches}".'


def cautions(
    play: Play,
    model: Model,
    arms: Sequence[WieldedProfile],
    order: Shoot | Fight | CoupDeGrace,
    target: Model | None,
) -> list[str]:
    found = [_of_the_fighter(play, model, order)]
    for arm in arms:
        if reason := why_not_use(play, model, arm):
            found.append(f"{arm.name}: {reason}.")
    if isinstance(order, Shoot) and arms:
        found.append(_of_the_dark(play, model, arms[0], target))
    is_aimed = not isinstance(order, Shoot) or all(arm.kind == "shot" for arm in arms)
    if target and is_aimed and target.gang_id == model.gang_id:
        found.append(f"{target.name} is a friend.")
    return [each for each in found if each]
