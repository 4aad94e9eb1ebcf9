"""Testing a fighter's characteristic."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from necrodesk.model.asks import FAIL, PASS, RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import Check, RollOn, Row, Who
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle.state import BROKEN, battle_stats, done_by, friends
from necrodesk.rules.common.roster.profile import Stat
from necrodesk.rules.common.sidelines.card_tests import passes_by_card
from necrodesk.rules.engine.answers import Rolled
from necrodesk.rules.engine.asking import (
    Asking,
    at_least,
    at_most,
    d6_rows,
    number,
    yes_or_no,
)
from necrodesk.rules.engine.attempts import Friends
from necrodesk.rules.engine.effects import apply, apply_row, resolve, table_bonus, targets
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.modifiers import Bearing, Modifiers
from necrodesk.rules.engine.off_the_table import from_the_hideout
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import settle
from necrodesk.rules.engine.situation import is_down
from necrodesk.rules.engine.testing import Test, table_test, take_test
from necrodesk.words import counted

_HIGHEST = 12


def ask_guest_figure(play: Play, model_id: str, key: str, prompt: str, usual: int) -> Asking[int]:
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
        yield from ask_guest_figure(
            play, model_id, key, kind.name, 3 if key in ("S", "T") else kind.worst
        )
    value = battle_stats(play, play.game.models[model_id])[key].value
    return kind.worst if value is None else value


def _with_substitutes(play: Play, modifiers: Modifiers, tested: Stat) -> Modifiers:
    """Testing a better characteristic in place of this one comes to a bonus of the difference."""

    def as_bonuses(bearings: Iterable[Bearing]) -> Iterator[Bearing]:
        for each in bearings:
            if not each.modifier.uses:
                yield each
                continue
            owner = play.game.models[each.source.fighter_id or each.subject_id]
            other = battle_stats(play, owner)[each.modifier.uses].value
            if other is not None and tested.value is not None:
                gain = (other - tested.value) * tested.characteristic.direction
                if gain > 0:
                    yield replace(each, modifier=replace(each.modifier, add=gain, best_of="uses"))

    return Modifiers(tuple(as_bonuses(modifiers.each)), tuple(as_bonuses(modifiers.pending)))


def _facts_of(profile: dict[str, Stat]) -> Iterator[str]:
    """Such as "Int>=8", for a modifier that hangs on the roller's own profile."""
    for key, stat in profile.items():
        for value in range(1, (stat.value or 0) + 1):
            yield f"{key}>={value}"


def _modifiers_to(
    play: Play, model: Model, key: str, purpose: str, facts: Iterable[str]
) -> Modifiers:
    occasion = done_by(play, model, "test", *facts).among_enemies()
    modifiers = occasion.modifiers(key, purpose)
    if purpose:
        modifiers = modifiers.including(*from_the_hideout(play, model.gang_id, purpose))
    return modifiers


def _fixed_rows(need: int, outcomes: tuple[str, str], bonus: int) -> tuple[Row, ...]:
    return d6_rows(min(need, 6 + bonus), bonus, outcomes)


def check(
    play: Play,
    model: Model,
    key: str,
    outcomes: tuple[str, str] = ("Passes", "Fails"),
    bonus: Iterable[Amount] = (),
    detail: str = "",
    needs_faces: bool = False,
    purpose: str = "",
    steadied_by: Friends | None = None,
    prompt: str = "",
    rows_at: Callable[[int], tuple[Row, ...]] | None = None,
) -> Asking[Rolled]:
    """Modifiers to the characteristic bear on it, and so do those to its `purpose`: "rally".

    `key` may also be one of the edition's fixed tests, such as "agility". `rows_at` gives the
    results for the value that is tested, where there are more than the two `outcomes`.
    """
    edition = play.pack.edition
    profile = battle_stats(play, model)
    modifiers = _modifiers_to(play, model, key, purpose, _facts_of(profile))
    ask = RollAsk(
        key=f"check-{key}",
        prompt=prompt,
        detail=detail,
        dice="D6",
        modifiers=tuple(bonus),
        needs_faces=needs_faces,
    )
    if fixed := edition.battle.fixed_tests.get(key):
        rows_for = partial(_fixed_rows, modifiers.need(fixed.need), outcomes)
        ask = replace(ask, prompt=f"{prompt}{fixed.name}")
        return (yield from take_test(play, Test(ask, modifiers, rows_for)))
    stat = profile[key]
    modifiers = _with_substitutes(play, modifiers, stat)
    kind = stat.characteristic
    if stat.value is None and not model.is_stand_in:
        result = FAIL if modifiers.result == FAIL else PASS
        return Rolled((), None, Row(outcomes[result == FAIL], id=result))
    # Where higher is better, the roll must not exceed the value.
    roll_under = kind.direction > 0 and not model.is_stand_in
    value = modifiers.need(stat.value or 0)

    def rows_with(more: int) -> tuple[Row, ...]:
        if rows_at:
            return rows_at(value + more)
        return (at_most if roll_under else at_least)(value + more, *outcomes)

    shown = "" if model.is_stand_in else f" ({stat.text})"
    name = f"{kind.name} {edition.word('test')}"
    ask = replace(ask, prompt=f"{prompt}{name}{shown}", dice=kind.test, rows=rows_with(0))
    test = Test(
        ask, modifiers, roll_under=roll_under, friends=steadied_by, is_reported=model.is_stand_in
    )
    if roll_under and edition.battle.modifiers_change_the_value:
        test = replace(test, rows_for=rows_with, on_the_value=True)
    return (yield from take_test(play, test))


def passes_for_ability(play: Play, model_id: str, key: str, ability: str) -> Asking[bool]:
    """The test on which one of a fighter's modifiers hangs."""
    game = play.game_in_hand
    if game is None or game.stage == "postgame" or model_id not in game.models:
        return (yield from passes_by_card(play, model_id, key, ability))
    model = game.models[model_id]
    return (yield from check(play, model, key, prompt=f"{ability}: {model.name}'s ")).passed


def _are_friends_near(count: int) -> Asking[bool]:
    prompt = f'At least {counted(count, "friend")} within 3"?'
    detail = "Count those who are neither Broken nor Seriously Injured."
    return (yield from yes_or_no("friends", prompt, detail))


def _are_vehicles_near(count: int) -> Asking[bool]:
    prompt = f'At least {counted(count, "friendly vehicle")} within 6"?'
    return (yield from yes_or_no("friends", prompt, "Count those that are not Broken."))


def steadied_check(
    play: Play,
    model: Model,
    key: str,
    outcomes: tuple[str, str],
    bonus: Iterable[Amount] = (),
    purpose: str = "",
) -> Asking[bool]:
    """Friends nearby add to it, and are asked about only if they could turn the result."""
    detail = 'Each steady friend within 3" adds 1. You are asked about them if it matters.'
    near = friends(play.game, model)
    steady = [each for each in near if BROKEN not in each.conditions and not is_down(play, each)]
    vehicles = sum(each.fighter.is_vehicle for each in steady)
    helpers = Friends(len(steady) - vehicles, _are_friends_near)
    if model.fighter.is_vehicle and purpose == "nerve":
        detail = 'Each steady vehicle within 6" adds 1. You are asked about them if it matters.'
        helpers = Friends(vehicles, _are_vehicles_near)
    rolled = yield from check(
        play, model, key, outcomes, bonus, detail, purpose=purpose, steadied_by=helpers
    )
    return rolled.passed


@handles(Check)
def _check(play: Play, effect: Check, cause: Cause) -> Asking[None]:
    if effect.who.among != "subject":
        for model in (yield from targets(play, effect.who, cause)):
            play.queue(replace(cause, gang_id="", fighter_id=model.id), replace(effect, who=Who()))
        return
    model = play.game.models[cause.fighter_id]
    key = effect.characteristic
    if not model.on_battlefield:
        return
    bonus = yield from table_bonus(effect.ask_bonus)
    if effect.modifier:
        bonus.append(effect.modifier)
    if effect.steadied:
        passed = yield from steadied_check(
            play, model, key, ("Passes", "Fails"), bonus, effect.purpose or "nerve"
        )
    else:
        rolled = yield from check(play, model, key, bonus=bonus, purpose=effect.purpose)
        passed = rolled.passed
        cause = replace(cause, facts=cause.facts | {"natural-one": rolled.faces == (1,)})
    play.log_fighter(model.id, "Passes" if passed else "Fails")
    yield from apply(play, effect.passed if passed else effect.failed, cause)


def _bonuses(play: Play, effect: RollOn, cause: Cause) -> Asking[list[Amount]]:
    bonuses = yield from table_bonus(effect.ask_bonus)
    if effect.plus_counter:
        count = play.game.counters.get(effect.plus_counter, 0)
        name = play.scenario.counter(effect.plus_counter).name
        bonuses.append(Amount(counted(count, name), count))
    key = effect.plus_characteristic
    if key:
        bonuses.append(Amount(key, (yield from known_value(play, cause.fighter_id, key))))
    if effect.less_round:
        bonuses.append(Amount(f"round {play.game.round}", -play.game.round))
    if effect.modifier:
        bonuses.append(effect.modifier)
    return bonuses


@handles(RollOn)
def _roll_on(play: Play, effect: RollOn, cause: Cause) -> Asking[None]:
    modifiers = Modifiers()
    if effect.purpose:
        model = play.game.models[cause.fighter_id]
        lent = from_the_hideout(play, model.gang_id, effect.purpose)
        modifiers = done_by(play, model).modifiers(effect.purpose).including(*lent)
    ways_out = modifiers.keeping(lambda each: each.modifier.ignore)
    ways_out = yield from settle(play, ways_out, Modifiers.happens)
    if not ways_out.happens():
        play.log(f"{effect.table.name}: not rolled, for {ways_out.ignored_by}")
        return
    modifiers = modifiers.keeping(lambda each: not each.modifier.ignore)
    bonuses = yield from _bonuses(play, effect, cause)
    if not (modifiers.each or modifiers.pending):
        yield from resolve(play, effect.table, cause, bonuses)
        return
    test = table_test(effect.table, modifiers)
    test = replace(test, ask=replace(test.ask, modifiers=tuple(bonuses)))
    rolled = yield from take_test(play, test)
    assert rolled.row is not None
    yield from apply_row(play, effect.table, rolled.row, cause)
