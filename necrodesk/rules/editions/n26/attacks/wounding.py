"""From a hit to the wounds that must be saved."""

from functools import partial

from msgspec.structs import replace

from necrodesk.rules.common.attacks import wounding
from necrodesk.rules.common.attacks.protection import Blow
from necrodesk.rules.common.attacks.strikes import Facts, Strike
from necrodesk.rules.common.battle.checks import check
from necrodesk.rules.editions.n26.attacks.faces import (
    Face,
    face_of,
    face_rows,
    facts_of,
    marks_for,
)
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.handfuls import handfuls
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import figure, whether
from necrodesk.rules.engine.testing import Test, take_tests
from necrodesk.words import counted

_ADDED = "added-hit"  # the fact that another hit's wound roll brought this one


def lands(play: Play, strike: Strike) -> Asking[bool]:
    """An ability may turn a hit into a miss. Under a marker, the roll alone is not enough."""
    if not (yield from wounding.extra_roll(play, strike, "miss-need", ("It works", "It does not"))):
        return True
    return not (yield from whether(play, strike.modifiers("get-clear"), strike.hit.kind != "area"))


def facts_of_each(strike: Strike) -> list[Facts]:
    """For each of the hits, by what its dice showed."""
    hit = strike.hit
    faces = hit.faces or (6,) * hit.sixes + (0,) * (hit.count - hit.sixes)
    marks = marks_for(strike, "hit")
    return [facts_of("hit", face, marks) for face in faces]


def _checks(play: Play, strike: Strike, key: str, count: int) -> Asking[list[Face]]:
    """The target's own checks, in place of wound rolls."""
    faces = []
    prompt = f"{strike.hit.name}: "
    for _ in range(count):
        target = strike.target(play)
        rolled = yield from check(play, target, key, ("No harm", "Is wounded"), prompt=prompt)
        faces.append(Face(not rolled.passed))
    return faces


def _wound_rolls(play: Play, strike: Strike, facts: Facts, count: int) -> Asking[list[Face]]:
    if key := strike.modifiers("wound-check", facts=facts).set_from:
        return (yield from _checks(play, strike, key, count))
    faces = []
    figures = wounding.figure_modifiers(strike, facts)
    for size in handfuls(count, figures, strike.modifiers("wound", facts=facts)):
        due = yield from wounding.wound_roll(play, strike, facts)
        if due is None:
            break
        if due.modifiers.result:
            sure = next(each for each in due.modifiers if each.modifier.result)
            play.log_fighter(strike.target_id, f"{sure.name}: no wound roll")
            faces += [face_of(due.modifiers.result)] * size
            continue
        rows_for = partial(face_rows, due.need, wounding.OUTCOMES, marks_for(strike, "wound"))
        results = yield from take_tests(play, Test(due.ask, due.modifiers, rows_for), size)
        faces += map(face_of, results)
    return faces


def wounding_blows(play: Play, strike: Strike, facts: Facts, count: int) -> Asking[list[Blow]]:
    """For some hits of which the same facts hold, and any hits that their wound rolls add."""
    marks = marks_for(strike, "wound")
    blows = []
    added = 0
    for face in sorted((yield from _wound_rolls(play, strike, facts, count))):
        known = (*facts, *facts_of("wound", face.reached, marks))
        if face.passed:
            blows += yield from wounding.blows_from(play, strike, known, 1)
        more = strike.modifiers("extra-hit", facts=known)
        if more.happens() and _ADDED not in facts:
            added += yield from figure(play, more, 0)
    if added:
        play.log_fighter(strike.target_id, f"Takes {counted(added, 'more hit')}")
        later = yield from wounding_blows(play, strike, (_ADDED,), added)
        blows += [
            replace(each, facts=tuple(f for f in each.facts if f != _ADDED)) for each in later
        ]
    return blows


def not_avoided(play: Play, strike: Strike, blows: list[Blow]) -> Asking[list[Blow]]:
    return wounding.not_avoided(play, strike, blows, strike.modifiers("avoid-wound"))
