"""Loss of Control, and a vehicle's fall."""

from collections.abc import Iterable

from necrodesk.model.asks import RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import Collide, Hit, LoseControl, Row, VehicleFall
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle.checks import check
from necrodesk.rules.common.battle.scenario_effects import direction
from necrodesk.rules.common.battle.state import done_by
from necrodesk.rules.common.campaign import settings
from necrodesk.rules.editions.modern.vehicles import hull
from necrodesk.rules.editions.modern.vehicles.passengers import jolt
from necrodesk.rules.engine.answers import Rolled
from necrodesk.rules.engine.asking import Asking, ask_roll, number, roll_on
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play

LOSS_OF_CONTROL = "loss-of-control"  # the purpose of the test
_DEGREES = {"swerve": 45, "jackknife": 90}
_WAYS = Row("Left", 1, 3), Row("Right", 4, 6)
_INCHES_FOR_A_PENALTY = 3  # of a fall
_HIGHEST_FALL = 36


def control_test(
    play: Play, model: Model, bonus: Iterable[Amount] = (), detail: str = ""
) -> Asking[Rolled]:
    outcomes = "Keeps control", "Loses control"
    prompt = "Loss of Control: "
    return check(
        play, model, "Hnd", outcomes, bonus, detail, purpose=LOSS_OF_CONTROL, prompt=prompt
    )


def roll_control_dice(play: Play) -> Asking[Row]:
    return roll_on(play.pack.edition.special_dice["control"])


def cost_of_rolling(play: Play, model: Model) -> int | None:
    """The Hull Points that a Roll takes from a vehicle that can survive one."""
    return done_by(play, model).modifiers("rolling-over").set_to


def _shortened(play: Play, model: Model, inches: int) -> tuple[int, str]:
    """How far it moves out of control, and any reason in brackets."""
    brakes = done_by(play, model).modifiers("short-skid")
    if brakes.happens(usually=False):
        return hull.halved(play, inches), f" ({brakes.each[0].name})"
    return inches, ""


def _skid(play: Play, model: Model, face: Row, cause: Cause) -> Asking[None]:
    ask = RollAsk(key="left-or-right", prompt=f"{face.name}: which way?", dice="D6", rows=_WAYS)
    way = (yield from ask_roll(ask)).row or _WAYS[0]
    how = f"{face.name}: turns {_DEGREES.get(face.id, 0)}° {way.name.lower()}"
    if hull.STALLED not in model.conditions:
        speed = yield from hull.speed_of(play, model)
        inches, reason = _shortened(play, model, hull.halved(play, speed))
        how += f', then moves {inches}"{reason}'
        play.queue(Cause(face.name, fighter_id=model.id, by=cause.by), Collide(how, speed))
    play.log_fighter(model.id, how)
    jolt(play, model)


def _roll_over(play: Play, model: Model, cause: Cause) -> Asking[None]:
    play.log_fighter(model.id, "Rolls")
    if hull.STALLED not in model.conditions:
        rolled = yield from ask_roll(RollAsk(key="inches", prompt="Tumbles", dice="D3x2"))
        inches, reason = _shortened(play, model, rolled.total or 0)
        how = f'Tumbles {inches}"{reason} {(yield from direction(rolled.by_app))}'
        play.log_fighter(model.id, how)
        yield from apply(play, [Collide(how, tumbles=True)], cause)
    points = cost_of_rolling(play, model)
    if points is None:
        hull.note_way(play, model.id, hull.ROLL)
    else:
        yield from hull.lose_hull(play, model.id, points, hull.ROLL)
    hull.wreck_if_due(play, model.id, cause.by)


@handles(LoseControl)
def _lose_control(play: Play, effect: LoseControl, cause: Cause) -> Asking[None]:
    model = hull.subject_vehicle(play, cause)
    if model is None:
        return
    if model.wrecked_by and settings.is_chosen(play, "last-hull-point", "untested"):
        return
    bonus = [effect.modifier] if effect.modifier else []
    why = f"{cause.name}: {cause.text}" if cause.text else ""
    if effect.tested and (yield from control_test(play, model, bonus, why)).passed:
        play.log_fighter(model.id, "Keeps control")
        return
    face = yield from roll_control_dice(play)
    if face.id == hull.ROLL:
        yield from _roll_over(play, model, cause)
    else:
        yield from _skid(play, model, face, cause)


@handles(VehicleFall)
def _fall(play: Play, effect: VehicleFall, cause: Cause) -> Asking[None]:
    if hull.subject_vehicle(play, cause) is None:
        return
    height = yield from number("height", "Inches fallen", 1, _HIGHEST_FALL, 3, "Round it up.")
    penalty = height // _INCHES_FOR_A_PENALTY
    modifier = Amount(f'{height}" fall', -penalty) if penalty else None
    yield from apply(play, [LoseControl(modifier=modifier)], cause)
    reached = [each for each in play.pack.edition.falls if each.height <= height]
    if reached:
        fall = reached[-1]
        ticks = (hull.FACING_TICKS[hull.REAR], "falling")
        hit = Hit("the fall", fall.strength, fall.ap, fall.damage, ticks=ticks)
        yield from apply(play, [hit], cause)
