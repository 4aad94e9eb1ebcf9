"""One fighter's attacks in close combat, as far as the hits. `melee_exchange.py` has the rest."""

from collections import Counter

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.effects import Fight
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.arm import WieldedProfile
from necrodesk.rules.common.attacks.arms import Attack
from necrodesk.rules.common.attacks.procedures import SHOT_BY_SHOT
from necrodesk.rules.common.attacks.targeting import drawn_target, eligible_targets, is_reckless
from necrodesk.rules.common.battle.checks import known_value
from necrodesk.rules.common.battle.engagement import foes_of
from necrodesk.rules.editions.modern import firepower, reported
from necrodesk.rules.editions.modern.melee_dice import (
    NAMED_DICE,
    Share,
    could_be_named,
    dice_to_roll_for,
    disarmed_by,
    held_in,
    shares_of,
    wielding,
)
from necrodesk.rules.editions.modern.melee_hits import Guard, HitRolls, Rolls
from necrodesk.rules.engine.asking import Asking, choose, roll
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted

_BURST = "burst"


def _is_burst(arm: WieldedProfile) -> Asking[bool]:
    options = (Option(_BURST, "Sustained burst"), Option("single", "Single shot"))
    detail = "A burst makes a hit roll for each bullet hole."
    return (
        yield from choose("burst", f"How is {arm.name} fired?", options, _BURST, detail)
    ) == _BURST


def _firepower_dice(arm: WieldedProfile) -> Asking[int]:
    most = max(1, arm.rapid_fire)
    options = [Option(str(dice), f"{dice} Firepower dice") for dice in range(1, most + 1)]
    prompt = f"How many for each attack with {arm.name}?"
    return int((yield from choose("firepower-count", prompt, options, str(most))))


def _strike(play: Play, rolls: HitRolls, dice: int, guard: Guard) -> Asking[Rolls]:
    rolled = yield from rolls.roll(play, dice)
    result = yield from rolls.defend(play, rolled, guard)
    said = counted(len(result.hits), "hit") if result.hits else "a miss"
    play.log_fighter(rolls.attack.model.id, f"{rolls.name}: {said}")
    return result


def _volleys(
    play: Play, attack: Attack, attacks: int, wanted: int
) -> Asking[list[firepower.Volley]]:
    volleys = []
    for _ in range(attacks):
        volleys.append((yield from firepower.roll_firepower(play, attack, wanted)))
    return volleys


def _fire(play: Play, rolls: HitRolls, guard: Guard, cause: Cause) -> Asking[tuple[Rolls, int]]:
    """Each attack has its Firepower dice. Returns the hits, and how many hit rolls missed."""
    attack = rolls.attack
    dice = rolls.share.dice
    if firepower.hails(play, attack) and SHOT_BY_SHOT in cause.facts:
        burst = yield from _is_burst(attack.arm)
        volleys = yield from _volleys(play, attack, dice, int(burst))
        dice = sum(volley.holes for volley in volleys)
        result = yield from _strike(play, rolls, dice, guard)
        hits = list(result.hits)
    else:
        result = yield from _strike(play, rolls, dice, guard)
        wanted = yield from _firepower_dice(attack.arm)
        volleys = yield from _volleys(play, attack, dice, wanted)
        # The attacks that hit take the first Firepower dice to be rolled.
        hits = []
        for hit, volley in zip(result.hits, volleys, strict=False):
            hits += [hit] * volley.holes
    magazine = firepower.Magazine(play, attack, False, cause)
    for _ in range(result.sixes):
        yield from magazine.natural_six()
    magazine.spend(firepower.Volley(len(hits), sum(volley.symbols for volley in volleys)))
    return replace(result, hits=tuple(hits)), dice - len(result.hits)


def _with_rolled_dice(play: Play, model: Model, order: Fight) -> Asking[Fight]:
    fighting = wielding(play, model, held_in(play, model, order), order.ticks)
    for each in dice_to_roll_for(fighting):
        more = yield from roll("more-dice", f"{each.name}: more attacks", each.modifier.dice)
        order = replace(order, dice=order.dice + more)
    for each in fighting.modifiers("attacks", "attack-dice"):
        each.spend(play)
    return order


def _named_arm(play: Play, model: Model, order: Fight) -> Asking[WieldedProfile | None]:
    arms = could_be_named(play, model, order)
    if len({arm.name for arm in arms}) < 2:
        return next(iter(arms), None)
    ability = wielding(play, model, arms[:1], order.ticks).modifiers(NAMED_DICE).each[0].name
    options = [Option(arm.id, arm.name) for arm in arms]
    picked = yield from choose("named", f"{ability}: which weapon's dice?", options, arms[0].id)
    return next(arm for arm in arms if arm.id == picked)


def _aimed(play: Play, model: Model, share: Share, target_id: str) -> Asking[dict[str, int]]:
    """How many of these dice fall on each fighter."""
    attack = Attack(play, model, share.arm, facts=("melee", *share.facts))
    if not is_reckless(attack):
        return {target_id: share.dice}
    known = tuple(foe.id for foe in foes_of(play, model) if foe.id != target_id)
    where = f"within reach of {share.arm.name}"
    eligible = yield from eligible_targets(play, attack, target_id, where, known)
    struck: Counter[str] = Counter()
    for _ in range(share.dice):
        struck[(yield from drawn_target(play, eligible))] += 1
    return struck


def fight(play: Play, effect: Fight, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if not model.on_battlefield:
        return
    if effect.report:
        yield from reported.fight(play, effect, effect.report, cause)
        return
    if reason := disarmed_by(play, effect):
        play.log_fighter(model.id, f"Fights unarmed: {reason}")
    skill = yield from known_value(play, model.id, "WS")
    order = yield from _with_rolled_dice(play, model, effect)
    named = yield from _named_arm(play, model, order)
    guards: dict[str, Guard] = {}
    landed = []
    missed = 0
    for share in shares_of(play, model, order, named):
        for target_id, dice in (yield from _aimed(play, model, share, order.target)).items():
            at_target = replace(order, target=target_id)
            rolls = HitRolls(play, model, replace(share, dice=dice), at_target, skill)
            guard = guards.get(target_id, Guard())
            if rolls.is_fired:
                result, misses = yield from _fire(play, rolls, guard, cause)
            else:
                result = yield from _strike(play, rolls, dice, guard)
                misses = dice - len(result.hits)
            guards[target_id] = result.guard
            if target_id == order.target:
                missed += misses
            if result.hits:
                landed.append((rolls, result.hits))
    play.update_model(model.id, missed=missed)
    # These are queued last, so that a Sidearm's Ammo test comes before any wound roll.
    for rolls, hits in landed:
        rolls.land(play, hits)
