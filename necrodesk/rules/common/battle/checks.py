"""The one way that a characteristic is tested, so that no standing modifier is forgotten."""

from collections.abc import Iterable

from msgspec.structs import replace

from necrodesk.model.asks import FAIL, PASS, Option, RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import Check, RollOn, Row, Who
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle.state import BROKEN, battle_stats, friends, marks_on
from necrodesk.rules.engine.answers import Rolled
from necrodesk.rules.engine.asking import (
    Asking,
    ask_roll,
    at_least,
    at_most,
    choose,
    number,
    yes_or_no,
)
from necrodesk.rules.engine.effects import apply, resolve, table_bonus, targets
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import is_down
from necrodesk.words import counted, dotted, signed

_HIGHEST = 12


def noted(play: Play, model_id: str, key: str, prompt: str, usual: int) -> Asking[int]:
    """A figure from a guest's own card. It is asked for once."""
    fighter = play.game.models[model_id].fighter
    if key not in fighter.profile:
        value = yield from number(f"own-{key}", f"{fighter.name}: {prompt}", 1, _HIGHEST, usual)
        fighter = replace(fighter, profile=fighter.profile | {key: value})
        play.update_model(model_id, fighter=fighter)
    return fighter.profile[key]


def known_value(play: Play, model_id: str, key: str) -> Asking[int]:
    kind = play.pack.edition.characteristic(key)
    if play.game.models[model_id].is_stand_in:
        yield from noted(play, model_id, key, kind.name, 3 if key in ("S", "T") else kind.worst)
    value = battle_stats(play, play.game.models[model_id])[key].value
    return kind.worst if value is None else value


def standing_modifiers(play: Play, key: str) -> list[Amount]:
    return [Amount(each.name, each.by) for each in play.game.standing if key in each.checks]


def check(
    play: Play,
    model: Model,
    key: str,
    outcomes: tuple[str, str] = ("Passes", "Fails"),
    bonus: Iterable[Amount] = (),
    detail: str = "",
    needs_faces: bool = False,
) -> Asking[Rolled]:
    stat, modifiers = battle_stats(play, model)[key], [*standing_modifiers(play, key), *bonus]
    kind, passes = stat.characteristic, Rolled((), None, Row(outcomes[0], id=PASS))
    if any(key in mark.always_passes for _, mark in marks_on(play, model)):
        return passes
    if model.is_stand_in:
        told = dotted(*(f"{signed(each.value)} ({each.reason})" for each in modifiers))
        options = Option(PASS, outcomes[0]), Option(FAIL, outcomes[1])
        said = yield from choose(f"check-{key}", f"{kind.name} test", options, detail=told)
        return passes if said == PASS else Rolled((), None, Row(outcomes[1], id=FAIL))
    if stat.value is None:
        return passes
    # Where higher is better the roll must not exceed the value, so a bonus lowers the roll.
    roll_under = kind.direction > 0
    ask = RollAsk(
        key=f"check-{key}",
        prompt=f"{kind.name} test ({stat.text})",
        detail=detail,
        dice=kind.test,
        modifiers=tuple(replace(m, value=-m.value) if roll_under else m for m in modifiers),
        rows=(at_most if roll_under else at_least)(stat.value, *outcomes),
        needs_faces=needs_faces,
    )
    return (yield from ask_roll(ask))


def steadied_check(
    play: Play, model: Model, key: str, outcomes: tuple[str, str], bonus: Iterable[Amount] = ()
) -> Asking[bool]:
    """Friends nearby add to it, and are asked about only if they could turn the result."""
    near = friends(play.game, model)
    steady = sum(BROKEN not in each.conditions and not is_down(play, each) for each in near)
    detail = 'Each steady friend within 3" adds 1. You are asked about them if it matters.'
    rolled = yield from check(play, model, key, outcomes, bonus, detail)
    if (
        not rolled.passed
        and rolled.total is not None
        and rolled.row
        and rolled.row.high is not None
    ):
        short = rolled.row.high + 1 - rolled.total
        if short <= steady:
            prompt = f'At least {counted(short, "friend")} within 3"?'
            detail = "Count those who are neither Broken nor Seriously Injured."
            return (yield from yes_or_no("friends", prompt, detail))
    return rolled.passed


@handles(Check)
def _check(play: Play, effect: Check, cause: Cause) -> Asking[None]:
    if effect.who.among != "subject":
        for model in (yield from targets(play, effect.who, cause)):
            play.queue(replace(cause, gang_id="", fighter_id=model.id), replace(effect, who=Who()))
        return
    model, key = play.game.models[cause.fighter_id], effect.characteristic
    if not model.on_battlefield:
        return
    bonus = yield from table_bonus(effect.ask_bonus)
    bonus += [effect.modifier] if effect.modifier else []
    if effect.steadied:
        passed = yield from steadied_check(play, model, key, ("Passes", "Fails"), bonus)
    else:
        rolled = yield from check(play, model, key, bonus=bonus)
        passed, cause = (
            rolled.passed,
            replace(cause, facts=cause.facts | {"natural-one": rolled.faces == (1,)}),
        )
    play.tell(model.id, "Passes" if passed else "Fails")
    yield from apply(play, effect.passed if passed else effect.failed, cause)


@handles(RollOn)
def _roll_on(play: Play, effect: RollOn, cause: Cause) -> Asking[None]:
    modifiers = yield from table_bonus(effect.ask_bonus)
    if effect.plus_counter:
        count = play.game.counters.get(effect.plus_counter, 0)
        name = play.scenario.counter(effect.plus_counter).name
        modifiers.append(Amount(counted(count, name), count))
    if key := effect.plus_characteristic:
        modifiers.append(Amount(key, (yield from known_value(play, cause.fighter_id, key))))
    modifiers += [effect.modifier] if effect.modifier else []
    yield from resolve(play, effect.table, cause, modifiers)
