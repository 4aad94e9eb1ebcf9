"""What abilities can do to a close combat that is under way."""

from msgspec.structs import replace

from necrodesk.model.effects import (
    CloseCombat,
    Distance,
    Shove,
    StopCharge,
    ToTheFoe,
)
from necrodesk.model.work import Cause, Queued
from necrodesk.rules.common.battle import harm
from necrodesk.rules.common.battle.activation import finish_activation
from necrodesk.rules.common.battle.state import done_by, done_to
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.modifiers import Modifiers
from necrodesk.rules.engine.moments import fire
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import confirm


def set_off(play: Play, modifiers: Modifiers) -> Asking[None]:
    """For a step whose modifiers are there only for what follows from using them."""
    for each in modifiers:
        each.spend(play)
    for each in modifiers.pending:
        modifiers = yield from confirm(play, modifiers, each)


def exchange_of(play: Play, model_id: str) -> tuple[Queued, str] | None:
    """The waiting exchange that this fighter is in, and the id of the other fighter."""
    for queued in play.work.queue:
        for effect in queued.effects:
            if isinstance(effect, CloseCombat):
                if queued.cause.fighter_id == model_id:
                    return queued, effect.fight.target
                if effect.fight.target == model_id:
                    return queued, queued.cause.fighter_id
    return None


def announce_charge(play: Play, charger_id: str, target_id: str) -> Asking[None]:
    """Sets off whatever either model has for a charge."""
    fire(play, "charge", Cause("", fighter_id=charger_id))
    fire(play, "charged", Cause("", fighter_id=target_id))
    yield from set_off(play, done_by(play, play.game.models[target_id]).modifiers("being-charged"))


@handles(ToTheFoe)
def _to_the_foe(play: Play, effect: ToTheFoe, cause: Cause) -> None:
    if found := exchange_of(play, cause.fighter_id):
        foe = play.game.models[found[1]]
        if foe.on_battlefield:
            # As a task of its own, so that it is listed under the name of the one who rolls.
            play.queue(replace(cause, fighter_id=foe.id, gang_id=""), *effect.effects)


@handles(StopCharge)
def _stop_charge(play: Play, effect: StopCharge, cause: Cause) -> None:
    if found := exchange_of(play, cause.fighter_id):
        play.update_work(queue=tuple(each for each in play.work.queue if each != found[0]))
        play.log_fighter(cause.fighter_id, "Does not charge, and the activation is over")
        finish_activation(play)


@handles(Shove)
def _shove(play: Play, effect: Shove, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if reason := done_to(play, model).modifiers("push").ignored_by:
        play.log_fighter(model.id, f"{reason}: is not moved")
        return
    yield from apply(play, [Distance(effect.prompt, effect.distance)], cause)
    if model.status == "engaged":
        harm.set_status(play, model.id, "active")
    yield from apply(play, effect.effects, cause)
