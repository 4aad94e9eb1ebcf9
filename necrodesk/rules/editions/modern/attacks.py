"""The edition's attack, as the shared rules see it."""

from necrodesk.model.effects import Hit, Suffered
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.procedures import Attacks
from necrodesk.rules.editions.modern import (
    blasts,
    casting,
    firepower,
    hits,
    melee,
    melee_dice,
    melee_exchange,
    melee_odds,
    melee_ticks,
    numbers,
    odds,
    reported,
)
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.play import Play


def _take_hit(play: Play, hit: Hit, cause: Cause) -> Asking[None]:
    if play.game.models[cause.fighter_id].fighter.is_vehicle:
        from necrodesk.rules.editions.modern.vehicles import hits as vehicle_hits

        return vehicle_hits.take_hit(play, hit, cause)
    return hits.take_hit(play, hit, cause)


def _take_reported_hit(play: Play, hit: Hit, suffered: Suffered) -> Asking[None]:
    if play.game.models[suffered.target].fighter.is_vehicle:
        from necrodesk.rules.editions.modern.vehicles import hits as vehicle_hits

        return vehicle_hits.take_reported_hit(play, hit, suffered)
    return reported.take_hit(play, hit, suffered)


ATTACKS = Attacks(
    shoot=casting.shoot,
    fight=melee.fight,
    take_hit=_take_hit,
    attack_dice=melee_dice.attack_dice,
    begin_fight=melee_exchange.begin,
    melee_ticks=melee_ticks.ticks_on_offer,
    likely_melee_ticks=melee_ticks.likely_ticks,
    burst_choice=firepower.burst_choice,
    shot_odds=odds.shot_odds,
    fight_odds=melee_odds.fight_odds,
    scatter=blasts.scatter,
    begin_shot=casting.begin_shot,
    while_pinned="so stands up first, unless this is Blind Fire",
    shot_numbers=numbers.shot_numbers,
    fight_numbers=numbers.fight_numbers,
    take_reported_hit=_take_reported_hit,
    has_coup_de_grace=True,
    own_tables=(firepower.UNRELIABLE_ROLL,),
)
