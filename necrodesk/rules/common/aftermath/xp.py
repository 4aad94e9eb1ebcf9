"""The XP that a battle pays, in either sequence."""

from necrodesk.model.base import Amount, itemised
from necrodesk.model.game import Model
from necrodesk.rules.common.battle.deed_xp import blows_by, deed_awards
from necrodesk.rules.common.battle.scenario_rewards import scenario_xp, times_earned
from necrodesk.rules.common.roster.ranks import title
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.play import Play


def battle_awards(play: Play, model: Model) -> Asking[list[Amount]]:
    return [*(yield from scenario_xp(play, model)), *deed_awards(play, model.id), *model.extra_xp]


def _kills(play: Play, model: Model) -> int:
    blows = (deed for deed in blows_by(play.game, model.id) if deed.kind == "out_of_action")
    victims = [play.game.models[deed.target].fighter for deed in blows]
    rigs = play.pack.roster.rigs
    if rigs and rigs.wearers in model.fighter.subtypes:
        victims = [each for each in victims if each.category not in rigs.not_kills]
    return len(victims)


def pay_xp(play: Play, model: Model, awards: list[Amount]) -> None:
    fighter, gained = play.fighter(model.id), sum(award.value for award in awards)
    kills = _kills(play, model)
    play.update_fighter(model.id, xp=fighter.xp + gained, kills=fighter.kills + kills)
    play.update_model(model.id, xp_paid=(fighter.xp, fighter.xp + gained))
    working = itemised(award for award in awards if award.value)
    old, new = (
        title(play, play.gangs[model.gang_id], each) for each in (fighter, play.fighter(model.id))
    )
    risen = f": {new}" if new != old else ""
    play.log_fighter(model.id, f"+{gained} XP, now {fighter.xp + gained}{risen}", working)


def earns(play: Play, model: Model) -> bool:
    if not play.fighter(model.id).on_roster:
        return False
    if model.took_part:
        return True
    return any(each.to_leader and times_earned(play, model, each) for each in play.scenario.xp)
