"""What only this edition's tactics do."""

from necrodesk.model.abilities import Ability, GiveAbility, Modifier
from necrodesk.model.effects import (
    ActivateAgain,
    LastStand,
    Scatter,
    ScatterGrenades,
    Shoot,
    StartFight,
    Suppress,
)
from necrodesk.model.game import Model
from necrodesk.model.work import Cause, Queued
from necrodesk.rules.common.attacks.ammo import run_out
from necrodesk.rules.common.attacks.arm import WieldedProfile
from necrodesk.rules.common.attacks.blasts import launch
from necrodesk.rules.common.attacks.circumstances import aim
from necrodesk.rules.common.attacks.declaring import choose_arm
from necrodesk.rules.common.attacks.last_stand import make_last_stand
from necrodesk.rules.common.battle.action_budget import note_action, usual_action
from necrodesk.rules.common.battle.activation import finish_activation, spend_activation
from necrodesk.rules.editions.n26 import damage
from necrodesk.rules.editions.n26.attacks.grenades import blast_grenades
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play

# Its opponents strike back as usual, but it cannot be taken out a second time.
_PAST_HARM = Ability(
    name="Last blows",
    text="Is Out of Action already.",
    modifiers=(Modifier("harm", "against", ignore=True),),
)


@handles(Suppress)
def _suppress(play: Play, effect: Suppress, cause: Cause) -> None:
    damage.suppress(play, cause.fighter_id)


@handles(ActivateAgain)
def _activate_again(play: Play, effect: ActivateAgain, cause: Cause) -> None:
    finish_activation(play)
    spend_activation(play, play.game.models[cause.fighter_id])


def _last_fight(play: Play, model: Model, enemies: list[Model]) -> Asking[StartFight]:
    give = GiveAbility(_PAST_HARM, until="activation")
    yield from apply(play, [give], Cause(_PAST_HARM.name, fighter_id=model.id))
    return StartFight()


@handles(LastStand)
def _last_stand(play: Play, effect: LastStand, cause: Cause) -> Asking[None]:
    return make_last_stand(play, effect, cause, _last_fight)


def _waiting_throw(play: Play, model: Model, arm: WieldedProfile) -> Queued | None:
    """An attack with it that has been begun, and has yet to be rolled."""
    for queued in play.work.queue:
        shots = (each for each in queued.effects if isinstance(each, Shoot))
        if queued.cause.fighter_id == model.id and any(each.arm == arm.id for each in shots):
            return queued
    return None


@handles(ScatterGrenades)
def _scatter_grenades(play: Play, effect: ScatterGrenades, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    grenades = blast_grenades(play, model)
    if not grenades:
        play.warn(model.id, "Has no Blast grenade to throw")
        return
    arm = yield from choose_arm("Which grenade?", grenades)
    if begun := _waiting_throw(play, model, arm):
        play.update_work(queue=tuple(each for each in play.work.queue if each is not begun))
    else:
        note_action(play, model.id, usual_action(play, "shoot"))
    for _ in range(effect.count):
        launch(play, aim(play, model, arm, Shoot(arm.id)), (), Scatter())
    run_out(play, model.id, arm)
