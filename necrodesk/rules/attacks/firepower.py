"""The Firepower dice, and the optional rules that take its place."""

from msgspec import Struct

from necrodesk.model.asks import RollAsk
from necrodesk.model.effects import AmmoTest, Row
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.asking import NO, YES, Asking, ask_roll, roll_on, yes_or_no
from necrodesk.rules.attacks.ammo import run_out
from necrodesk.rules.attacks.arms import MASTER_CRAFTED, Arm
from necrodesk.rules.play import Play

UNRELIABLE, EXEMPT, HAIL = "unreliable-weapons", "master-crafted-exempt", "hail-of-bullets"
AMMO_SYMBOL = "ammo"


class Volley(Struct, frozen=True):
    holes: int
    symbols: int = 0


def is_exempt(play: Play, arm: Arm) -> bool:
    return {UNRELIABLE, EXEMPT} <= set(play.game.options) and MASTER_CRAFTED in arm.traits


def is_unreliable(play: Play, arm: Arm) -> bool:
    return UNRELIABLE in play.game.options and not is_exempt(play, arm)


def hails(play: Play, arm: Arm) -> bool:
    return HAIL in play.game.options and arm.rapid_fire > 0 and arm.kind == "shot"


def dice_due(play: Play, arm: Arm, wanted: int) -> int:
    if hails(play, arm):
        return arm.rapid_fire if wanted else 0
    if arm.rapid_fire:
        return min(max(wanted, 1), arm.rapid_fire)
    return int(
        arm.ammo is not None and "Grenade" not in arm.traits and not is_unreliable(play, arm)
    )


def holes_in(face: Row) -> int:
    return 1 if face.id == AMMO_SYMBOL else int(face.id)


def roll_firepower(play: Play, arm: Arm, wanted: int) -> Asking[Volley]:
    dice, faces = play.pack.edition.special_dice["firepower"], []
    for _ in range(dice_due(play, arm, wanted)):
        face = yield from roll_on(dice)
        usual = YES if face.id == AMMO_SYMBOL else NO
        prompt = f"Twin-linked: roll “{face.name}” again?"
        if "Twin-linked" in arm.traits and (yield from yes_or_no("twin", prompt, default=usual)):
            face = yield from roll_on(dice)
        faces.append(face)
    holes = sum(map(holes_in, faces)) if arm.rapid_fire and faces else 1
    return Volley(holes, sum(face.id == AMMO_SYMBOL for face in faces))


def tests_due(play: Play, arm: Arm, volley: Volley, sixes: int | None) -> Asking[int]:
    """`sixes` counts the natural ones to hit, or is None if there was no hit roll."""
    if arm.ammo is None:
        return 0
    if "Grenade" in arm.traits:
        return 1
    if not is_unreliable(play, arm):
        return volley.symbols
    if sixes is not None:
        return sixes
    rows = Row("No test", 1, 5), Row("An Ammo test", 6, 6)
    ask = RollAsk(key="unreliable", prompt="Unreliable Weapons", dice="D6", rows=rows)
    return int((yield from ask_roll(ask)).row == rows[1])


def spend(play: Play, model: Model, arm: Arm, tests: int, cache: bool = False) -> None:
    """What firing costs. The attack still counts, whatever comes of this."""
    if "Single Shot" in arm.traits and arm.magazine:
        run_out(play, model.id, arm)
    elif tests:
        play.queue(Cause("Ammo test", fighter_id=model.id), AmmoTest(arm.id, tests, cache=cache))
    for trait, effects in play.pack.edition.on_ammo_symbol.items():
        if tests and trait in arm.traits:
            play.queue(Cause(trait, fighter_id=model.id), *effects)
