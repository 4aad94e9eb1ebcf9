"""The exact chances of what hits do, from the very rolls that they make."""

from collections import Counter
from collections.abc import Callable
from functools import cache, partial

from necrodesk.model.effects import Hit, Moment
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks import follow_ups
from necrodesk.rules.common.attacks.odds import Faces, Harm, Hits, Landing, injury_dice
from necrodesk.rules.common.attacks.saves import unsaved
from necrodesk.rules.common.attacks.strikes import FRONT, Facts, Strike
from necrodesk.rules.common.attacks.trigger_odds import bears_on_fate, fateful
from necrodesk.rules.common.battle.injury_dice import (
    Throw,
    are_rolled,
    mildest,
    roll_dice,
    settle_throw,
)
from necrodesk.rules.editions.modern import hits, riders, wounding
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.chances import Chances, as_it_is, certain, chances_of, repeated
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.moments import fire_at_once
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.testing import Test

_ONLY_HIT = Harm(hit=True)


def _one_hit(play: Play, strike: Strike, facts: Facts) -> Chances[Harm]:
    # A test holds functions, so each one that the provisos can lead to goes by its number.
    tests: list[Test] = []

    def numbered(test: Test | None) -> int | None:
        if test is None:
            return None
        if test.ask not in [each.ask for each in tests]:
            tests.append(test)
        return [each.ask for each in tests].index(test.ask)

    def one_wound_roll(test: Test, trial: Play) -> Asking[Harm]:
        blows = yield from wounding.roll_to_wound(trial, strike, test, 1, facts)
        blows = yield from wounding.not_avoided(trial, strike, blows)
        through = yield from unsaved(trial, strike, blows)
        damage, dice = yield from hits.damage_of(trial, strike, through)
        return Harm(True, bool(through), damage, dice)

    def all_wound_rolls(number: int | None) -> Chances[Harm]:
        if number is None:
            return certain(_ONLY_HIT)
        rolls = chances_of(play, lambda trial: wounding.wound_rolls(strike, 1, facts), int)
        one_roll = chances_of(play, partial(one_wound_roll, tests[number]), as_it_is)
        return rolls.then(repeated(one_roll, _ONLY_HIT))

    found = chances_of(play, lambda trial: wounding.wound_test(trial, strike, facts), numbered)
    return found.then(all_wound_rolls)


def _harm(play: Play, strike: Strike) -> Callable[[Hits], Chances[Harm]]:
    def gets_to_wound(trial: Play) -> Asking[Harm | None]:
        """What comes of hits that stop short of any wound roll, or None if they go on."""
        if not (yield from wounding.lands(trial, strike)):
            return Harm()
        return None if (yield from wounding.tries_to_wound(trial, strike)) else _ONLY_HIT

    start = chances_of(play, gets_to_wound, as_it_is)

    @cache
    def like_hits(facts: Facts) -> Callable[[int], Chances[Harm]]:
        return repeated(_one_hit(play, strike, facts), Harm())

    @cache
    def all_of(kinds: tuple[tuple[Facts, int], ...]) -> Chances[Harm]:
        if not kinds:
            return certain(Harm())
        first, *others = (like_hits(facts)(count) for facts, count in kinds)
        total = first
        for more in others:
            total = total.plus(more)
        return start.then(lambda stopped: total if stopped is None else certain(stopped))

    def harm(landed: Hits) -> Chances[Harm]:
        one_with = landed.one_with or strike.hit.one_with
        each = strike.facts_of_each(landed.plain + landed.sixes, landed.sixes, one_with)
        return all_of(tuple(Counter(each).items()))

    return harm


def _sorted(first: Faces, second: Faces) -> Faces:
    return tuple(sorted(first + second))


def _injuries(play: Play, strike: Strike) -> Callable[[int], Chances[Faces]]:
    facts = (FRONT,) if strike.has_a_front(play) else ()
    modifiers = strike.modifiers("injury", facts=facts)
    how_many = strike.modifiers("injury-dice", facts=facts)
    one_dice = chances_of(play, lambda trial: roll_dice(trial, modifiers, 1), tuple)
    every_face = repeated(one_dice, (), _sorted)
    # Unless it can count as less, one Out of Action makes the other dice beside the point.
    is_softened = any(each.modifier.counts_as for each in (*modifiers, *modifiers.pending))
    faces_that_matter = every_face if is_softened else injury_dice(one_dice)

    def throw_of(due: int, trial: Play) -> Asking[Throw]:
        if not (yield from are_rolled(trial, modifiers)):
            return Throw(0)
        return (yield from settle_throw(trial, due, how_many))

    def thrown(throw: Throw) -> Chances[Faces]:
        if not throw.keeps_one:
            return faces_that_matter(throw.dice)
        target = strike.target(play)
        return every_face(throw.dice).map(lambda faces: (mildest(play, target, faces),))

    @cache
    def settled(faces: Faces) -> Chances[Faces]:
        settle = partial(hits.settle_injuries, strike=strike, rolled=faces, facts=facts)
        return chances_of(play, settle, tuple)

    @cache
    def injuries(due: int) -> Chances[Faces]:
        return chances_of(play, partial(throw_of, due), as_it_is).then(thrown).then(settled)

    return injuries


def _afterwards(play: Play, strike: Strike) -> Callable[[Play, Moment], Asking[None]] | None:
    """Whatever the hit sets off that can change the target's fate, or None if nothing can."""
    target = strike.target(play)
    listeners = fateful(follow_ups.listeners(strike), target)
    modifiers = strike.modifiers(follow_ups.FOLLOW_UP)
    follows = any(bears_on_fate(each.modifier.then, target) for each in modifiers)
    is_shaken = strike.hit.kind == "melee" or strike.modifiers("pinning").happens()
    seat_test = riders.seat_test(strike) if is_shaken else None
    if not listeners and not follows and not seat_test:
        return None

    def set_off(trial: Play, moment: Moment) -> Asking[None]:
        yield from fire_at_once(trial, moment, Cause("", fighter_id=target.id), listeners)
        if moment == "hit":
            if seat_test:
                yield from apply(trial, [seat_test], Cause("", fighter_id=target.id))
            for cause, effect in (yield from follow_ups.follow_up_rolls(trial, strike, ())):
                if bears_on_fate((effect,), target):
                    yield from apply(trial, [effect], cause)

    return set_off


def landing_of(hit: Hit, target_id: str, play: Play) -> Landing:
    strike = Strike(play, hit, target_id)
    return Landing(_harm(play, strike), _injuries(play, strike), _afterwards(play, strike))
