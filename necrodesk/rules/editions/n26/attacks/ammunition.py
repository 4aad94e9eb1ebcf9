"""The Firepower dice, the Ammo roll, and what they leave in the weapon."""

from msgspec import Struct

from necrodesk.model.asks import FAIL, PASS, RollAsk
from necrodesk.model.effects import AmmoReport, Row
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.ammo import run_out
from necrodesk.rules.common.attacks.arm import WieldedProfile
from necrodesk.rules.common.attacks.arms import Attack
from necrodesk.rules.common.attacks.procedures import DiceChoice
from necrodesk.rules.engine.asking import Asking, at_least
from necrodesk.rules.engine.modifiers import Modifiers
from necrodesk.rules.engine.moments import fire
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import figure
from necrodesk.rules.engine.testing import (
    Reroll,
    Test,
    offer_reroll,
    table_test,
    take_test,
    take_tests,
)
from necrodesk.words import counted

_SYMBOL = "ammo"
_ALL_AGAIN = Reroll("twin", "{ability}: roll all the Firepower dice again? They show {result}.")


class Volley(Struct, frozen=True):
    bullets: int = 1
    symbols: int = 0


def burst_choice(play: Play, model: Model, arm: WieldedProfile) -> DiceChoice | None:
    if not arm.rapid_fire:
        return None
    labels = {dice: f"{dice} Firepower dice" for dice in range(1, arm.rapid_fire + 1)}
    return DiceChoice({0: "One shot, with no Firepower dice", **labels}, arm.rapid_fire)


def dice_due(attack: Attack, wanted: int) -> int:
    if not attack.arm.rapid_fire:
        return 0
    return attack.modifiers("firepower-dice").number(min(wanted, attack.arm.rapid_fire))


def _throw(play: Play, dice: int) -> Asking[Volley]:
    test = table_test(play.pack.edition.special_dice["firepower"], Modifiers())
    faces = yield from take_tests(play, test, dice)
    bullets = sum(1 if face == _SYMBOL else int(face) for face in faces)
    return Volley(bullets, faces.count(_SYMBOL))


def roll_firepower(play: Play, attack: Attack, wanted: int) -> Asking[Volley]:
    dice = dice_due(attack, wanted)
    if not dice:
        return Volley()
    volley = yield from _throw(play, dice)
    shown = counted(volley.bullets, "bullet")
    if volley.symbols:
        shown += f" and {counted(volley.symbols, 'ammo symbol')}"
    result = Row(shown, id=_SYMBOL if volley.symbols else PASS)
    if (yield from offer_reroll(play, attack.modifiers("firepower"), result, _ALL_AGAIN)):
        return (yield from _throw(play, dice))
    return volley


def ammo_need(attack: Attack) -> int | None:
    """None for a weapon that makes no Ammo roll."""
    return attack.modifiers("ammo").set_to


def is_spent_by_firing(attack: Attack) -> bool:
    return not attack.modifiers("second-shot").happens()


def _roll_for_ammo(play: Play, attack: Attack) -> Asking[bool]:
    need = ammo_need(attack)
    if need is None:
        return True
    prompt = f"Ammo roll for {attack.arm.name} ({need}+)"
    ask = RollAsk(key="ammo", prompt=prompt, dice="D6", rows=at_least(need))
    test = Test(ask, attack.modifiers("ammo"), reroll=Reroll(asks_if_free=False))
    return (yield from take_test(play, test)).result != FAIL


def leave_weapon(play: Play, attack: Attack, state: AmmoReport) -> None:
    """The attack itself still counts."""
    if not state and not is_spent_by_firing(attack):
        return
    if attack.arm.magazine and attack.modifiers("running-out").happens():
        run_out(play, attack.model.id, attack.arm, jammed=state == "jam")
        fire(play, "out_of_ammo", Cause("", fighter_id=attack.model.id), attack.abilities)


def spend(play: Play, attack: Attack, volley: Volley) -> Asking[None]:
    """Each ammo symbol is one failure, and so is the Ammo roll. Two are a jam."""
    if not attack.modifiers("running-out").happens():
        return
    failures = yield from figure(play, attack.modifiers("ammo-symbols"), volley.symbols)
    if not (yield from _roll_for_ammo(play, attack)):
        failures += 1
    states: tuple[AmmoReport, ...] = ("", "out", "jam")
    leave_weapon(play, attack, states[min(max(failures, 0), 2)])


def possible_states(attack: Attack, dice: int) -> tuple[AmmoReport, ...]:
    """What the players may report of the weapon, having rolled that many Firepower dice."""
    if not attack.modifiers("running-out").happens():
        return ()
    states: tuple[AmmoReport, ...] = ("out", "jam")
    return states[: dice + (ammo_need(attack) is not None)]
