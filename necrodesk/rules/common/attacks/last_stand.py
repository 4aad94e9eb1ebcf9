"""One last attack by a fighter who is about to be finished, or has just gone Out of Action.

The takedown is noted as usual. The fighter is put back on the table for as long as the attack
takes, so that it runs like any other, and then leaves with nothing more said.
"""

from collections.abc import Callable

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.effects import Effect, Fight, LastStand, Shoot
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.procedures import SHOT_BY_SHOT
from necrodesk.rules.common.battle.staying import enemies_left_for, stay_or_leave
from necrodesk.rules.engine.asking import Asking, choose
from necrodesk.rules.engine.play import Play

# How an edition sets up the fight. It is given the fighter, and the enemies whom it may strike.
LastFight = Callable[[Play, Model, list[Model]], Asking[Effect]]

_NEITHER = "neither"
_WAYS = Option("shoot", "Shoot"), Option("fight", "Fight"), Option(_NEITHER, "Neither")


def _to_blame(play: Play, model: Model, enemies: list[Model]) -> list[Model]:
    """Whoever took the fighter out. It could be any of them, if the tracker was not told."""
    for deed in reversed(play.game.deeds):
        if (deed.kind, deed.target) == ("out_of_action", model.id) and deed.by:
            return [each for each in enemies if each.id == deed.by]
    return enemies


def make_last_stand(
    play: Play, effect: LastStand, cause: Cause, last_fight: LastFight
) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if effect.is_over or effect.stays:
        yield from stay_or_leave(play, effect, cause)
        return
    enemies = enemies_left_for(play, model)
    if effect.one_blow:
        enemies = _to_blame(play, model, enemies)
    if not enemies:
        return
    way = "fight"
    if not effect.one_blow:
        way = yield from choose("last-stand", f"{cause.name}: one last action?", _WAYS, _NEITHER)
    if way == _NEITHER:
        play.log_fighter(model.id, "Makes no last attack")
        return
    play.update_model(model.id, status="active")
    attack: Effect = Shoot("", "")
    if way == "fight":
        attack = yield from last_fight(play, play.game.models[model.id], enemies)
        if effect.one_blow and isinstance(attack, Fight):
            attack = replace(attack, arms=attack.arms[:1], dice=1)
    play.queue(replace(cause, facts={SHOT_BY_SHOT: True}), attack)
    play.queue(cause, LastStand(is_over=True))
