"""A fighter who goes Out of Action, but stays on the table until it has activated."""

from necrodesk.model.abilities import Ability, EndAbility, GiveAbility, Modifier
from necrodesk.model.effects import LastStand, Trigger
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle.engagement import release
from necrodesk.rules.common.battle.state import others_present
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play

_STAYING = "staying-on"


def enemies_left_for(play: Play, model: Model) -> list[Model]:
    """None if the battle is over, or the takedown has been taken back."""
    if model.status != "out_of_action" or play.game.outcome:
        return []
    return [each for each in others_present(play.game, model) if each.gang_id != model.gang_id]


def _stay(play: Play, model: Model, cause: Cause) -> Asking[None]:
    """It is a casualty already, so nothing more can injure it."""
    leaving = Trigger("leaving", "", "activation_end", (EndAbility(_STAYING),))
    ability = Ability(
        name=cause.name,
        text="Is Out of Action, and leaves once it has activated.",
        modifiers=(Modifier("injury", "against", ignore=True),),
        triggers=(leaving,),
    )
    play.update_model(model.id, status="active", ready=True)
    give = GiveAbility(ability, _STAYING, until="action_phase", ending=(LastStand(is_over=True),))
    yield from apply(play, [give], cause)


def stay_or_leave(play: Play, effect: LastStand, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if effect.is_over:
        play.update_model(model.id, status="out_of_action", ready=False)
        release(play, model.id)
    elif enemies_left_for(play, model):
        yield from _stay(play, model, cause)


_HANDLER = handles(LastStand)(stay_or_leave)
