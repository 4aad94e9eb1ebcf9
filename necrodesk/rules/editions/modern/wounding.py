"""From a hit to the blows that must be saved: the wound roll, or what takes its place."""

from collections import Counter

from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.model.asks import FAIL, SIX
from necrodesk.rules.common.attacks import wounding
from necrodesk.rules.common.attacks.protection import Blow
from necrodesk.rules.common.attacks.strikes import WOUND_SIX, Facts, Strike
from necrodesk.rules.common.attacks.wounding import (
    OUTCOMES,
    blows_from,
    extra_roll,
    figure_modifiers,
    wound_roll,
)
from necrodesk.rules.common.attacks.wounding import plain_damage as plain_damage
from necrodesk.rules.common.attacks.wounding import tries_to_wound as tries_to_wound
from necrodesk.rules.editions.modern.guardians import lent_by_pets
from necrodesk.rules.engine.asking import Asking, d6_rows, roll
from necrodesk.rules.engine.handfuls import handfuls
from necrodesk.rules.engine.modifiers import Modifiers
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.testing import Test, take_tests


def lands(play: Play, strike: Strike) -> Asking[bool]:
    """A hit is a hit, unless an ability of the target's calls for a roll to land or to miss."""
    if (yield from extra_roll(play, strike, "hit-need", ("Is hit", "Is not hit"))) is False:
        return False
    return not (yield from extra_roll(play, strike, "miss-need", ("Is not hit", "Is hit")))


def wound_test(play: Play, strike: Strike, facts: Facts) -> Asking[Test | None]:
    """None for a hit that has no way to wound."""
    due = yield from wound_roll(play, strike, facts)
    if due is None:
        return None
    if due.ask.rows:
        return Test(due.ask, due.modifiers)
    six = strike.turns_on(WOUND_SIX)
    return Test(due.ask, due.modifiers, lambda bonus: d6_rows(due.need, bonus, OUTCOMES, six))


def wound_rolls(strike: Strike, hits: int, facts: Facts) -> Asking[int]:
    """How many wound rolls some hits bring."""
    modifiers = strike.modifiers("wound-rolls", facts=facts)
    rolled = next((each for each in modifiers if each.modifier.dice), None)
    if rolled is None:
        return hits * modifiers.number(1)
    dice = parse(rolled.modifier.dice)
    prompt = f"{rolled.name}: wound rolls"
    better = next((each for each in modifiers if each.modifier.extra_dice), None)
    if better is None:
        for_all = replace(dice, count=dice.count * hits, plus=dice.plus * hits)
        return (yield from roll("pellets", prompt, str(for_all)))
    total = 0
    detail = f"{better.name}: the {better.modifier.keep} roll counts."
    for _ in range(hits):
        throws = []
        for _ in range(1 + better.modifier.extra_dice):
            throws.append((yield from roll("pellets", prompt, str(dice), detail)))
        total += max(throws) if better.modifier.keep == "highest" else min(throws)
    return total


def roll_to_wound(
    play: Play, strike: Strike, test: Test, count: int, facts: Facts
) -> Asking[list[Blow]]:
    results = []
    for size in handfuls(count, test.modifiers):
        results += yield from take_tests(play, test, size)
    wounds = Counter(each == SIX for each in results if each != FAIL)
    blows = []
    for is_six, alike in wounds.items():
        blows += yield from blows_from(
            play, strike, (*facts, WOUND_SIX) if is_six else facts, alike
        )
    return blows


def wounding_blows(play: Play, strike: Strike, facts: Facts, hits: int) -> Asking[list[Blow]]:
    """For some hits of which the same facts hold."""
    blows = []
    for size in handfuls(hits, figure_modifiers(strike, facts)):
        test = yield from wound_test(play, strike, facts)
        if test:
            rolls = yield from wound_rolls(strike, size, facts)
            blows += yield from roll_to_wound(play, strike, test, rolls, facts)
    return blows


def _avoidance(play: Play, strike: Strike) -> Modifiers:
    """A pet may help its keeper against a hit that is nobody's attack."""
    modifiers = strike.modifiers("avoid-wound")
    if strike.hit.by:
        return modifiers
    lent = lent_by_pets(play, strike.target(play), "avoid-hazard", strike.hit)
    return Modifiers(modifiers.each + lent.each, modifiers.pending + lent.pending)


def not_avoided(play: Play, strike: Strike, blows: list[Blow]) -> Asking[list[Blow]]:
    return wounding.not_avoided(play, strike, blows, _avoidance(play, strike))
