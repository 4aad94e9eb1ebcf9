"""Every number of a shot or a fight, before any dice."""

from msgspec.structs import replace

from necrodesk.model.effects import Fight, Hit, HitResult, Shoot
from necrodesk.model.game import Model
from necrodesk.rules.common.attacks import bearing, follow_ups, numbers
from necrodesk.rules.common.attacks.arm import WieldedProfile
from necrodesk.rules.common.attacks.arms import Attack
from necrodesk.rules.common.attacks.circumstances import aim
from necrodesk.rules.common.attacks.numbers import DAMAGE, INJURY, TO_HIT
from necrodesk.rules.common.attacks.procedures import Number, Numbers
from necrodesk.rules.common.attacks.protection import Blow
from necrodesk.rules.common.attacks.rehearsal import rehearse
from necrodesk.rules.common.attacks.strikes import BLOCKED, Strike, working
from necrodesk.rules.common.attacks.targeting import facts_of_the_pair
from necrodesk.rules.common.battle.checks import check
from necrodesk.rules.common.battle.engagement import engage
from necrodesk.rules.common.battle.state import battle_stats
from necrodesk.rules.editions.modern import (
    blasts,
    firepower,
    hits,
    melee_dice,
    riders,
    wounding,
)
from necrodesk.rules.editions.modern.hit_roll import hit_bonuses, roll_to_hit, six_matters
from necrodesk.rules.editions.modern.melee_dice import AT_REACH, BEHIND, CHARGED, REACTION
from necrodesk.rules.editions.modern.melee_hits import HitRolls
from necrodesk.rules.editions.modern.melee_reactions import (
    blow_in_passing,
    can_react,
    reaction_orders,
)
from necrodesk.rules.editions.modern.pushes import PUSHED
from necrodesk.rules.editions.modern.shooting import hit_from
from necrodesk.rules.engine.chances import as_usual
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import is_down
from necrodesk.words import DASH, counted

_OF_A_SHOT = (
    "hit", "BS", "targeting", "choice-of-target", "careful-aim", "firepower", "ammo",
    "second-target", "shooting-skill",
)  # fmt: skip
_OF_A_FIGHT = ("hit", "WS", "targeting", "choice-of-target", "melee-hit", "hit-lands")
_OF_A_HIT = (
    *bearing.OF_A_HIT, "wound-need", "wound-rolls", "avoid-wound", "damage-taken", "harm",
    "worse-injury", "push", "pierce", "follow-up", "wound-dealt", "dose", "field-success",
)  # fmt: skip


def _damage(play: Play, strike: Strike) -> tuple[Number, Number]:
    """The Damage of one unsaved wound, and the Injury dice that it brings."""
    hit = strike.hit
    wounds, dice = as_usual(hits.damage_of(play.fork(), strike, [Blow(hit.ap, hit.damage)]))
    if not wounds and not dice:
        return Number(DAMAGE, DASH, strike.modifiers("harm").ignored_by), Number(INJURY, "None")
    injury = numbers.injury_number(play, strike, None if dice else wounds)
    if dice:
        return Number(DAMAGE, DASH, "Straight to Injury dice"), injury
    if hit.asks_profile:
        return Number(DAMAGE, numbers.UNKNOWN, "The weapon's"), injury
    changes = working("D", hit.damage or 0, strike.modifiers("damage", "damage-taken"))
    return Number(DAMAGE, str(wounds), changes or "for each wound"), injury


def _results(strike: Strike, target: Model, injury: Number) -> tuple[HitResult, ...]:
    pinning = strike.modifiers("pinning")
    results: list[HitResult] = []
    is_pinned = pinning.happens(strike.hit.kind != "melee") and not riders.seat_test(strike)
    if target.status == "active" and is_pinned:
        results.append("pinned")
    if not results or pinning.pending:
        results.append("hit")
    results.append("wound")
    if injury.value != "None":
        results += numbers.INJURIES
    return tuple(results)


def _push(play: Play, strike: Strike) -> list[Number]:
    """The face that pushes the target back, if one can and it is known."""
    modifiers = strike.modifiers("push")
    if not modifiers.each or not modifiers.happens():
        return []
    run = rehearse(play, lambda trial: strike.need_from(trial, "push"))
    if run.asked("own-S") or not isinstance(run.result, int) or run.result > 6:
        return []
    dice = "A fresh D6" if strike.hit.kind == "area" else "The hit dice"
    reason = f'{dice}: pushed 1"'
    blocked = wounding.plain_damage(strike, (PUSHED, BLOCKED))
    if blocked != wounding.plain_damage(strike, ()):
        reason += f", D {blocked} if blocked"
    return [Number(modifiers.each[0].name, f"{run.result}+", reason)]


def _keeping_seat(play: Play, strike: Strike, target: Model) -> list[Number]:
    test = riders.seat_test(strike)
    if test is None or target.status != "active":
        return []
    bonus = [test.modifier] if test.modifier else []
    run = rehearse(play, lambda trial: check(trial, target, "I", bonus=bonus, purpose=test.purpose))
    reason = "Initiative, or is knocked down"
    return [Number("Mounted", numbers.need_of(ask), reason) for ask in run.rolls("check-I")[:1]]


def _from_the_hit_on(play: Play, hit: Hit, target: Model) -> Numbers:
    if target.fighter.is_vehicle:
        from necrodesk.rules.editions.modern.vehicles.numbers import from_the_hit_on

        return from_the_hit_on(play, hit, target)
    landing = numbers.Landing(play, hits.take_hit, hit, target)
    strike = Strike(play, hit, target.id)
    damage, injury = _damage(play, strike)
    steps = [each for each in _OF_A_HIT if each != "pinning" or target.status == "active"]
    if hit.kind == "melee" and "pinning" in steps:
        steps.remove("pinning")
    abilities = (
        *landing.other_rolls,
        *_push(play, strike),
        *_keeping_seat(play, strike, target),
        *bearing.bearing_on(play, strike, steps, hit.by),
        *bearing.set_off(play, follow_ups.listeners(strike)),
    )
    rolls = landing.to_wound, landing.save, damage, injury
    injuries = numbers.injuries_applied(play, strike, wounding.plain_damage(strike, ()))
    return Numbers(hit.by, rolls, abilities, _results(strike, target, injury), injuries=injuries)


def _to_hit(play: Play, attack: Attack, shot: Shoot) -> Number:
    if attack.arm.kind == "template":
        return Number(TO_HIT, "Hits", "All under the template")
    if not firepower.rolls_to_hit(attack):
        skill = battle_stats(play, attack.model)["BS"].value or "BS"
        inches = f"D6 + {skill}" if blasts.WILD in play.game.options else "D6"
        return Number(TO_HIT, "Scatter", f'An arrow: {inches}". A Hit and a 1: a mishap')
    if "beyond" in shot.ticks:
        return Number(TO_HIT, DASH, "Beyond Long range")
    modifiers = attack.modifiers("hit", "BS")
    bonuses = [*hit_bonuses(play, attack, shot, modifiers), *modifiers.amounts]
    return numbers.to_hit_with_a_shot(play, lambda trial: roll_to_hit(trial, attack, shot), bonuses)


def _firepower(play: Play, attack: Attack, wanted: int) -> list[Number]:
    dice = firepower.dice_due(play, attack, wanted)
    if not dice and attack.arm.ammo is None:
        return []
    reasons = []
    if dice and firepower.hails(play, attack):
        reasons.append("A hit roll for each hole")
    if attack.arm.ammo is not None:
        when = "Ammo symbol" if dice else "No symbol to roll"
        if attack.modifiers("ammo-tests").set_to:
            when = "Always"
        elif firepower.is_unreliable(attack):
            when = "A natural 6" if firepower.rolls_to_hit(attack) else "A 6 on a D6"
        reasons.append(
            f"{when}: {numbers.ammo_test(play, attack, 'cache' in attack.circumstances)}"
        )
    return [Number("Firepower", f"{dice} dice" if dice else "None", ". ".join(reasons))]


def shot_numbers(play: Play, model: Model, arm: WieldedProfile, shot: Shoot) -> Numbers:
    attack = aim(play, model, arm, shot)
    rolls = [_to_hit(play, attack, shot), *_firepower(play, attack, shot.firepower)]
    pair = facts_of_the_pair(play, model, play.game.models.get(shot.target))
    abilities = bearing.bearing_on(play, attack, _OF_A_SHOT, model.id, pair)
    if arm.modifies("cast-first"):
        then = "asked for with the outcome"
        abilities.append(bearing.characteristic_test(play, "Cast first", model.id, "Wil", then))
    if "not-nearest" in shot.ticks:
        then = "or must shoot the nearest"
        abilities.append(bearing.characteristic_test(play, "Priority", model.id, "Cl", then))
    hit = hit_from(play, attack, shot.ticks)
    landed = Numbers(model.id)
    if shot.target and Strike(play, hit).modifiers("blast-hits").happens():
        landed = _from_the_hit_on(play, hit, play.game.models[shot.target])
    rolls += landed.rolls
    return Numbers(
        model.id,
        tuple(rolls),
        bearing.not_yet_named([*abilities, *landed.abilities], rolls),
        landed.results,
        numbers.ammo_reports(attack),
        arm.kind == "shot" and six_matters(attack),
        injuries=landed.injuries,
    )


def _attack_dice(play: Play, model: Model, order: Fight, weapons: list[HitRolls]) -> Number:
    arms = melee_dice.held_in(play, model, order)
    fighting = melee_dice.wielding(play, model, arms, order.ticks)
    attacks = battle_stats(play, model)["A"].value
    reasons = [f"A {attacks}" if attacks else "The guest's A"]
    if len(arms) > 1:
        reasons.append("two weapons +1")
    if CHARGED in order.ticks:
        reasons.append("charge +1")
    reasons.append(melee_dice.dice_working(fighting).removeprefix("Attack dice: ").rstrip("."))
    dice = " + ".join(str(each.share.dice) for each in weapons)
    return Number("Attacks", dice if attacks else numbers.UNKNOWN, ", ".join(filter(None, reasons)))


def _hit_roll(play: Play, rolls: HitRolls, is_known: bool) -> Number:
    key = rolls.test.ask.key
    asks = rehearse(play, lambda trial: rolls.roll(trial, 1), [key]).rolls(key)
    return numbers.to_hit(asks[0], is_known) if asks else Number(TO_HIT, "Hits", "No roll")


def _one_side(play: Play, model: Model, order: Fight) -> Numbers:
    target = play.game.models[order.target]
    skill = battle_stats(play, model)["WS"].value
    named = next(iter(melee_dice.could_be_named(play, model, order)), None)
    shares = melee_dice.shares_of(play, model, order, named)
    weapons = [HitRolls(play, model, share, order, skill or 6) for share in shares]
    landed = [_from_the_hit_on(play, each.hit, target) for each in weapons]
    rolls = [
        _attack_dice(play, model, order, weapons),
        numbers.merged([_hit_roll(play, each, skill is not None) for each in weapons]),
        *map(numbers.merged, zip(*(each.rolls for each in landed), strict=True)),
    ]
    pair = facts_of_the_pair(play, model, target)
    abilities = [ability for each in landed for ability in each.abilities]
    for each in weapons:
        abilities += bearing.bearing_on(play, each.attack, _OF_A_FIGHT, model.id, pair)
        if each.parries:
            again = f"{target.name} has {counted(each.parries, 'hit')} rolled again."
            abilities.append(Number("Parry", "", again))
    guns = [each.attack for each in weapons if each.is_fired]
    for gun in guns:
        for number in _firepower(play, gun, gun.arm.rapid_fire):
            abilities.append(
                Number(gun.arm.name, "", f"Firepower: {number.value}. {number.reason}.")
            )
    results = dict.fromkeys(result for each in landed for result in each.results)
    return Numbers(
        model.id,
        tuple(rolls),
        bearing.not_yet_named(abilities, rolls),
        tuple(results),
        numbers.ammo_reports(guns[0]) if guns else (),
        any(six_matters(w.attack) or w.attack.modifiers("hit-lands").pending for w in weapons),
        " and ".join(dict.fromkeys(each.share.arm.name for each in weapons)),
        min(each.injuries for each in landed),
    )


def fight_numbers(play: Play, model: Model, order: Fight) -> tuple[Numbers, ...]:
    """The attacker's, and then those of the Reaction attacks that a standing target would make."""
    trial = play.fork()
    target = play.game.models[order.target]
    turns = BEHIND in order.ticks or target.status == "pinned"
    is_exchange = not {AT_REACH, REACTION} & set(order.ticks) and not is_down(play, target)
    is_exchange = is_exchange and not target.fighter.is_vehicle
    is_passing = riders.RIDE_BY in order.ticks
    if is_exchange and not is_passing:
        engage(trial, model.id, target.id)
    model = trial.game.models[model.id]
    target = trial.game.models[target.id]
    ours = _one_side(trial, model, replace(order, dice=max(1, order.dice)))
    if not is_exchange or not can_react(trial, target):
        return (ours,)
    reaction = next(iter(reaction_orders(trial, target, model, turns).values()))
    if is_passing:
        reaction = blow_in_passing(trial, target, model)
    return ours, _one_side(trial, target, reaction)
