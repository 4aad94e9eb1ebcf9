"""Every number of a classic shot or hand-to-hand exchange, before any dice."""

from necrodesk.model.effects import Fight, Hit, HitResult, Shoot
from necrodesk.model.game import Model
from necrodesk.rules.common.attacks import bearing, numbers
from necrodesk.rules.common.attacks.arm import WieldedProfile
from necrodesk.rules.common.attacks.arms import Attack, hit_of
from necrodesk.rules.common.attacks.circumstances import HitRoll, aim, shot_bonuses
from necrodesk.rules.common.attacks.numbers import DAMAGE, TO_HIT, UNKNOWN
from necrodesk.rules.common.attacks.procedures import Number, Numbers
from necrodesk.rules.common.attacks.rehearsal import rehearse
from necrodesk.rules.common.attacks.strikes import Strike
from necrodesk.rules.common.battle.checks import known_value
from necrodesk.rules.common.battle.state import battle_stats
from necrodesk.rules.editions.classic import blows, hits, recalled, shooting, wielding
from necrodesk.rules.editions.classic.combatants import Combatant, expected_exchange
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.chances import as_usual
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted, signed

_OF_A_SHOT = ("hit", "BS", "ammo", "second-gun")
_OF_A_FIGHT = (
    "fear", "jumping-clear", "disarming", "combat-reroll", "fumbles", "winning-draws",
    "merged-hits", "kick", "throw", "traded-parries", "each-fumble",
)  # fmt: skip
_OF_A_HIT = (*bearing.OF_A_HIT, "avoid-hit", "extra-save")


def _from_the_hit_on(play: Play, hit: Hit, target: Model) -> Numbers:
    landing = numbers.Landing(play, hits.take_hit, hit, target)
    strike = Strike(play, hit, target.id)
    least = rehearse(play, lambda trial: hits.roll_damage(trial, strike))
    assert isinstance(least.result, int)
    value = next((ask.dice for ask in least.rolls("damage")), str(least.result))
    damage = Number(DAMAGE, UNKNOWN if hit.asks_profile else value, "for each wound")
    rolls = (
        landing.to_wound,
        landing.save,
        damage,
        numbers.injury_number(play, strike, least.result),
    )
    abilities = bearing.bearing_on(play, strike, _OF_A_HIT, hit.by)
    abilities += bearing.set_off(play, strike.abilities)
    pinning = strike.modifiers("pinning")
    results: list[HitResult] = []
    if hit.kind != "melee" and target.status == "active" and pinning.happens():
        results.append("pinned")
    if not results or pinning.pending:
        results.append("hit")
    return Numbers(hit.by, rolls, tuple(abilities), (*results, "wound", *numbers.INJURIES))


def _to_hit(play: Play, attack: Attack, shot: Shoot) -> Number:
    def roll(trial: Play) -> Asking[HitRoll]:
        skill = yield from known_value(trial, attack.model.id, "BS")
        return (yield from shooting.roll_to_hit(trial, attack, shot, skill))

    if attack.arm.kind == "template":
        return Number(TO_HIT, "Hits", "All under the template")
    modifiers = attack.modifiers("hit", "BS", facts=wielding.facts_of(attack.model, [attack.arm]))
    bonuses = [*shot_bonuses(play, attack.arm, shot, modifiers), *modifiers.amounts]
    return numbers.to_hit_with_a_shot(play, roll, bonuses)


def _shots(play: Play, attack: Attack, shot: Shoot) -> Number:
    run = rehearse(play, lambda trial: shooting.roll_shots(trial, attack, shot))
    value = next((ask.dice for ask in run.rolls("shots")), str(run.result))
    reasons = [shooting.shots_of(play, attack).reason]
    if attack.arm.ammo is not None:
        when = ", always" if attack.modifiers("ammo-tests").number(0) else ", on a 6 to hit"
        reasons.append(f"Ammo{when}: {numbers.ammo_test(play, attack, False)}")
    return Number("Shots", value, ". ".join(filter(None, reasons)))


def shot_numbers(play: Play, model: Model, arm: WieldedProfile, shot: Shoot) -> Numbers:
    attack = aim(play, model, arm, shot)
    landed = Numbers(model.id)
    if shot.target:
        hit = hit_of(play, model, arm, "shot" if arm.kind == "shot" else "area", shot.ticks)
        landed = _from_the_hit_on(play, hit, play.game.models[shot.target])
    rolls = _to_hit(play, attack, shot), _shots(play, attack, shot), *landed.rolls
    abilities = [*bearing.bearing_on(play, attack, _OF_A_SHOT, model.id), *landed.abilities]
    named = bearing.not_yet_named(abilities, rolls)
    return Numbers(model.id, rolls, named, landed.results, numbers.ammo_reports(attack))


def _one_side(play: Play, fighter: Combatant, foe_id: str) -> Numbers:
    model = play.game.models[fighter.id]
    arms = wielding.arms_with_ids(play, model, fighter.arms)
    struck = as_usual(blows.blows_of(play.fork(), model, arms, fighter.ticks))
    landed = [_from_the_hit_on(play, hit, play.game.models[foe_id]) for hit in struck]
    is_known = battle_stats(play, model)["WS"].value is not None
    dice = ", ".join([f"A {fighter.dice[0].value}", *numbers.amounts_in_words(fighter.dice[1:])])
    skill = f"WS {fighter.bonuses[0].value}" if is_known else "the guest's WS"
    bonuses = [skill, *numbers.amounts_in_words(fighter.bonuses[1:])]
    score = signed(fighter.bonus) if is_known else UNKNOWN
    rolls = (
        Number("Dice", UNKNOWN if model.is_stand_in else str(fighter.dice_count), dice),
        Number("Score", score, ", ".join(["Best dice", *bonuses])),
        *map(numbers.merged, zip(*(each.rolls for each in landed), strict=True)),
    )
    fighting = wielding.fighting_with(play, model, arms, fighter.ticks, foe_id)
    abilities = bearing.bearing_on(play, fighting, _OF_A_FIGHT, model.id)
    abilities += [ability for each in landed for ability in each.abilities]
    if fighter.parries:
        parries = counted(fighter.parries, "parry", "parries")
        abilities.append(Number("Parry", "", f"{fighter.name} has {parries}."))
    named = bearing.not_yet_named(abilities, rolls)
    if fighter.unverified:
        named = (*named, Number("Rules", "", recalled.caveat(fighter.unverified)))
    return Numbers(model.id, rolls, named, landed[0].results, arms=wielding.name_of(arms))


def fight_numbers(play: Play, model: Model, order: Fight) -> tuple[Numbers, ...]:
    exchange = expected_exchange(play, model.id, order)
    ours = _one_side(play, exchange.attacker, order.target)
    return ours, _one_side(play, exchange.defender, model.id)
