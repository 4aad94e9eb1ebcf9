"""Shooting in the classic game, as far as the hits."""

from msgspec.structs import replace

from necrodesk.model.asks import SIX, RollAsk
from necrodesk.model.effects import AmmoTest, Detonate, Shoot
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.ammo import run_out
from necrodesk.rules.common.attacks.arm import WieldedProfile
from necrodesk.rules.common.attacks.arms import Attack, find_arm, hit_of
from necrodesk.rules.common.attacks.blasts import launch
from necrodesk.rules.common.attacks.circumstances import (
    MISS_AGAIN,
    HitRoll,
    aim,
    next_target,
    shot_bonuses,
)
from necrodesk.rules.common.attacks.procedures import DiceChoice
from necrodesk.rules.common.battle.checks import known_value
from necrodesk.rules.engine.asking import Asking, ask_roll, at_least, d6_rows, roll
from necrodesk.rules.engine.moments import fire
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.testing import Test, as_asked, offer_reroll, take_test
from necrodesk.words import counted

_FOLLOW_UPS = {7: 4, 8: 5, 9: 6}  # after a 6, for a shot that needs more
_OUTCOMES = "Hits", "Misses"


def burst_choice(play: Play, model: Model, arm: WieldedProfile) -> DiceChoice | None:
    if not arm.rapid_fire:
        return None
    labels = {dice: f"{dice} sustained fire dice" for dice in range(1, arm.rapid_fire + 1)}
    return DiceChoice({0: "Single shot"} | labels, arm.rapid_fire)


def roll_shots(arm: WieldedProfile, shot: Shoot) -> Asking[int]:
    dice = min(shot.firepower, arm.rapid_fire)
    return roll("shots", "Sustained fire: shots", f"{dice}D3" if dice else "1")


def _roll_once(play: Play, test: Test, unmodified_need: int) -> Asking[HitRoll]:
    need = unmodified_need - as_asked(play, test).bonus
    if need <= 6 or test.modifiers.result:
        rolled = yield from take_test(play, test)
        return HitRoll(rolled.passed, rolled.result == SIX)
    again = _FOLLOW_UPS.get(need)
    rows = at_least(6, "Roll again" if again else "Misses, and tests for ammo", "Misses")
    ask = RollAsk(key="hit", prompt=f"{test.ask.prompt}: needs {need}", dice="D6", rows=rows)
    first = Test(ask, test.modifiers.without_amounts(), reroll=None)
    six = (yield from take_test(play, first)).passed
    if not (six and again):
        return HitRoll(False, six)
    ask = RollAsk(
        key="again",
        prompt="The second roll",
        dice="D6",
        rows=at_least(again, *_OUTCOMES),
        status="single source",
    )
    return HitRoll((yield from ask_roll(ask)).passed, six=True)


def roll_to_hit(play: Play, attack: Attack, shot: Shoot, skill: int) -> Asking[HitRoll]:
    modifiers = attack.modifiers("hit", "BS")
    need = modifiers.need(7 - skill)
    bonuses = shot_bonuses(play, attack.arm, shot, modifiers)
    ask = RollAsk(key="hit", prompt=f"To hit (BS {skill})", dice="D6", modifiers=tuple(bonuses))
    test = Test(ask, modifiers, lambda bonus: d6_rows(need, bonus, _OUTCOMES, True), reroll=None)
    rolled = yield from _roll_once(play, test, need)
    if (yield from offer_reroll(play, modifiers, rolled.row, replace(MISS_AGAIN, key="reroll"))):
        return (yield from _roll_once(play, test, need))
    return rolled


def _spend_ammo(play: Play, attack: Attack, sixes: int) -> None:
    model = attack.model
    arm = attack.arm
    tests = attack.modifiers("ammo-tests").number(sixes)
    if not attack.modifiers("second-shot").happens():
        run_out(play, model.id, arm)
    elif arm.ammo and tests:
        play.queue(Cause("Ammo roll", fighter_id=model.id), AmmoTest(arm.id, tests))
        fire(play, "ammo_test", Cause("", fighter_id=model.id), attack.abilities)


def shoot(play: Play, effect: Shoot, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    arm = find_arm(play, model, effect.arm)
    if arm is None or not model.on_battlefield:
        return
    struck = []
    sixes = 0
    if arm.kind == "template":
        struck.append(effect.target)
    else:
        skill = yield from known_value(play, model.id, "BS")
        for place in range((yield from roll_shots(arm, effect))):
            target = yield from next_target(play, model, effect, "shot", place)
            shot = replace(effect, target=target)
            rolled = yield from roll_to_hit(play, aim(play, model, arm, shot), shot, skill)
            if rolled.hit:
                struck.append(target)
            if rolled.six:
                sixes += 1
    missed = "a miss: scatter it by your book" if arm.kind == "blast" else "a miss"
    play.log_fighter(model.id, f"{arm.name}: {counted(len(struck), 'hit') if struck else missed}")
    attack = aim(play, model, arm, effect)
    _spend_ammo(play, attack, sixes)
    for target in struck:
        if arm.kind == "shot":
            hit = hit_of(play, model, arm, "shot", effect.ticks)
            play.queue(Cause(f"Hit by {arm.name}", fighter_id=target), hit)
        else:
            launch(play, attack, effect.ticks, Detonate(likely=target))
