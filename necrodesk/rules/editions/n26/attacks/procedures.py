"""The edition's attack, as the shared rules see it."""

from necrodesk.model.effects import Action, Fight, Shoot
from necrodesk.model.game import Model
from necrodesk.model.roster import WeaponProfile
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks import exchanges
from necrodesk.rules.common.attacks.arms import find_arm
from necrodesk.rules.common.attacks.circumstances import aim
from necrodesk.rules.common.attacks.declaring import set_up_shot
from necrodesk.rules.common.attacks.procedures import Arming, Attacks
from necrodesk.rules.editions.n26.attacks import (
    ammunition,
    declaring,
    exchange,
    grenades,
    hits,
    melee,
    melee_dice,
    numbers,
    odds,
    reported,
    shooting,
    turns,
)
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.play import Play

_HAND_WEAPON = WeaponProfile(
    "Hand weapon", "E", "-", "-", "-", "S", "-", "-", "-", ("Melee",), lethality="1"
)


def _shoot(play: Play, order: Shoot, cause: Cause) -> Asking[None]:
    """Each further gun is a shot of its own, behind all that the first one brings."""
    model = play.game.models[cause.fighter_id]
    if not order.arm:
        yield from set_up_shot(play, model, order)
        return
    arm = find_arm(play, model, order.arm)
    if arm is None:
        return
    shot = order if order.report else (yield from declaring.declare(play, model, arm, order))
    if shot is None:
        return
    further = yield from declaring.further_shots(play, model, arm, shot)
    attack = aim(play, model, arm, shot)
    if shot.report:
        yield from reported.shoot(play, attack, shot, shot.report)
    else:
        yield from shooting.fire_gun(play, attack, shot)
    shooting.set_off_by_the_shot(play, attack, shot)
    for each in further:
        name = f"Shoots {play.game.models[each.target].name}" if each.target else "Shoots"
        play.queue(Cause(name, fighter_id=model.id), each)


def _fight(play: Play, order: Fight, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if order.report:
        return reported.fight(play, model, order, order.report)
    return melee.strike(play, model, order)


def _action_for(play: Play, model: Model, order: Shoot | Fight) -> Action | None:
    if isinstance(order, Shoot):
        return declaring.action_for(play, model, order)
    return exchange.action_for(play, model, order)


ATTACKS = Attacks(
    shoot=_shoot,
    fight=_fight,
    take_hit=hits.take_hit,
    attack_dice=melee_dice.attack_dice,
    burst_choice=ammunition.burst_choice,
    shot_odds=odds.shot_odds,
    fight_odds=odds.fight_odds,
    begin_fight=exchange.begin,
    shot_numbers=numbers.shot_numbers,
    fight_numbers=numbers.fight_numbers,
    take_reported_hit=reported.take_hit,
    melee_ticks=turns.ticks_on_offer,
    likely_melee_ticks=turns.likely_ticks,
    scatter=shooting.scatter,
    arming=Arming(
        _HAND_WEAPON, is_ammo_by_profile=True, loadouts=melee_dice.loadouts_to_start_with
    ),
    suits_a_shot=declaring.suits_a_shot,
    action_for=_action_for,
    blasts_hit_whole_combats=True,
)
HANDLERS = (exchanges, exchange, grenades)
