"""Applying the outcome of an attack that the players have rolled by themselves."""

from msgspec.structs import replace

from necrodesk.model.asks import PASS, SIX
from necrodesk.model.effects import AmmoReport, Fight, Hit, Report, Shoot, Suffered
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks import passenger_guns, reports
from necrodesk.rules.common.attacks.arms import Attack, find_arm
from necrodesk.rules.common.attacks.circumstances import aim, without_a_facing
from necrodesk.rules.common.attacks.numbers import injuries_applied
from necrodesk.rules.common.attacks.protection import Blow, best_save, layer_use, save_modifiers
from necrodesk.rules.common.attacks.saves import note_field_saves
from necrodesk.rules.common.attacks.strikes import HIT_SIX, Strike
from necrodesk.rules.common.battle import harm
from necrodesk.rules.editions.modern import (
    declaring,
    firepower,
    follow_ups,
    hits,
    pushes,
    riders,
    shooting,
    wounding,
)
from necrodesk.rules.editions.modern.melee_dice import held_in, shares_of, wielding
from necrodesk.rules.editions.modern.melee_hits import HitRolls
from necrodesk.rules.editions.modern.stray_shots import strays
from necrodesk.rules.engine.asking import Asking, number
from necrodesk.rules.engine.play import Play

_ANY_SKILL = 4  # No hit roll is made, so a guest need not be asked for the real one.
_MANY = 9


def _spend_ammo(play: Play, attack: Attack, ammo: AmmoReport, cause: Cause) -> None:
    magazine = firepower.Magazine(play, attack, "cache" in attack.circumstances, cause)
    magazine.spend_as_reported(ammo)


def shoot(play: Play, shot: Shoot, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    arm = find_arm(play, model, shot.arm)
    report = shot.report
    if arm is None or report is None or not model.on_battlefield:
        return
    attack = aim(play, model, arm, shot)
    reports.use_up(play, attack.modifiers("hit", "BS", "firepower", "targeting"))
    if arm.kind == "shot" and not report.struck:
        for model_id in (yield from strays(play, model, shot, 1)):
            stray = shooting.hit_from(play, attack, without_a_facing(play, shot.ticks))
            play.queue(Cause(f"Hit by {arm.name}", fighter_id=model_id), stray)
    arms = yield from declaring.guns_fired(play, attack, shot)
    guns = [aim(play, model, each, shot) for each in arms]
    for each in arms:
        passenger_guns.note_fired(play, model, each)
    yield from reports.land_shot(play, guns, shot, report)
    for gun, ammo in zip(guns, (yield from reports.ammo_of_each(guns, report)), strict=True):
        if ammo or firepower.rolls_to_hit(gun):
            _spend_ammo(play, gun, ammo, cause)
        else:
            cache = "cache" in shot.ticks
            yield from firepower.spend_without_hit_roll(
                play, gun, firepower.Volley(1), cache, cause
            )


def fight(play: Play, order: Fight, report: Report, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    fighting = wielding(play, model, held_in(play, model, order), order.ticks)
    shares = shares_of(play, model, order, None)
    weapons = [HitRolls(play, model, share, order, _ANY_SKILL) for share in shares]
    reports.use_up(play, fighting.modifiers("attacks", "attack-dice", "hit", "WS"))
    play.update_model(model.id, missed=None if report.struck else order.dice)
    guns = [each.attack for each in weapons if each.is_fired]
    for gun, ammo in zip(guns, (yield from reports.ammo_of_each(guns, report)), strict=True):
        _spend_ammo(play, gun, ammo, cause)
    if not report.struck:
        play.log_fighter(model.id, "Misses")
    for suffered in report.struck:
        held = [(each.attack.arm, each.hit) for each in weapons]
        rolls = weapons[(yield from reports.which_did_it(held, suffered))]
        rolls.hit = replace(rolls.hit, suffered=suffered)
        rolls.land(play, [SIX if report.six else PASS])


def _wear_armour(play: Play, strike: Strike, blows: list[Blow]) -> None:
    """A layer that is stripped off by making a save is gone, though the save failed."""
    for blow in blows:
        save = best_save(play, strike, blow, save_modifiers(strike, blow))
        if save and save.layer:
            save.layer.source.spend(play, "game", layer_use(save.layer))


def _harm(play: Play, strike: Strike, suffered: Suffered) -> Asking[None]:
    facts = (HIT_SIX,) if strike.hit.sixes else ()
    damage = wounding.plain_damage(strike, facts)
    blows = [Blow(strike.hit.ap, damage, facts)] * suffered.wounds
    _wear_armour(play, strike, blows)
    if suffered.result == "wound":
        # A push that is cut short adds to the Damage, which the outcome has yet to settle.
        pushed = yield from pushes.pushed_by_hit_rolls(play, strike, [each.facts for each in blows])
        blows = [Blow(strike.hit.ap, damage, each) for each in pushed]
        blows = yield from pushes.pushed_by_a_blast(play, strike, blows)
        yield from hits.do_harm(play, strike, blows)
        return
    yield from hits.note_unsaved(play, strike, blows)
    if strike.target(play).on_battlefield:
        blame = hits.blame_for(strike.hit) or harm.Blame()
        faces = suffered.injuries
        if suffered.result == "flesh_wound":
            # If that is the worst of the dice, then it is what all of them show.
            dice = injuries_applied(play, strike, damage, suffered.wounds)
            faces = ["flesh_wound"] * max(dice, len(faces))
        reports.injure(play, strike, faces, blame, takes_wounds=damage is not None)


def _most_wounds(hit: Hit) -> int:
    """An outcome does not say how many hits there were, but most shots have only one."""
    return _MANY if hit.kind == "melee" or "rapid-fire" in hit.traits else 1


def take_hit(play: Play, hit: Hit, suffered: Suffered) -> Asking[None]:
    model = play.game.models[suffered.target]
    if not model.on_battlefield:
        return
    if hit.asks_profile and suffered.result == "wound":
        hit = replace(hit, damage=(yield from number("damage", "Damage", 1, 12, hit.damage or 1)))
    strike = Strike(play, hit, model.id)
    is_unsaved = suffered.result not in ("hit", "pinned")
    can_wound = yield from wounding.tries_to_wound(play, strike)
    most_saved = _most_wounds(hit) - (suffered.wounds if is_unsaved else 0)
    if can_wound and most_saved > 0:
        yield from note_field_saves(play, strike, most_saved)
    afterwards = []
    if suffered.result == "pinned" and model.status == "active":
        harm.set_status(play, model.id, "pinned")
    elif not is_unsaved:
        play.log_fighter(model.id, "No wound")
        if riders.seat_test(strike):
            yield from hits.pin(play, strike)
    else:
        yield from _harm(play, strike, suffered)
        yield from hits.pin(play, strike, hits.HARMED)
        if (yield from pushes.goes_through(play, strike)):
            afterwards.append(follow_ups.WENT_THROUGH)
    if not can_wound:
        yield from follow_ups.deliver_chem(play, strike)
    if strike.target(play).on_battlefield:
        yield from hits.follow_up(play, strike, afterwards)
    reports.shake_friends(play, model)
