"""The roll to hit with a shot."""

from msgspec.structs import replace

from necrodesk.model.asks import SIX, RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import Shoot
from necrodesk.rules.common.attacks.arms import TWIN_GUNS, Attack
from necrodesk.rules.common.attacks.circumstances import (
    MISS_AGAIN,
    HitRoll,
    shot_bonuses,
)
from necrodesk.rules.common.attacks.strikes import HIT_SIX
from necrodesk.rules.common.battle.checks import known_value
from necrodesk.rules.editions.modern import firepower
from necrodesk.rules.engine.asking import Asking, d6_rows
from necrodesk.rules.engine.modifiers import Modifiers
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import confirm
from necrodesk.rules.engine.testing import (
    Test,
    as_asked,
    before_the_roll,
    offer_reroll,
    take_test,
)

_AT_A_SPOT = Amount("aimed at a spot", -2)
_OUTCOMES = "Hits", "Misses"


def six_matters(attack: Attack) -> bool:
    """Whether a natural 6 to hit must be told from any other hit."""
    wanted = attack.modifiers("natural-six").happens(usually=False)
    return wanted or attack.turns_on(HIT_SIX)


def _hit_test(skill: int, bonuses: list[Amount], modifiers: Modifiers, six: bool) -> Test:
    ask = RollAsk(
        key="hit",
        prompt=f"To hit (BS {skill}+)",
        figures=f"BS {skill}+",
        dice="D6",
        modifiers=tuple(bonuses),
    )
    return Test(
        ask, modifiers, lambda bonus: d6_rows(skill, bonus, _OUTCOMES, six), reroll=MISS_AGAIN
    )


def _improbable_rolls(play: Play, modifiers: Modifiers, skill: int, bonus: int) -> Asking[HitRoll]:
    ask = RollAsk(
        key="improbable",
        prompt="Improbable Shot",
        detail=f"BS {skill}+ at {bonus} would need {skill - bonus}.",
        dice="D6",
        rows=d6_rows(6, 0, ("Roll again, unmodified", "Misses")),
    )
    if not (yield from take_test(play, Test(ask, modifiers, reroll=None))).passed:
        return HitRoll(False)
    second = _hit_test(min(skill, 6), [], Modifiers(), six=False)
    return HitRoll((yield from take_test(play, second)).passed, six=True, face=6)


def _improbable_shot(play: Play, test: Test, skill: int) -> Asking[HitRoll]:
    """It is two rolls, and a re-roll starts both afresh."""
    bonus = as_asked(play, test).bonus
    for each in test.modifiers:
        if each.modifier.add:
            each.spend(play)
    modifiers = test.modifiers.without_amounts()
    rolled = yield from _improbable_rolls(play, modifiers, skill, bonus)
    if (yield from offer_reroll(play, modifiers, rolled.row, MISS_AGAIN)):
        again = yield from _improbable_rolls(play, modifiers, skill, bonus)
        return HitRoll(again.hit, rolled.six or again.six, again.face)
    return rolled


def _settled_if_improbable(play: Play, modifiers: Modifiers, need: int) -> Asking[Modifiers]:
    """A bonus or a penalty cannot wait for the dice if it decides which dice are rolled."""
    unsettled = [
        each for each in modifiers.pending if each.modifier.add and not each.modifier.natural
    ]
    penalties = [each for each in unsettled if each.modifier.add < 0]
    at_worst = sum(each.value for each in modifiers.including(*penalties).amounts)
    if need - at_worst > 6:
        for each in unsettled:
            modifiers = yield from confirm(play, modifiers, each)
    return modifiers


def hit_bonuses(play: Play, attack: Attack, shot: Shoot, modifiers: Modifiers) -> list[Amount]:
    """Those of the weapon and the ticks. The modifiers add their own."""
    keeps_short = attack.modifiers("short-accuracy")
    if attack.modifiers("long-accuracy").happens(usually=False):
        shot = replace(shot, ticks=tuple(each for each in shot.ticks if each != "short"))
        keeps_short = Modifiers()
    bonuses = shot_bonuses(play, attack.arm, shot, modifiers, keeps_short)
    if attack.arm.kind == "blast" and not shot.target and not modifiers.cancels("spot"):
        bonuses.append(_AT_A_SPOT)
    return bonuses


def roll_to_hit(play: Play, attack: Attack, shot: Shoot) -> Asking[HitRoll]:
    skill = attack.arm.own_skill
    if not skill:
        on_the_card = yield from known_value(play, attack.model.id, "BS")
        skill = attack.modifiers("shooting-skill").number(on_the_card)
    modifiers = yield from before_the_roll(play, attack.modifiers("hit", "BS"))
    skill = modifiers.need(skill)
    bonuses = hit_bonuses(play, attack, shot, modifiers)
    need = skill - sum(each.value for each in bonuses)
    modifiers = yield from _settled_if_improbable(play, modifiers, need)
    six = six_matters(attack) or firepower.is_unreliable(attack)
    test = _hit_test(skill, bonuses, modifiers, six)
    if TWIN_GUNS in shot.ticks or attack.arm.own_skill:
        test = replace(test, ask=replace(test.ask, detail=f"With the {attack.arm.name}."))
    if skill - as_asked(play, test).bonus > 6 and not modifiers.result:
        return (yield from _improbable_shot(play, test, skill))
    rolled = yield from take_test(play, test)
    face = rolled.faces[0] if len(rolled.faces) == 1 else 0
    return HitRoll(rolled.passed, rolled.result == SIX, face)
