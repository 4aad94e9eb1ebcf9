"""Ranged attacks, as far as the hits."""

from collections import Counter

from msgspec.structs import replace

from necrodesk.model.asks import SIX, Option, RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import Detonate, Scatter, Shoot
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.arms import Attack, find_arm, hit_of
from necrodesk.rules.common.attacks.blasts import launch
from necrodesk.rules.common.attacks.circumstances import (
    MISS_AGAIN,
    HitRoll,
    aim,
    next_target,
    shot_bonuses,
)
from necrodesk.rules.common.attacks.procedures import SHOT_BY_SHOT
from necrodesk.rules.common.attacks.strikes import HIT_SIX
from necrodesk.rules.common.battle.checks import check, known_value
from necrodesk.rules.common.battle.state import others_present
from necrodesk.rules.editions.modern import firepower
from necrodesk.rules.engine.asking import (
    NOBODY,
    Asking,
    at_most,
    choose,
    d6_rows,
    passes,
    pick_any,
)
from necrodesk.rules.engine.effects import model_options
from necrodesk.rules.engine.modifiers import Modifiers
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.testing import Test, as_asked, offer_reroll, take_test
from necrodesk.words import counted

_AT_A_SPOT = Amount("aimed at a spot", -2)
_STRAY_HITS = 3
_OUTCOMES = "Hits", "Misses"


def six_matters(attack: Attack) -> bool:
    """Whether a natural 6 to hit must be told from any other hit."""
    wanted = attack.modifiers("natural-six").happens(usually=False)
    return wanted or attack.turns_on(HIT_SIX)


def _hit_test(skill: int, bonuses: list[Amount], modifiers: Modifiers, six: bool) -> Test:
    ask = RollAsk(key="hit", prompt=f"To hit (BS {skill}+)", dice="D6", modifiers=tuple(bonuses))
    return Test(ask, modifiers, lambda bonus: d6_rows(skill, bonus, _OUTCOMES, six), reroll=None)


def _roll_once(play: Play, test: Test, skill: int) -> Asking[HitRoll]:
    bonus = as_asked(play, test).bonus
    if skill - bonus <= 6 or test.modifiers.result:
        rolled = yield from take_test(play, test)
        return HitRoll(rolled.passed, rolled.result == SIX)
    ask = RollAsk(
        key="improbable",
        prompt="Improbable Shot",
        detail=f"BS {skill}+ at {bonus} would need {skill - bonus}.",
        dice="D6",
        rows=d6_rows(6, 0, ("Roll again, unmodified", "Misses")),
    )
    first = Test(ask, test.modifiers.without_amounts(), reroll=None)
    if not (yield from take_test(play, first)).passed:
        return HitRoll(False)
    second = _hit_test(min(skill, 6), [], Modifiers(), six=False)
    return HitRoll((yield from take_test(play, second)).passed, six=True)


def roll_to_hit(play: Play, attack: Attack, shot: Shoot, skill: int) -> Asking[HitRoll]:
    modifiers = attack.modifiers("hit", "BS")
    skill = modifiers.need(skill)
    bonuses = shot_bonuses(play, attack.arm, shot, modifiers)
    if attack.arm.kind == "blast" and not shot.target and not modifiers.cancels("spot"):
        bonuses.append(_AT_A_SPOT)
    six = six_matters(attack) or firepower.is_unreliable(attack)
    test = _hit_test(skill, bonuses, modifiers, six)
    rolled = yield from _roll_once(play, test, skill)
    # An Improbable Shot is two rolls, and a re-roll starts both afresh.
    if (yield from offer_reroll(play, modifiers, rolled.row, MISS_AGAIN)):
        again = yield from _roll_once(play, test, skill)
        return HitRoll(again.hit, rolled.six or again.six)
    return rolled


def _shoot_once(play: Play, attack: Attack, shot: Shoot) -> Asking[HitRoll]:
    skill = yield from known_value(play, attack.model.id, "BS")
    return (yield from roll_to_hit(play, attack, shot, skill))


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


def _fire_shots(play: Play, attack: Attack, shot: Shoot, cause: Cause) -> Asking[None]:
    model = attack.model
    arm = attack.arm
    hits: Counter[tuple[str, tuple[str, ...], bool]] = Counter()  # by target, ticks and natural 6
    misses = 0
    cache = "cache" in shot.ticks
    if "beyond" in shot.ticks:
        volley = yield from firepower.roll_firepower(play, attack, shot.firepower)
        play.log_fighter(model.id, f"{arm.name}: a miss")
        yield from firepower.spend_without_hit_roll(play, attack, volley, cache, cause)
        return
    magazine = firepower.Magazine(play, attack, cache, cause)
    if firepower.hails(play, attack):
        volley = yield from firepower.roll_firepower(play, attack, shot.firepower)
        for place in range(volley.holes):
            target = yield from next_target(play, model, shot, "shot", place)
            aimed = yield from _aimed_anew(play, shot, target)
            rolled = yield from _shoot_once(play, aim(play, model, arm, aimed), aimed)
            hits[aimed.target, aimed.ticks, rolled.six] += rolled.hit
            misses += not rolled.hit
            if rolled.six:
                yield from magazine.natural_six()
    else:
        # The Firepower dice are thrown with the hit roll, so they come before any test.
        rolled = yield from _shoot_once(play, attack, shot)
        volley = yield from firepower.roll_firepower(play, attack, shot.firepower)
        if rolled.six:
            yield from magazine.natural_six()
        if rolled.hit:
            for place in range(volley.holes):
                target = yield from next_target(play, model, shot, "hit", place)
                hits[target, shot.ticks, rolled.six] += 1
        else:
            misses = volley.holes
    for model_id in (yield from _strays(play, model, shot, misses)):
        hits[model_id, shot.ticks, False] += 1
    play.log_fighter(model.id, f"{arm.name}: {counted(hits.total(), 'hit') if +hits else 'a miss'}")
    magazine.spend(volley)
    for target, ticks in dict.fromkeys((target, ticks) for target, ticks, _ in +hits):
        plain = hits[target, ticks, False]
        lucky = hits[target, ticks, True]
        hit = replace(hit_of(play, model, arm, "shot", ticks), count=plain + lucky, sixes=lucky)
        play.queue(Cause(f"Hit by {arm.name}", fighter_id=target), hit)


def _fire_aimed_blast(play: Play, attack: Attack, shot: Shoot, cause: Cause) -> Asking[None]:
    """A blast with a hit roll. Under Hail of Bullets each marker has a roll of its own."""
    magazine = firepower.Magazine(play, attack, "cache" in shot.ticks, cause)
    markers: list[HitRoll] = []
    if firepower.hails(play, attack) and SHOT_BY_SHOT in cause.facts:
        volley = yield from firepower.roll_firepower(play, attack, shot.firepower)
        for _ in range(volley.holes):
            markers.append((yield from _shoot_once(play, attack, shot)))
            if markers[-1].six:
                yield from magazine.natural_six()
    else:
        rolled = yield from _shoot_once(play, attack, shot)
        volley = yield from firepower.roll_firepower(play, attack, shot.firepower)
        markers = [rolled] * volley.holes
        if rolled.six:
            yield from magazine.natural_six()
    play.log_fighter(attack.model.id, f"Fires {attack.arm.name}")
    # The test for a natural 6 is made at once. Any other waits until the markers have landed.
    at_once = firepower.is_unreliable(attack) and any(each.six for each in markers)
    if at_once:
        magazine.spend(volley)
    for marker in markers:
        launch(play, attack, shot.ticks, Detonate(likely=shot.target) if marker.hit else Scatter())
    if not at_once:
        magazine.spend(volley)


def _fire_unaimed(play: Play, attack: Attack, shot: Shoot, cause: Cause) -> Asking[None]:
    """A template, or a blast that makes no hit roll."""
    landing = Scatter(shot.target) if attack.arm.kind == "blast" else Detonate(likely=shot.target)
    volley = yield from firepower.roll_firepower(play, attack, shot.firepower)
    play.log_fighter(attack.model.id, f"Fires {attack.arm.name}")
    for _ in range(volley.holes):
        launch(play, attack, shot.ticks, landing)
    yield from firepower.spend_without_hit_roll(play, attack, volley, "cache" in shot.ticks, cause)


def shoot(play: Play, effect: Shoot, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    arm = find_arm(play, model, effect.arm)
    if arm is None or not model.on_battlefield:
        return
    if "not-nearest" in effect.ticks:
        outcomes = "May pick this target", "Must shoot at the nearest"
        detail = "Target priority."
        purpose = "target-priority"
        rolled = yield from check(play, model, "Cl", outcomes, detail=detail, purpose=purpose)
        if not rolled.passed:
            play.log_fighter(model.id, outcomes[1])
            return
    attack = aim(play, model, arm, effect)
    if arm.kind == "shot":
        yield from _fire_shots(play, attack, effect, cause)
    elif firepower.rolls_to_hit(attack):
        yield from _fire_aimed_blast(play, attack, effect, cause)
    else:
        yield from _fire_unaimed(play, attack, effect, cause)
