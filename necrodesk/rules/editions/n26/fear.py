"""The Willpower checks that a Fearsome or a Terrifying enemy calls for."""

from necrodesk.model.abilities import Ability, GiveAbility
from necrodesk.model.effects import EndActivation
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle.checks import check
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.modifiers import Occasion
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import whether

_AFRAID = GiveAbility(
    Ability(name="Afraid", text="Its WS is 6+.", becomes={"WS": 6}), "afraid", until="activation"
)


def _fails_against(
    play: Play, model: Model, enemy: Model, dread: str, outcomes: tuple[str, str]
) -> Asking[bool]:
    """`dread` is "fear" or "terror". If the enemy causes none, nothing is rolled."""
    facing = Occasion(play, model.gang_id, model.id, target_id=enemy.id)
    caused = facing.modifiers(f"causing-{dread}")
    if not caused.happens(usually=False):
        return False
    if not (yield from whether(play, facing.modifiers(f"feeling-{dread}"))):
        return False
    prompt = f"{enemy.name} is {caused.each[0].name}: {model.name}'s "
    return not (yield from check(play, model, "Wil", outcomes, purpose=dread, prompt=prompt)).passed


def dares_to_close(play: Play, model: Model, enemy: Model) -> Asking[bool]:
    """Before a Charge or an Engage. If the model does not dare, its activation is over."""
    if (yield from _fails_against(play, model, enemy, "terror", ("Goes on", "Stops dead"))):
        yield from apply(play, [EndActivation()], Cause("Terror", fighter_id=model.id))
        return False
    return True


def face_fear(play: Play, model: Model, enemy: Model) -> Asking[None]:
    """Before the model's close combat attacks on this enemy."""
    given = (each for each in play.game.given if each.cause.fighter_id == model.id)
    if any(each.key == f"given:{_AFRAID.id}" for each in given):
        return
    if (yield from _fails_against(play, model, enemy, "fear", ("Unafraid", "WS 6+"))):
        yield from apply(play, [_AFRAID], Cause("Fear", fighter_id=model.id))
