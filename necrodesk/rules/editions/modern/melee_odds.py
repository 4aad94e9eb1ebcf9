"""The exact chances of one fighter's attacks. The target parries whenever it may."""

from functools import cache, partial

from msgspec.structs import replace

from necrodesk.model.asks import SIX
from necrodesk.model.effects import Fight
from necrodesk.model.game import Model
from necrodesk.rules.common.attacks.odds import Faces, Fate, Hits
from necrodesk.rules.common.attacks.procedures import Odds
from necrodesk.rules.common.battle.state import battle_stats, full_wounds
from necrodesk.rules.editions.modern import firepower
from necrodesk.rules.editions.modern.melee_dice import (
    could_be_named,
    dice_to_roll_for,
    held_in,
    shares_of,
    wielding,
)
from necrodesk.rules.editions.modern.melee_exchange import dares, dares_to_charge, first_strike
from necrodesk.rules.editions.modern.melee_hits import Guard, HitRolls, Rolls
from necrodesk.rules.editions.modern.odds import bullet_holes
from necrodesk.rules.editions.modern.victims import Target, victim_of
from necrodesk.rules.engine.asking import roll
from necrodesk.rules.engine.chances import Chances, certain, chances_of, repeated
from necrodesk.rules.engine.play import Play


def _tally(rolled: Rolls) -> tuple[Hits, Guard]:
    sixes = rolled.hits.count(SIX)
    return Hits(len(rolled.hits) - sixes, sixes), rolled.guard


def _melee_hits(play: Play, rolls: HitRolls, guard: Guard) -> Chances[tuple[Hits, Guard]]:
    """One share's hits, and what the target has used by the end of them."""
    attack = rolls.attack
    dice = rolls.share.dice

    def defend(rolled: Faces) -> Chances[tuple[Hits, Guard]]:
        return chances_of(play, lambda trial: rolls.defend(trial, rolled, guard), _tally)

    one_dice = chances_of(play, lambda trial: rolls.roll(trial, 1), tuple)
    handful = repeated(one_dice, (), lambda first, second: tuple(sorted(first + second)))

    def strike(count: int) -> Chances[tuple[Hits, Guard]]:
        return certain(count).then(handful).then(defend)

    if not attack.arm.rapid_fire:
        return strike(dice)
    holes = repeated(bullet_holes(play, attack, attack.arm.rapid_fire), 0)
    if firepower.hails(play, attack):  # A burst is taken to be fired.
        return certain(dice).then(holes).then(strike)

    def with_holes(end: tuple[Hits, Guard]) -> Chances[tuple[Hits, Guard]]:
        plain = holes(end[0].plain).map(Hits)
        sixes = holes(end[0].sixes).map(lambda count: Hits(sixes=count))
        return plain.plus(sixes).map(lambda landed: (landed, end[1]))

    return strike(dice).then(with_holes)


def _after_share(
    play: Play, victim: Target, before: Chances[tuple[Fate, Guard]], rolls: HitRolls
) -> Chances[tuple[Fate, Guard]]:
    struck = victim.hit_by(rolls.hit)
    hits = cache(partial(_melee_hits, play, rolls))

    @cache
    def landed(fate: Fate, hits: Hits) -> Chances[Fate]:
        return struck(fate, certain(hits))

    def after(start: tuple[Fate, Guard]) -> Chances[tuple[Fate, Guard]]:
        fate, guard = start
        if fate.is_out:
            return certain((fate, Guard()))
        return hits(guard).then(lambda end: landed(fate, end[0]).map(lambda now: (now, end[1])))

    return before.then(after)


def _attack_dice(play: Play, model: Model, fight: Fight) -> Chances[int]:
    def rolled(dice: str) -> Chances[int]:
        return chances_of(play, lambda trial: roll("more-dice", "", dice), int)

    total = certain(fight.dice)
    for each in dice_to_roll_for(wielding(play, model, held_in(play, model, fight), fight.ticks)):
        total = total.plus(rolled(each.modifier.dice))
    return total


def _after_attacks(play: Play, model: Model, fight: Fight, victim: Target) -> Chances[Fate]:
    skill = battle_stats(play, model)["WS"].value
    assert skill is not None

    def fates(dice: int) -> Chances[Fate]:
        order = replace(fight, dice=dice)
        named = next(iter(could_be_named(play, model, order)), None)
        so_far = certain((victim.unharmed, Guard()))
        for share in shares_of(play, model, order, named):
            so_far = _after_share(play, victim, so_far, HitRolls(play, model, share, order, skill))
        return so_far.map(lambda end: end[0])

    return _attack_dice(play, model, fight).then(fates)


def _if_it_dares(play: Play, model: Model, fight: Fight, victim: Target) -> Chances[Fate]:
    target = play.game.models[fight.target]
    fought = _after_attacks(play, model, fight, victim)
    daring = chances_of(play, lambda trial: dares(trial, fight, model, target), bool)
    return daring.then(lambda does: fought if does else certain(victim.unharmed))


def _after_contact(play: Play, model: Model, fight: Fight, victim: Target) -> Chances[Fate]:
    """A target who makes its Reaction attacks first may fell the attacker before it strikes."""
    first = first_strike(play, fight, model, play.game.models[fight.target])
    if first is None:
        return _if_it_dares(play, model, fight, victim)
    engaged, reaction = first
    attacker = victim_of(engaged, engaged.game.models[model.id])
    if attacker is None:
        return _if_it_dares(play, model, fight, victim)

    def strikes(own: Fate) -> Chances[Fate]:
        if own.is_down:
            return certain(victim.unharmed)
        now = play.fork()
        now.update_model(
            model.id,
            wounds_lost=full_wounds(play, model) - own.wounds,
            flesh_wounds=model.flesh_wounds + own.flesh_wounds,
        )
        return _if_it_dares(now, now.game.models[model.id], fight, victim)

    struck = _after_attacks(engaged, engaged.game.models[fight.target], reaction, attacker)
    return struck.map(lambda own: replace(own, was_hit=False, was_wounded=False)).then(strikes)


def fight_odds(play: Play, model: Model, fight: Fight) -> Odds | None:
    target = play.game.models.get(fight.target)
    skill = battle_stats(play, model)["WS"].value
    victim = victim_of(play, target)
    if target is None or victim is None or model.is_stand_in or not skill:
        return None
    fought = _after_contact(play, model, fight, victim)
    charging = chances_of(play, lambda trial: dares_to_charge(trial, fight, model, target), bool)
    return victim.odds(charging.then(lambda does: fought if does else certain(victim.unharmed)))
