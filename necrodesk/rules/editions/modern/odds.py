"""The exact chances of an attack, from the very rolls that the attack makes.

Every question gets its usual answer: the hit is from the front, there is no cover against a
blast, a failure is rolled again where it may be, and the target parries.
"""

from functools import cache, partial

from necrodesk.model.asks import SIX
from necrodesk.model.effects import Fight, Hit, Shoot
from necrodesk.model.game import Model
from necrodesk.rules.common.attacks.arm import MELEE, WieldedProfile
from necrodesk.rules.common.attacks.arms import Attack, hit_of
from necrodesk.rules.common.attacks.circumstances import HitRoll, aim
from necrodesk.rules.common.attacks.odds import (
    Faces,
    Fate,
    Harm,
    Hits,
    Landing,
    Victim,
    harm_of,
    injury_dice,
    is_known,
)
from necrodesk.rules.common.attacks.procedures import Odds
from necrodesk.rules.common.attacks.saves import unsaved
from necrodesk.rules.common.attacks.strikes import HIT_SIX, Strike
from necrodesk.rules.common.battle.state import battle_stats
from necrodesk.rules.editions.modern import firepower, hits, melee, shooting
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.chances import (
    Chances,
    as_it_is,
    certain,
    chances_of,
    repeated,
    without_asking,
)
from necrodesk.rules.engine.play import Play


def _one_hit(play: Play, strike: Strike, facts: tuple[str, ...]) -> Chances[Harm]:
    test = without_asking(hits.wound_test(play, strike, facts))
    if test is None:
        return certain(Harm(hit=True))

    def one_wound_roll(trial: Play) -> Asking[Harm]:
        blows = yield from hits.roll_to_wound(trial, strike, test, 1, facts)
        through = yield from unsaved(trial, strike, blows)
        return Harm(True, bool(through), *hits.damage_of(strike, through))

    rolls = chances_of(play, lambda trial: hits.wound_rolls(strike, 1, facts), int)
    return rolls.then(repeated(chances_of(play, one_wound_roll, as_it_is), Harm()))


def _landing(hit: Hit, target_id: str, play: Play) -> Landing:
    strike = Strike(play, hit, target_id)
    plain = _one_hit(play, strike, ())
    from_a_six = _one_hit(play, strike, (HIT_SIX,)) if strike.turns_on(HIT_SIX) else plain
    if not strike.modifiers("injury").happens():
        return Landing(harm_of(plain, from_a_six), lambda dice: certain(()))
    one_dice = chances_of(play, lambda trial: hits.roll_injuries(trial, strike, 1), tuple)
    rolled = injury_dice(one_dice)

    @cache
    def settled(faces: Faces) -> Chances[Faces]:
        return chances_of(play, lambda trial: hits.settle_injuries(trial, strike, faces), tuple)

    return Landing(harm_of(plain, from_a_six), cache(lambda dice: rolled(dice).then(settled)))


def _bullet_holes(play: Play, attack: Attack, wanted: int) -> Chances[int]:
    dice = firepower.dice_due(play, attack, wanted)
    if not attack.arm.rapid_fire or not dice:
        return certain(1)
    one_dice = chances_of(play, lambda trial: firepower.roll_one(trial, attack), firepower.holes_in)
    return certain(dice).then(repeated(one_dice, 0))


def _as_hits(rolled: HitRoll) -> Hits:
    if not rolled.hit:
        return Hits()
    return Hits(sixes=1) if rolled.six else Hits(plain=1)


def _for_each_hole(landed: Chances[Hits], holes: Chances[int]) -> Chances[Hits]:
    return landed.then(lambda one: holes.map(lambda n: Hits(one.plain * n, one.sixes * n)))


def shot_odds(play: Play, model: Model, arm: WieldedProfile, shot: Shoot) -> Odds | None:
    """None where a figure is not known, or where it rests on how a marker scatters."""
    target = play.game.models.get(shot.target)
    if target is None or not is_known(play, model, "BS") or not is_known(play, target, "T"):
        return None
    attack = aim(play, model, arm, shot)
    hit = hit_of(play, model, arm, "shot" if arm.kind == "shot" else "area", shot.ticks)
    if hit.asks_profile or (arm.kind == "blast" and not firepower.rolls_to_hit(attack)):
        return None
    victim = Victim(play, target)
    landing = partial(_landing, hit, target.id)
    if "beyond" in shot.ticks:
        return victim.odds(certain(victim.unharmed))
    holes = _bullet_holes(play, attack, shot.firepower)
    hails = firepower.hails(play, attack)
    if arm.kind == "template":
        return victim.odds(holes.then(victim.one_by_one(landing, certain(Hits(1)))))
    skill = battle_stats(play, model)["BS"].value or 0
    rolled = chances_of(play, lambda t: shooting.roll_to_hit(t, attack, shot, skill), _as_hits)
    if arm.kind == "shot":
        landed = holes.then(repeated(rolled, Hits())) if hails else _for_each_hole(rolled, holes)
        return victim.odds(victim.struck_by(landing)(victim.unharmed, landed))
    # Each marker lands by itself, and a natural 6 is nothing to a blast.
    on_target = rolled.map(lambda one: Hits(one.plain + one.sixes))
    if hails:
        return victim.odds(holes.then(victim.one_by_one(landing, on_target)))
    all_land = holes.then(victim.one_by_one(landing, certain(Hits(1))))
    missed = certain(victim.unharmed)
    return victim.odds(on_target.then(lambda one: all_land if one.plain else missed))


def _melee_hits(
    play: Play, exchange: melee.Exchange, dice: int, parried: int
) -> Chances[tuple[Hits, int]]:
    """One arm's hits, and how many hits have been parried by the end of them."""
    attack = exchange.attack

    def tally(rolled: melee.Rolls) -> tuple[Hits, int]:
        sixes = rolled.hits.count(SIX)
        return Hits(len(rolled.hits) - sixes, sixes), rolled.parried

    def parry(rolled: Faces) -> Chances[tuple[Hits, int]]:
        return chances_of(play, lambda trial: exchange.parry(trial, rolled, parried), tally)

    one_dice = chances_of(play, lambda trial: exchange.roll(trial, 1), tuple)
    handful = repeated(one_dice, (), lambda first, second: tuple(sorted(first + second)))

    def rolls(count: int) -> Chances[tuple[Hits, int]]:
        return certain(count).then(handful).then(parry)

    if attack.arm.has(MELEE):
        return rolls(dice)
    holes = _bullet_holes(play, attack, 1)
    if firepower.hails(play, attack):  # A burst is taken to be fired.
        return holes.then(rolls)
    return rolls(1).then(
        lambda end: _for_each_hole(certain(end[0]), holes).map(lambda landed: (landed, end[1]))
    )


def _after_arm(
    play: Play,
    victim: Victim,
    before: Chances[tuple[Fate, int]],
    exchange: melee.Exchange,
    dice: int,
    hit: Hit,
) -> Chances[tuple[Fate, int]]:
    """Each result is the target's fate so far, and the parries that it has used."""
    struck = victim.struck_by(partial(_landing, hit, exchange.target.id))
    rolls = cache(partial(_melee_hits, play, exchange, dice))

    @cache
    def landed(fate: Fate, hits: Hits) -> Chances[Fate]:
        return struck(fate, certain(hits))

    def after(start: tuple[Fate, int]) -> Chances[tuple[Fate, int]]:
        fate, parried = start
        if fate.is_out:
            return certain((fate, 0))
        return rolls(parried).then(lambda end: landed(fate, end[0]).map(lambda now: (now, end[1])))

    return before.then(after)


def fight_odds(play: Play, model: Model, fight: Fight) -> Odds | None:
    target = play.game.models.get(fight.target)
    skill = battle_stats(play, model)["WS"].value
    if target is None or not skill or not is_known(play, target, "T"):
        return None
    victim = Victim(play, target)
    so_far = certain((victim.unharmed, 0))
    for arm, dice in melee.share_out(play, model, fight):
        exchange = melee.Exchange(play, model, arm, fight, skill)
        hit = hit_of(play, model, arm, "melee", fight.ticks)
        so_far = _after_arm(play, victim, so_far, exchange, dice, hit)
    return victim.odds(so_far.map(lambda end: end[0]))
