"""Ranged attacks, as far as the hits."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.asks import SIX, Option, RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import Detonate, Effect, Hit, Scatter, Shoot
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.arms import MASTER_CRAFTED, Arm, figure, find_arm, hit_of
from necrodesk.rules.common.attacks.circumstances import ticked_modifiers
from necrodesk.rules.common.battle.checks import check, known_value, standing_modifiers
from necrodesk.rules.common.battle.state import others_present
from necrodesk.rules.editions.modern import firepower
from necrodesk.rules.editions.modern.blasts import rolls_to_hit
from necrodesk.rules.engine.asking import (
    NOBODY,
    YES,
    Asking,
    ask_roll,
    at_most,
    choose,
    d6_rows,
    passes,
    pick_any,
    yes_or_no,
)
from necrodesk.rules.engine.effects import model_options
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted

_AT_A_SPOT = Amount("aimed at a spot", -2)
_STRAY_HITS = 3
_OUTCOMES = "Hits", "Misses"


class HitRoll(Struct, frozen=True):
    hit: bool
    six: bool = False  # a natural 6 came up, even if an Improbable Shot then missed


def shot_modifiers(play: Play, arm: Arm, shot: Shoot) -> list[Amount]:
    short = "short" in shot.ticks
    accuracy = figure(arm.profile.accuracy_short if short else arm.profile.accuracy_long) or 0
    spot = arm.kind == "blast" and not shot.target and "Smoke" not in arm.traits
    return [
        *[Amount(f"{'Short' if short else 'Long'} range", accuracy)] * bool(accuracy),
        *ticked_modifiers(play, shot.ticks, shot.modifier),
        *[_AT_A_SPOT] * spot,
        *standing_modifiers(play, "BS"),
    ]


def _roll_once(skill: int, modifiers: list[Amount], six_matters: bool) -> Asking[HitRoll]:
    bonus = sum(each.value for each in modifiers)
    if skill - bonus > 6:
        rows = d6_rows(6, 0, ("Roll again, unmodified", "Misses"))
        detail = f"BS {skill}+ at {bonus} would need {skill - bonus}."
        if not (yield from passes("improbable", "Improbable Shot", rows, detail)):
            return HitRoll(False)
        return HitRoll((yield from _roll_once(min(skill, 6), [], False)).hit, six=True)
    ask = RollAsk(
        key="hit",
        prompt=f"To hit (BS {skill}+)",
        dice="D6",
        modifiers=tuple(modifiers),
        rows=d6_rows(skill, bonus, _OUTCOMES, six=six_matters),
    )
    rolled = yield from ask_roll(ask)
    return HitRoll(rolled.passed, rolled.row is not None and rolled.row.id == SIX)


def second_chance(play: Play, model_id: str, arm: Arm) -> Asking[bool]:
    """A Master-crafted weapon's one re-roll of a miss."""
    used, key = play.game.models[model_id].used, arm.weapon.id if arm.weapon else ""
    if MASTER_CRAFTED not in arm.traits or key in used or firepower.is_exempt(play, arm):
        return False
    again = yield from yes_or_no(
        "again", "Master-crafted: roll a miss again?", "Once a battle.", YES
    )
    play.update_model(model_id, used=(*used, *[key] * again))
    return again


def _roll_to_hit(play: Play, model: Model, arm: Arm, shot: Shoot) -> Asking[HitRoll]:
    skill, modifiers = (
        (yield from known_value(play, model.id, "BS")),
        shot_modifiers(play, arm, shot),
    )
    six = firepower.is_unreliable(play, arm) or bool({"Shock", "Power"} & set(arm.traits))
    rolled = yield from _roll_once(skill, modifiers, six)
    if not rolled.hit and (yield from second_chance(play, model.id, arm)):
        again = yield from _roll_once(skill, modifiers, six)
        return HitRoll(again.hit, rolled.six or again.six)
    return rolled


def next_target(play: Play, model: Model, shot: Shoot, what: str) -> Asking[str]:
    if "spread" not in shot.ticks:
        return shot.target
    options = model_options(play, others_present(play.game, model))
    detail = next(tick.text for tick in play.pack.edition.ticks if tick.id == "spread")
    return (yield from choose("spread", f"Who takes {what}?", options, shot.target, detail))


def _aimed_anew(play: Play, shot: Shoot, target: str) -> Asking[Shoot]:
    """Each target of a burst has modifiers of its own."""
    if target == shot.target:
        return shot
    ticks = (t for t in play.pack.edition.ticks if "shot" in t.of and (t.to_hit or t.id == "short"))
    options = [Option(tick.id, tick.name) for tick in ticks]
    usual = tuple(option.id for option in options if option.id in shot.ticks)
    prompt = f"What holds for {play.game.models[target].name}?"
    return replace(
        shot, target=target, ticks=(yield from pick_any("ticks", prompt, options, usual))
    )


def _strays(play: Play, model: Model, shot: Shoot, misses: int) -> Asking[list[str]]:
    """Who is hit instead."""
    at_risk: list[str] = []
    while misses and {"strays", "engaged"} & set(shot.ticks):
        rest = (m for m in others_present(play.game, model) if m.id not in (shot.target, *at_risk))
        options = [
            Option(NOBODY, "Nobody else" if at_risk else "Nobody"),
            *model_options(play, rest),
        ]
        detail = 'Within 1" of the line of fire, or engaging the target. Nearest the shooter first.'
        nearest = yield from choose(
            "stray", "Stray shots: who is at risk?", options, NOBODY, detail
        )
        if nearest == NOBODY:
            break
        at_risk.append(nearest)
    struck = []
    for _ in range(misses):
        for model_id in at_risk:
            rows = at_most(_STRAY_HITS, "Is hit", "It goes past")
            prompt = f"Stray shot at {play.game.models[model_id].name}"
            if (yield from passes("stray", prompt, rows)):
                struck.append(model_id)
                break
    return struck


def _fire_shots(play: Play, model: Model, arm: Arm, shot: Shoot, cause: Cause) -> Asking[None]:
    hits: Counter[tuple[str, tuple[str, ...], bool]] = Counter()  # by target, ticks and natural 6
    misses, cache = 0, "cache" in shot.ticks
    if "beyond" in shot.ticks:
        volley = yield from firepower.roll_firepower(play, arm, shot.firepower)
        play.tell(model.id, f"{arm.name}: a miss")
        yield from firepower.spend_without_hit_roll(play, model, arm, volley, cache, cause)
        return
    magazine = firepower.Magazine(play, model, arm, cache, cause)
    if firepower.hails(play, arm):
        volley = yield from firepower.roll_firepower(play, arm, shot.firepower)
        for place in range(volley.holes):
            target = (
                (yield from next_target(play, model, shot, f"shot {place + 1}")) if place else ""
            )
            aimed = yield from _aimed_anew(play, shot, target or shot.target)
            rolled = yield from _roll_to_hit(play, model, arm, aimed)
            hits[aimed.target, aimed.ticks, rolled.six] += rolled.hit
            misses += not rolled.hit
            if rolled.six:
                yield from magazine.natural_six()
    else:
        # The Firepower dice are thrown with the hit roll, so they come before any test.
        rolled = yield from _roll_to_hit(play, model, arm, shot)
        volley = yield from firepower.roll_firepower(play, arm, shot.firepower)
        if rolled.six:
            yield from magazine.natural_six()
        misses = 0 if rolled.hit else volley.holes
        for place in range(volley.holes if rolled.hit else 0):
            target = (
                (yield from next_target(play, model, shot, f"hit {place + 1}")) if place else ""
            )
            hits[target or shot.target, shot.ticks, rolled.six] += 1
    for model_id in (yield from _strays(play, model, shot, misses)):
        hits[model_id, shot.ticks, False] += 1
    play.tell(model.id, f"{arm.name}: {counted(hits.total(), 'hit') if +hits else 'a miss'}")
    magazine.spend(volley)
    for target, ticks in dict.fromkeys((target, ticks) for target, ticks, _ in +hits):
        plain, lucky = hits[target, ticks, False], hits[target, ticks, True]
        hit = replace(hit_of(play, model, arm, "shot", ticks), count=plain + lucky, sixes=lucky)
        play.queue(Cause(f"Hit by {arm.name}", fighter_id=target), hit)


def blast_cause(play: Play, model: Model, arm: Arm, ticks: tuple[str, ...] = ()) -> Cause:
    blast: Hit = hit_of(play, model, arm, "area", ticks)
    return Cause(
        arm.name, fighter_id=model.id, facts={"grenade": "Grenade" in arm.traits}, blast=blast
    )


def _fire_aimed_blast(
    play: Play, model: Model, arm: Arm, shot: Shoot, cause: Cause
) -> Asking[None]:
    """A blast with a hit roll. Under Hail of Bullets each marker has a roll of its own."""
    magazine = firepower.Magazine(play, model, arm, "cache" in shot.ticks, cause)
    markers: list[HitRoll] = []
    if firepower.hails(play, arm) and firepower.SHOT_BY_SHOT in cause.facts:
        volley = yield from firepower.roll_firepower(play, arm, shot.firepower)
        for _ in range(volley.holes):
            markers.append((yield from _roll_to_hit(play, model, arm, shot)))
            if markers[-1].six:
                yield from magazine.natural_six()
    else:
        rolled = yield from _roll_to_hit(play, model, arm, shot)
        volley = yield from firepower.roll_firepower(play, arm, shot.firepower)
        markers = [rolled] * volley.holes
        if rolled.six:
            yield from magazine.natural_six()
    play.tell(model.id, f"Fires {arm.name}")
    # The test for a natural 6 is made at once. Any other waits until the markers have landed.
    at_once = firepower.is_unreliable(play, arm) and any(each.six for each in markers)
    blast = blast_cause(play, model, arm, shot.ticks)
    if at_once:
        magazine.spend(volley)
    for marker in markers:
        play.queue(blast, Detonate(likely=shot.target) if marker.hit else Scatter())
    if not at_once:
        magazine.spend(volley)


def _fire_unaimed(play: Play, model: Model, arm: Arm, shot: Shoot, cause: Cause) -> Asking[None]:
    """A template, or a blast that makes no hit roll."""
    landing: tuple[Effect, ...] = (Detonate(likely=shot.target),)
    if "Burrowing" in arm.traits:
        landing = play.pack.edition.burrowing
    elif arm.kind == "blast":
        landing = (Scatter(shot.target),)
    volley = yield from firepower.roll_firepower(play, arm, shot.firepower)
    play.tell(model.id, f"Fires {arm.name}")
    for _ in range(volley.holes):
        play.queue(blast_cause(play, model, arm, shot.ticks), *landing)
    cache = "cache" in shot.ticks
    yield from firepower.spend_without_hit_roll(play, model, arm, volley, cache, cause)


def shoot(play: Play, effect: Shoot, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    arm = find_arm(play, model, effect.arm)
    if arm is None or not model.on_battlefield:
        return
    if "not-nearest" in effect.ticks:
        outcomes = "May pick this target", "Must shoot at the nearest"
        if not (yield from check(play, model, "Cl", outcomes, detail="Target priority.")).passed:
            play.tell(model.id, outcomes[1])
            return
    if arm.kind == "shot":
        yield from _fire_shots(play, model, arm, effect, cause)
    elif rolls_to_hit(play, arm):
        yield from _fire_aimed_blast(play, model, arm, effect, cause)
    else:
        yield from _fire_unaimed(play, model, arm, effect, cause)
