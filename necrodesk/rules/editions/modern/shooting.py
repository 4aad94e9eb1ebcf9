"""Ranged attacks, as far as the hits."""

from collections import defaultdict

from msgspec.structs import replace

from necrodesk.model.effects import Detonate, Hit, Scatter, Shoot
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks import passenger_guns
from necrodesk.rules.common.attacks.arms import Attack, find_arm, hit_of
from necrodesk.rules.common.attacks.blasts import launch
from necrodesk.rules.common.attacks.circumstances import (
    HitRoll,
    aim,
    next_target,
    turned_on,
    without_a_facing,
)
from necrodesk.rules.common.attacks.declaring import set_up_shot
from necrodesk.rules.common.attacks.procedures import SHOT_BY_SHOT
from necrodesk.rules.common.attacks.strikes import HIT_SIX, WAS_STANDING
from necrodesk.rules.editions.modern import firepower
from necrodesk.rules.editions.modern.declaring import aimed_anew, declare
from necrodesk.rules.editions.modern.hit_roll import roll_to_hit
from necrodesk.rules.editions.modern.stray_shots import strays
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted

# Facts about Rapid Fire hits: they all came from one hit roll, and this is the first of them.
_SHARED_ROLL = "shared-roll"
_FIRST_HIT = "first-hit"

_Landed = dict[tuple[str, tuple[str, ...]], list[HitRoll]]  # by target and ticks


def hit_from(play: Play, attack: Attack, ticks: tuple[str, ...]) -> Hit:
    """One hit of a shot, with no dice to it yet."""
    arm = attack.arm
    if arm.rapid_fire and attack.turns_on(_SHARED_ROLL) and not firepower.hails(play, attack):
        ticks = (*ticks, _SHARED_ROLL)
    return hit_of(play, attack.model, arm, "shot" if arm.kind == "shot" else "area", ticks)


def counts_as_six(attack: Attack, rolled: HitRoll) -> bool:
    """What a natural 6 does with a skill is the owner's, and no gun that fires itself has it."""
    return rolled.six and not attack.arm.own_skill


def first_of_a_burst(hit: Hit, is_six: bool) -> tuple[str, ...]:
    """The facts that hold for only one of the hits on the burst's first target."""
    return (HIT_SIX, _FIRST_HIT) if is_six and _SHARED_ROLL in hit.ticks else ()


def _queue_hits(play: Play, attack: Attack, landed: _Landed, first_target: str) -> None:
    for (target, ticks), rolls in landed.items():
        is_standing = play.game.models[target].standing
        hit = hit_from(play, attack, (*ticks, WAS_STANDING) if is_standing else ticks)
        sixes = sum(counts_as_six(attack, each) for each in rolls)
        faces = tuple(each.face for each in rolls)
        hit = replace(
            hit,
            count=len(rolls),
            sixes=sixes,
            faces=faces if all(faces) else (),
            one_with=first_of_a_burst(hit, sixes > 0 and target == first_target),
        )
        play.queue(Cause(f"Hit by {attack.arm.name}", fighter_id=target), hit)


def _next_target(
    play: Play, attack: Attack, shot: Shoot, eligible: tuple[str, ...], what: str, place: int
) -> Asking[str]:
    """A reckless burst goes round all who are `eligible`, and the shooter places what is left."""
    if place < len(eligible):
        return eligible[place]
    if len(eligible) > 1:
        shot = replace(shot, ticks=(*shot.ticks, "spread"))
    return (yield from next_target(play, attack.model, shot, what, place))


def _fire_shots(
    play: Play, attack: Attack, shot: Shoot, eligible: tuple[str, ...], cause: Cause
) -> Asking[None]:
    model = attack.model
    arm = attack.arm
    cache = "cache" in shot.ticks
    if "beyond" in shot.ticks:
        volley = yield from firepower.roll_firepower(play, attack, shot.firepower)
        play.log_fighter(model.id, f"{arm.name}: a miss")
        yield from firepower.spend_without_hit_roll(play, attack, volley, cache, cause)
        return
    landed: _Landed = defaultdict(list)
    misses = 0
    magazine = firepower.Magazine(play, attack, cache, cause)
    if firepower.hails(play, attack):
        volley = yield from firepower.roll_firepower(play, attack, shot.firepower)
        for place in range(volley.holes):
            target = yield from _next_target(play, attack, shot, eligible, "shot", place)
            aimed = yield from aimed_anew(play, attack, shot, target)
            rolled = HitRoll(False)
            if "beyond" not in aimed.ticks:
                rolled = yield from roll_to_hit(play, aim(play, model, arm, aimed), aimed)
            if rolled.hit:
                landed[aimed.target, aimed.ticks].append(rolled)
            else:
                misses += 1
            if rolled.six:
                yield from magazine.natural_six()
    else:
        # The Firepower dice are thrown with the hit roll, so they come before any test.
        rolled = yield from roll_to_hit(play, attack, shot)
        volley = yield from firepower.roll_firepower(play, attack, shot.firepower)
        if rolled.six:
            yield from magazine.natural_six()
        if rolled.hit:
            for place in range(volley.holes):
                target = yield from _next_target(play, attack, shot, eligible, "hit", place)
                ticks = turned_on(shot, target).ticks
                if target not in (shot.target, *(each.id for each in shot.others)):
                    ticks = without_a_facing(play, ticks)
                landed[target, ticks].append(rolled)
        else:
            misses = volley.holes
    for model_id in (yield from strays(play, model, shot, misses)):
        landed[model_id, without_a_facing(play, shot.ticks)].append(HitRoll(True))
    hits = sum(len(rolls) for rolls in landed.values())
    play.log_fighter(model.id, f"{arm.name}: {counted(hits, 'hit') if hits else 'a miss'}")
    magazine.spend(volley)
    _queue_hits(play, attack, landed, shot.target)


def _fire_aimed_blast(play: Play, attack: Attack, shot: Shoot, cause: Cause) -> Asking[None]:
    """A blast with a hit roll. Under Hail of Bullets each marker has a roll of its own."""
    magazine = firepower.Magazine(play, attack, "cache" in shot.ticks, cause)
    markers: list[HitRoll] = []
    if firepower.hails(play, attack) and SHOT_BY_SHOT in cause.facts:
        volley = yield from firepower.roll_firepower(play, attack, shot.firepower)
        for _ in range(volley.holes):
            markers.append((yield from roll_to_hit(play, attack, shot)))
            if markers[-1].six:
                yield from magazine.natural_six()
    else:
        rolled = yield from roll_to_hit(play, attack, shot)
        volley = yield from firepower.roll_firepower(play, attack, shot.firepower)
        markers = [rolled] * volley.holes
        if rolled.six:
            yield from magazine.natural_six()
    play.log_fighter(attack.model.id, f"Fires {attack.arm.name}")
    # The test for a natural 6 is made at once. Any other waits until the markers have landed.
    at_once = firepower.is_unreliable(attack) and any(each.six for each in markers)
    if at_once:
        magazine.spend(volley)
    on_target = Detonate(likely=shot.target, others=shot.others)
    for marker in markers:
        launch(play, attack, shot.ticks, on_target if marker.hit else Scatter())
    if not at_once:
        magazine.spend(volley)


def _fire_unaimed(play: Play, attack: Attack, shot: Shoot, cause: Cause) -> Asking[None]:
    """A template, or a blast that makes no hit roll."""
    landing: Scatter | Detonate = Detonate(likely=shot.target, others=shot.others)
    if attack.arm.kind == "blast":
        landing = Scatter(shot.target, shot.others)
    volley = yield from firepower.roll_firepower(play, attack, shot.firepower)
    play.log_fighter(attack.model.id, f"Fires {attack.arm.name}")
    for _ in range(volley.holes):
        launch(play, attack, shot.ticks, landing)
    yield from firepower.spend_without_hit_roll(play, attack, volley, "cache" in shot.ticks, cause)


def _fire(play: Play, shot: Shoot, eligible: tuple[str, ...], cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    arm = find_arm(play, model, shot.arm)
    if arm is None:
        return
    attack = aim(play, model, arm, shot)
    passenger_guns.note_fired(play, model, arm)
    if arm.kind == "shot":
        yield from _fire_shots(play, attack, shot, eligible, cause)
    elif firepower.rolls_to_hit(attack):
        yield from _fire_aimed_blast(play, attack, shot, cause)
    else:
        yield from _fire_unaimed(play, attack, shot, cause)


def shoot(play: Play, effect: Shoot, cause: Cause) -> Asking[None]:
    """Every gun is fired before any hit lands."""
    model = play.game.models[cause.fighter_id]
    if not model.on_battlefield:
        return
    if not effect.arm:
        yield from set_up_shot(play, model, effect)
        return
    arm = find_arm(play, model, effect.arm)
    if arm is None:
        return
    declared = yield from declare(play, model, arm, effect)
    for shot in declared.shots:
        eligible = declared.eligible if shot.arm == arm.id else ()
        yield from _fire(play, shot, eligible, cause)
