"""The roll to hit, with a shot or in close combat."""

from functools import partial

from msgspec.structs import replace

from necrodesk.model.asks import RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import Hit
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.arms import Attack, hit_of
from necrodesk.rules.common.attacks.circumstances import MISS_AGAIN, ticked_bonuses
from necrodesk.rules.common.battle.checks import known_value
from necrodesk.rules.editions.n26.attacks.faces import Face, face_of, face_rows, marks_for
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import figure, whether
from necrodesk.rules.engine.testing import Test, take_tests

NATURAL_ONE = Face(False, 1)
_OUTCOMES = "Hits", "Misses"
_OWN_STRENGTH = "own-strength"  # the fact that the weapon goes by its wielder's
_AT_THE_FALLEN = "shooting-the-fallen"


def is_melee(attack: Attack) -> bool:
    return "melee" in attack.circumstances


def backfires(attack: Attack) -> bool:
    """Whether a natural 1 to hit strikes the bearer."""
    return attack.modifiers("backfire").happens(usually=False)


def one_matters(attack: Attack) -> bool:
    return backfires(attack) or bool(attack.modifiers("natural-one").each)


def pushing_face(attack: Attack) -> int | None:
    """The lowest on a hit dice that pushes the target. Under a marker, a fresh D6 decides."""
    return None if "area" in attack.circumstances else attack.modifiers("push").set_to


def _marks(attack: Attack) -> set[int]:
    marks = set() if "area" in attack.circumstances else marks_for(attack, "hit")
    if pushes_on := pushing_face(attack):
        marks.add(min(max(pushes_on, 2), 6))
    if one_matters(attack):
        marks.add(1)
    return marks


def _skill(play: Play, attack: Attack) -> Asking[int]:
    if attack.arm.own_skill:
        return attack.arm.own_skill
    key, name = ("WS", "fighting-skill") if is_melee(attack) else ("BS", "shooting-skill")
    on_the_card = yield from known_value(play, attack.model.id, key)
    return (yield from figure(play, attack.modifiers(name), on_the_card))


def _against_the_fallen(play: Play, attack: Attack) -> list[Amount]:
    target = play.game.models.get(attack.target_id)
    if target is None or target.status != "seriously_injured" or is_melee(attack):
        return []
    if not attack.modifiers(_AT_THE_FALLEN).happens():
        return []
    return [Amount("target is down", -1)]


def roll_to_hit(play: Play, attack: Attack, other: int, dice: int = 1) -> Asking[list[Face]]:
    """`other` is a modifier that the players have set by hand."""
    key = "WS" if is_melee(attack) else "BS"
    modifiers = attack.modifiers("hit", key)
    skill = modifiers.need((yield from _skill(play, attack)))
    bonuses = ticked_bonuses(play, attack.circumstances, other, modifiers)
    ask = RollAsk(
        key="hit",
        prompt=f"To hit ({key} {skill}+)",
        figures=f"{key} {skill}+",
        detail=f"With {attack.arm.name}.",
        dice="D6",
        modifiers=(*bonuses, *_against_the_fallen(play, attack)),
    )
    rows_for = partial(face_rows, skill, _OUTCOMES, _marks(attack))
    results = yield from take_tests(play, Test(ask, modifiers, rows_for, reroll=MISS_AGAIN), dice)
    faces = [face_of(each) for each in results]
    if all(each.passed for each in faces):
        return faces
    if not (yield from whether(play, attack.modifiers("sure-hit"), usually=False)):
        return faces
    # A gun that backfires still hits nobody else.
    is_spoilt = NATURAL_ONE if backfires(attack) else None
    return [each if each == is_spoilt else replace(each, passed=True) for each in faces]


def hits_from(play: Play, attack: Attack, faces: list[Face]) -> Hit:
    """Those of some hit rolls that passed, as one `Hit`."""
    ticks = tuple(each for each in attack.circumstances if each not in ("shot", "area", "melee"))
    if attack.arm.profile.strength.startswith("S"):
        ticks = (*ticks, _OWN_STRENGTH)
    if is_melee(attack):
        hit = hit_of(play, attack.model, attack.arm, "melee", ticks)
    elif attack.arm.kind == "shot":
        hit = hit_of(play, attack.model, attack.arm, "shot", ticks)
    else:
        hit = hit_of(play, attack.model, attack.arm, "area", ticks)
    reached = tuple(each.reached for each in faces if each.passed)
    return replace(hit, count=len(reached), faces=reached)


def queue_hits(play: Play, hit: Hit, target_id: str) -> None:
    if hit.count:
        play.queue(Cause(f"Hit by {hit.name}", fighter_id=target_id), hit)


def after_a_natural_one(play: Play, attack: Attack) -> None:
    """Queues what it does to the bearer."""
    model = attack.model
    if backfires(attack):
        name = attack.modifiers("backfire").each[0].name
        play.log_fighter(model.id, f"{name}: is hit by its own {attack.arm.name}")
        # It is nobody's attack, so it earns nothing and has none of the bearer's skills.
        own = replace(
            hit_of(play, model, attack.arm, "other" if is_melee(attack) else "shot"), by=""
        )
        play.queue(Cause(f"Hit by own {attack.arm.name}", fighter_id=model.id), own)
    for each in attack.modifiers("natural-one"):
        play.queue(Cause(each.name, fighter_id=model.id), *each.modifier.then)
