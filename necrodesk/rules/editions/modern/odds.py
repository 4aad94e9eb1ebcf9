"""The exact chances of an attack, from the very rolls that the attack makes.

Every question gets its usual answer: the hit is from the front, the cover against a blast
is as ticked, a failure is rolled again where it may be, and the target parries.
"""

from collections.abc import Callable
from functools import cache, partial

from msgspec.structs import replace

from necrodesk.model.effects import Hit, Shoot
from necrodesk.model.game import Model
from necrodesk.rules.common.attacks.arm import WieldedProfile
from necrodesk.rules.common.attacks.arms import Attack, find_arm
from necrodesk.rules.common.attacks.circumstances import HitRoll, aim
from necrodesk.rules.common.attacks.odds import Fate, Hits, is_known
from necrodesk.rules.common.attacks.procedures import Odds
from necrodesk.rules.editions.modern import firepower, shooting
from necrodesk.rules.editions.modern.declaring import Declaration, declare
from necrodesk.rules.editions.modern.hit_roll import roll_to_hit
from necrodesk.rules.editions.modern.victims import Target, victim_of
from necrodesk.rules.engine.chances import (
    MOST_REPEATS,
    Chances,
    TooManyRolls,
    as_it_is,
    certain,
    chances_of,
    repeated,
)
from necrodesk.rules.engine.play import Play


def bullet_holes(play: Play, attack: Attack, wanted: int) -> Chances[int]:
    dice = firepower.dice_due(play, attack, wanted)
    if not attack.arm.rapid_fire or not dice:
        return certain(1)
    hits_from = partial(firepower.hits_from, attack)
    one_dice = chances_of(play, lambda trial: firepower.roll_one(trial, attack), hits_from)
    return certain(dice).then(repeated(one_dice, 0))


def _for_each_hole(landed: Chances[Hits], holes: Chances[int]) -> Chances[Hits]:
    def times(one: Hits, count: int) -> Hits:
        return replace(one, plain=one.plain * count, sixes=one.sixes * count)

    return landed.then(lambda one: holes.map(partial(times, one)))


def _can_be_known(play: Play, attack: Attack, shot: Shoot) -> bool:
    if shooting.hit_from(play, attack, shot.ticks).asks_profile:
        return False
    return attack.arm.kind != "blast" or firepower.rolls_to_hit(attack)


def _one_roll(play: Play, attack: Attack, shot: Shoot, hit: Hit) -> Chances[Hits]:
    def as_hits(rolled: HitRoll) -> Hits:
        if not rolled.hit:
            return Hits()
        # A natural 6 is nothing to a blast.
        if attack.arm.kind == "shot" and shooting.counts_as_six(attack, rolled):
            return Hits(sixes=1, one_with=shooting.first_of_a_burst(hit, True))
        return Hits(plain=1)

    if attack.arm.kind == "template":
        return certain(Hits(plain=1))
    return chances_of(play, lambda trial: roll_to_hit(trial, attack, shot), as_hits)


def _one_gun(
    play: Play, victim: Target, attack: Attack, shot: Shoot
) -> Callable[[Fate], Chances[Fate]]:
    """Returns a function that takes the target through one gun's shot."""
    if "beyond" in shot.ticks and attack.arm.kind == "shot":
        return certain
    hit = shooting.hit_from(play, attack, shot.ticks)
    struck = victim.hit_by(hit)
    holes = bullet_holes(play, attack, shot.firepower)
    rolled = _one_roll(play, attack, shot, hit)
    hails = firepower.hails(play, attack)
    if attack.arm.kind == "shot":
        landed = holes.then(repeated(rolled, Hits())) if hails else _for_each_hole(rolled, holes)
        return lambda fate: struck(fate, landed)

    # Each marker or template lands by itself.
    @cache
    def one_by_one(fate: Fate, each: Chances[Hits], count: int) -> Chances[Fate]:
        if count > MOST_REPEATS:
            raise TooManyRolls
        if not count:
            return certain(fate)
        return one_by_one(fate, each, count - 1).then(lambda now: struck(now, each))

    if hails:
        return lambda fate: holes.then(partial(one_by_one, fate, rolled))
    sure = certain(Hits(plain=1))
    markers = _for_each_hole(rolled, holes)
    return lambda fate: markers.then(lambda hits: one_by_one(fate, sure, hits.plain))


def shot_odds(play: Play, model: Model, arm: WieldedProfile, shot: Shoot) -> Odds | None:
    """None where a figure is not known, or where it rests on how a marker scatters."""
    victim = victim_of(play, play.game.models.get(shot.target))
    if victim is None or not is_known(play, model, "BS"):
        return None
    if not _can_be_known(play, aim(play, model, arm, shot), shot):
        return None

    def after_every_gun(declared: Declaration) -> Chances[Fate]:
        fates = certain(victim.unharmed)
        for each in declared.shots:
            gun = find_arm(play, model, each.arm)
            assert gun is not None
            attack = aim(play, model, gun, each)
            if not _can_be_known(play, attack, each):
                raise TooManyRolls
            fates = fates.then(_one_gun(play, victim, attack, each))
        return fates

    declared = chances_of(play, lambda trial: declare(trial, model, arm, shot), as_it_is)
    return victim.odds(declared.then(after_every_gun))
