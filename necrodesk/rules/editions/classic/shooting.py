"""Shooting in the classic game, as far as the hits."""

from msgspec.structs import replace

from necrodesk.model.asks import SIX, RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import AmmoTest, Detonate, Row, Scatter, Shoot
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.ammo import run_out
from necrodesk.rules.common.attacks.arm import GRENADE, WieldedProfile
from necrodesk.rules.common.attacks.arms import Attack, arms_of, find_arm, hit_of, why_not_use
from necrodesk.rules.common.attacks.blasts import launch
from necrodesk.rules.common.attacks.circumstances import (
    MISS_AGAIN,
    HitRoll,
    aim,
    next_target,
    shot_bonuses,
    turned_on,
)
from necrodesk.rules.common.attacks.procedures import DiceChoice
from necrodesk.rules.common.battle.checks import known_value
from necrodesk.rules.common.battle.state import battle_stats
from necrodesk.rules.editions.classic.wielding import facts_of
from necrodesk.rules.engine.asking import Asking, ask_roll, at_least, d6_rows
from necrodesk.rules.engine.modifiers import Modifiers
from necrodesk.rules.engine.moments import fire
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.testing import Test, as_asked, offer_reroll, take_test
from necrodesk.words import counted, listed

_FOLLOW_UPS = {7: 4, 8: 5, 9: 6}  # after a 6, for a shot that needs more
_SHOTS = (
    Row("1 shot", 1, 2, symbol="one-hole"),
    Row("2 shots", 3, 4, symbol="two-holes"),
    Row("3 shots", 5, 6, symbol="three-holes"),
)
_OUTCOMES = "Hits", "Misses"


def burst_choice(play: Play, model: Model, arm: WieldedProfile) -> DiceChoice | None:
    if not arm.rapid_fire:
        return None
    labels = {dice: f"{dice} sustained fire dice" for dice in range(1, arm.rapid_fire + 1)}
    return DiceChoice({0: "Single shot"} | labels, arm.rapid_fire)


def _modifiers(attack: Attack, *names: str) -> Modifiers:
    return attack.modifiers(*names, facts=facts_of(attack.model, [attack.arm]))


def shots_of(play: Play, attack: Attack) -> Amount:
    """How often a gun with no sustained fire is fired, and the names of what makes that so."""
    modifiers = _modifiers(attack, "shots")
    count = 1
    for each in modifiers:
        if each.modifier.uses:
            count = max(count, battle_stats(play, attack.model)[each.modifier.uses].value or 1)
    count = modifiers.number(count) if attack.modifiers("second-shot").happens() else 1
    return Amount(listed(each.name for each in modifiers) if count > 1 else "", count)


def sustained_fire(dice: int) -> RollAsk:
    return RollAsk(key="shots", prompt="Sustained fire: shots", dice=f"{dice}D3", sides=_SHOTS)


def roll_shots(play: Play, attack: Attack, shot: Shoot) -> Asking[int]:
    dice = min(shot.firepower, attack.arm.rapid_fire)
    if dice:
        return (yield from ask_roll(sustained_fire(dice))).total or 0
    shots = shots_of(play, attack)
    if shots.reason:
        play.log_fighter(attack.model.id, f"{shots.reason}: {counted(shots.value, 'shot')}")
    return shots.value


def guns_fired(play: Play, model: Model, arm: WieldedProfile, shot: Shoot) -> list[WieldedProfile]:
    """This one, and the pistol in the other hand of a fighter who may fire both."""
    if arm.kind != "shot":
        return [arm]
    if not _modifiers(aim(play, model, arm, shot), "second-gun").happens(usually=False):
        return [arm]
    for other in arms_of(play, model):
        is_another_gun = other.weapon != arm.weapon and other.shoots and other.kind == "shot"
        if not is_another_gun or why_not_use(play, model, other):
            continue
        if _modifiers(aim(play, model, other, shot), "second-gun").happens(usually=False):
            return [arm, other]
    return [arm]


def _roll_once(play: Play, test: Test, unmodified_need: int) -> Asking[HitRoll]:
    need = unmodified_need - as_asked(play, test).bonus
    if need <= 6 or test.modifiers.result:
        rolled = yield from take_test(play, test)
        return HitRoll(rolled.passed, rolled.result == SIX)
    again = _FOLLOW_UPS.get(need)
    rows = at_least(6, "Roll again" if again else "Misses, and tests for ammo", "Misses")
    ask = RollAsk(
        key="hit",
        prompt=f"{test.ask.prompt}: needs {need}",
        figures=test.ask.figures,
        dice="D6",
        rows=rows,
    )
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
    modifiers = _modifiers(attack, "hit", "BS")
    need = modifiers.need(7 - skill)
    bonuses = shot_bonuses(play, attack.arm, shot, modifiers)
    ask = RollAsk(
        key="hit",
        prompt=f"To hit (BS {skill})",
        figures=f"BS {skill}",
        detail=attack.arm.name,
        dice="D6",
        modifiers=tuple(bonuses),
    )
    test = Test(ask, modifiers, lambda bonus: d6_rows(need, bonus, _OUTCOMES, True), reroll=None)
    rolled = yield from _roll_once(play, test, need)
    if (yield from offer_reroll(play, modifiers, rolled.row, replace(MISS_AGAIN, key="reroll"))):
        return (yield from _roll_once(play, test, need))
    return rolled


def note_recharge(play: Play, attack: Attack) -> None:
    """A weapon that must recharge is of no use until its gang's next turn is over."""
    weapon, model = attack.arm.weapon, play.game.models[attack.model.id]
    if weapon is None or not attack.modifiers("recharging").happens(usually=False):
        return
    order = [each for each in play.game.by_priority() if not play.game.side(each).quit]
    # The gang whose turn it is stands first, and so has the longest to wait for its next.
    place = order.index(model.gang_id) if model.gang_id in order else 0
    last_turn = play.game.round + (place or len(order))
    play.update_model(model.id, recharging=model.recharging | {weapon.id: last_turn})
    play.log_fighter(model.id, f"{weapon.name}: recharges until the end of turn {last_turn}")


def spend_ammo(play: Play, attack: Attack, sixes: int) -> None:
    model = attack.model
    arm = attack.arm
    tests = attack.modifiers("ammo-tests").number(sixes)
    if not attack.modifiers("second-shot").happens():
        run_out(play, model.id, arm)
    elif arm.ammo and tests:
        play.queue(Cause("Ammo roll", fighter_id=model.id), AmmoTest(arm.id, tests))
        fire(play, "ammo_test", Cause("", fighter_id=model.id), attack.abilities)


def _fire(play: Play, model: Model, arm: WieldedProfile, order: Shoot) -> Asking[None]:
    attack = aim(play, model, arm, order)
    struck = []
    misses = sixes = 0
    if arm.kind == "template":
        struck.append(order.target)
    else:
        skill = yield from known_value(play, model.id, "BS")
        for place in range((yield from roll_shots(play, attack, order))):
            target = yield from next_target(play, model, order, "shot", place)
            shot = turned_on(order, target)
            rolled = yield from roll_to_hit(play, aim(play, model, arm, shot), shot, skill)
            if rolled.hit:
                struck.append(target)
            else:
                misses += 1
            if rolled.six:
                sixes += 1
    play.log_fighter(model.id, f"{arm.name}: {counted(len(struck), 'hit') if struck else 'a miss'}")
    spend_ammo(play, attack, sixes)
    note_recharge(play, attack)
    for target in struck:
        if arm.kind == "shot":
            hit = hit_of(play, model, arm, "shot", turned_on(order, target).ticks)
            play.queue(Cause(f"Hit by {arm.name}", fighter_id=target), hit)
        else:
            launch(play, attack, order.ticks, Detonate(likely=target, others=order.others))
    if arm.kind == "blast" or arm.has(GRENADE):
        for _ in range(misses):
            launch(play, attack, order.ticks, Scatter())


def shoot(play: Play, effect: Shoot, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    arm = find_arm(play, model, effect.arm)
    if arm is None or not model.on_battlefield:
        return
    guns = guns_fired(play, model, arm, effect)
    if len(guns) > 1:
        names = listed(
            each.name for each in _modifiers(aim(play, model, arm, effect), "second-gun")
        )
        play.log_fighter(model.id, f"{names}: fires the {guns[1].name.lower()} too")
    for gun in guns:
        yield from _fire(play, model, gun, effect)
