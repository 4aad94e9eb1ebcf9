"""Manifesting a power, Disrupting one, and keeping a Continuous one up."""

from functools import partial

from msgspec.structs import replace

from necrodesk.model.asks import FAIL, ONE, PASS, SIX, Option
from necrodesk.model.base import Amount
from necrodesk.model.effects import (
    Action,
    CastAgain,
    CastPower,
    EndActivation,
    MaintainPower,
    Perils,
    Row,
)
from necrodesk.model.game import Model
from necrodesk.model.powers import Power
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle.action_budget import Budget, note_action
from necrodesk.rules.common.battle.checks import check
from necrodesk.rules.common.battle.given import end_maintained
from necrodesk.rules.common.powers import casting, workings
from necrodesk.rules.common.powers.perils import queue_perils, roll_perils
from necrodesk.rules.engine.answers import Rolled
from necrodesk.rules.engine.asking import NO, NOBODY, Asking, choose, yes_or_no
from necrodesk.rules.engine.effects import model_options
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play

_DISRUPTED = Amount("Disrupted", -2)
_MAINTAINING = Amount("Maintain Control", 3)
_IN_REACH = 'within 18" and in sight of'
# The ids that any test gives to its best and its worst dice. Both bring Perils.
_NATURAL_2, _NATURAL_12 = SIX, ONE
_ANY_WILL = 7  # for a guest, whose player picks one of the four results


def _rows(outcomes: tuple[str, str, str], is_guest: bool, value: int) -> tuple[Row, ...]:
    """`outcomes` are those of a natural 2, a pass and a failure."""
    best, passed, failed = outcomes
    value = _ANY_WILL if is_guest else min(max(value, 2), 11)
    rows = [Row(f"{best}, with Perils", high=2, id=_NATURAL_2)]
    if value > 2:
        rows.append(Row(passed, 3, value, PASS))
    if value < 11:
        rows.append(Row(failed, value + 1, 11, FAIL))
    return (*rows, Row(f"{failed}, with Perils", low=12, id=_NATURAL_12))


def _check_will(
    play: Play, model: Model, purpose: str, outcomes: tuple[str, str, str], bonus: list[Amount]
) -> Asking[Rolled]:
    rows_at = partial(_rows, outcomes, model.is_stand_in)
    prompt = f"{model.name}'s "
    return check(play, model, "Wil", bonus=bonus, purpose=purpose, prompt=prompt, rows_at=rows_at)


def _brings_perils(rolled: Rolled) -> bool:
    return rolled.result in (_NATURAL_2, _NATURAL_12)


def _disrupter(play: Play, caster: Model) -> Asking[str]:
    """Nothing is asked unless an enemy could try."""
    able = casting.could_disrupt(play, caster, "")
    if not able:
        return NOBODY
    options = [Option(NOBODY, "Nobody"), *model_options(play, able)]
    detail = f"One enemy Wyrd may try, from {_IN_REACH} {caster.name}."
    return (yield from choose("disrupter", "Who Disrupts?", options, NOBODY, detail))


def _disrupt(play: Play, caster: Model) -> Asking[tuple[str, str]]:
    """Returns who tried, and the id of the result."""
    model_id = yield from _disrupter(play, caster)
    if model_id == NOBODY:
        return model_id, FAIL
    outcomes = "Stops the power", "Disrupts it", "Fails"
    rolled = yield from _check_will(play, play.game.models[model_id], "disrupt", outcomes, [])
    assert rolled.row is not None
    play.log_fighter(model_id, f"Disrupting: {rolled.row.name}")
    return model_id, rolled.result


def _manifest(play: Play, model: Model, power: Power) -> Asking[None]:
    """Perils come after all that the power does, and the disrupter's before the caster's."""
    target_id = yield from workings.name_target(play, power, model)
    workings.note(play, model.id, "no-free-maintaining")
    disrupter_id, disruption = yield from _disrupt(play, model)
    rolled = None
    if disruption != _NATURAL_2:
        bonus = [_DISRUPTED] if disruption == PASS else []
        rolled = yield from _check_will(play, model, "cast", ("Works", "Works", "Fails"), bonus)
    if rolled and rolled.passed:
        play.log_fighter(model.id, f"{power.name} is manifested")
        yield from casting.take_hold(play, power, model, target_id)
    else:
        play.log_fighter(model.id, f"{power.name} fails")
    if disruption in (_NATURAL_2, _NATURAL_12):
        queue_perils(play, disrupter_id)
    if rolled and _brings_perils(rolled):
        queue_perils(play, model.id, power.id)


def _as_action(power: Power) -> Action:
    """One that the catalogue lacks has no known cost, and so is not counted."""
    if power.action in ("Free", "Single", "Double"):
        return Action(power.name, (), id=f"power-{power.id}", takes=power.action)
    return Action(power.name, ())


def _option_for(play: Play, model: Model, power: Power, is_free: bool) -> Option:
    warning = "" if is_free else Budget(play, model).why_not(_as_action(power))
    kept = casting.maintained_by(play, model.id)
    if power.is_continuous and kept and not warning:
        warning = f"It takes the place of {kept[0].ability.name}."
    is_listed = power.id in play.pack.catalogue.powers
    note = power.held.text if is_listed else power.text
    barred = workings.why_no_target(play, power, model)
    return Option(power.id, power.name, note, barred=barred, warning=warning)


def _powers_of(play: Play, model: Model) -> dict[str, Power]:
    return {each.id: each for each in casting.known_powers(play, model) or [casting.UNNAMED]}


def _pick_and_manifest(
    play: Play, model: Model, powers: list[Power], is_free: bool
) -> Asking[None]:
    options = [_option_for(play, model, power, is_free) for power in powers]
    if all(option.barred for option in options):
        play.log_fighter(model.id, "No power has a target")
        return
    chosen = yield from choose("power", "Which power?", options)
    power = next(each for each in powers if each.id == chosen)
    if not is_free:
        note_action(play, model.id, _as_action(power))
    yield from _manifest(play, play.game.models[model.id], power)


@handles(CastPower)
def _cast_power(play: Play, effect: CastPower, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if model.on_battlefield:
        yield from _pick_and_manifest(play, model, list(_powers_of(play, model).values()), False)


@handles(CastAgain)
def _cast_again(play: Play, effect: CastAgain, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    powers = _powers_of(play, model)
    same = powers.get(cause.thing_id)
    prompt = f"Try {same.name} again, for Free?" if same else "Try a power, for Free?"
    if model.on_battlefield and (yield from yes_or_no("again", prompt, cause.text, NO)):
        yield from _pick_and_manifest(play, model, [same] if same else [*powers.values()], True)
    ending = [EndActivation()] if model.id in play.game.activating else []
    play.queue(replace(cause, thing_id=""), *ending, *effect.effects)


@handles(MaintainPower)
def _maintain(play: Play, effect: MaintainPower, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    kept = casting.maintained_by(play, model.id)
    if not kept:
        return
    workings.note(play, model.id, "no-maintaining", "no-free-maintaining")
    if effect.free:
        workings.note(play, model.id, "no-casting")
    bonus = [] if effect.free else [_MAINTAINING]
    rolled = yield from _check_will(play, model, "maintain", ("Holds", "Holds", "Ends"), bonus)
    if rolled.passed:
        workings.note(play, model.id, "maintained")
        play.log_fighter(model.id, f"{kept[0].ability.name} is maintained")
    else:
        end_maintained(play, model.id)
    if _brings_perils(rolled):
        queue_perils(play, model.id, kept[0].key.removeprefix("power:"))


@handles(Perils)
def _perils(play: Play, effect: Perils, cause: Cause) -> Asking[None]:
    if play.game.models[cause.fighter_id].on_battlefield:
        yield from roll_perils(play, cause)
