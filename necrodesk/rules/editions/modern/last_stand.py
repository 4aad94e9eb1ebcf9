"""A Fight outside the usual order: a free one, or the last of a fighter who goes out."""

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.effects import Fight, FreeFight, LastStand
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.last_stand import make_last_stand
from necrodesk.rules.common.attacks.procedures import SHOT_BY_SHOT
from necrodesk.rules.common.battle.state import others_present
from necrodesk.rules.editions.modern.melee_dice import attack_dice, best_loadouts
from necrodesk.rules.engine.asking import Asking, choose
from necrodesk.rules.engine.effects import model_options
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play


def _last_fight(play: Play, model: Model, enemies: list[Model]) -> Asking[Fight]:
    target_id = yield from choose("target", "Against whom?", model_options(play, enemies))
    loadouts = {" and ".join(a.name for a in arms): arms for arms in best_loadouts(play, model)}
    options = [Option(name, name) for name in loadouts]
    arms = loadouts[(yield from choose("arms", "With what?", options, options[0].id))]
    return Fight(tuple(arm.id for arm in arms), target_id, attack_dice(play, model, arms, ()))


def _enemies_of(play: Play, model: Model) -> list[Model]:
    return [each for each in others_present(play.game, model) if each.gang_id != model.gang_id]


@handles(FreeFight)
def _free_fight(play: Play, effect: FreeFight, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if enemies := _enemies_of(play, model):
        fight = yield from _last_fight(play, model, enemies)
        play.queue(replace(cause, facts={SHOT_BY_SHOT: True}), fight)


@handles(LastStand)
def _last_stand(play: Play, effect: LastStand, cause: Cause) -> Asking[None]:
    return make_last_stand(play, effect, cause, _last_fight)
