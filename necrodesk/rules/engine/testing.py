"""The one way to make a test, so that no modifier, extra dice or re-roll is forgotten."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.abilities import Modifier
from necrodesk.model.asks import PASS, SIX, Option, RollAsk
from necrodesk.model.base import Amount, itemised
from necrodesk.model.effects import Row, Table
from necrodesk.rules.engine.answers import Rolled
from necrodesk.rules.engine.asking import (
    NO,
    YES,
    Asking,
    choose,
    roll_each,
    roll_singly,
    table_ask,
    yes_or_no,
)
from necrodesk.rules.engine.attempts import Attempt, Friends, is_result, named_row, throw
from necrodesk.rules.engine.modifiers import Bearing, Modifiers
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import HOW_OFTEN, confirm, question_of
from necrodesk.words import dotted, signed


class Reroll(Struct, frozen=True):
    """How a re-roll is offered."""

    key: str = "again"
    prompt: str = "{ability}: roll “{result}” again?"
    asks_if_free: bool = True  # if not, one that uses nothing up is simply taken


class Test(Struct, frozen=True):
    """A roll as the rules give it, and the modifiers that bear on it."""

    __test__ = False  # It is not for pytest to collect.

    ask: RollAsk
    modifiers: Modifiers = Modifiers()
    rows_for: Callable[[int], tuple[Row, ...]] | None = None  # where they turn on the bonus
    roll_under: bool = False  # so a bonus lowers the roll
    on_the_value: bool = False  # `rows_for` is given the bonus, and nothing is added to the dice
    reroll: Reroll | None = Reroll()  # None where the caller offers it, for more than one roll
    friends: Friends | None = None
    # The value is on a guest's own card, so the players say how it went.
    is_reported: bool = False


def table_test(table: Table, modifiers: Modifiers, reroll: Reroll | None = None) -> Test:
    return Test(table_ask(table), modifiers, reroll=reroll or Reroll())


def _changes_to_the_value(amounts: list[Amount], modifiers: Modifiers) -> list[str]:
    sentences = []
    if amounts:
        sentences.append(f"Counted in the value: {itemised(amounts)}.")
    unsettled = [Amount(each.name, each.modifier.add) for each in modifiers.pending]
    unsettled = [each for each in dict.fromkeys(unsettled) if each.value]
    if unsettled:
        sentences.append(f"You are asked, if it matters, about {itemised(unsettled)}.")
    return sentences


def _ask_with(test: Test, modifiers: Modifiers) -> RollAsk:
    ask = test.ask
    amounts = [*ask.modifiers, *modifiers.amounts]
    if modifiers.set_to is not None:
        amounts = []
    bonus = sum(each.value for each in amounts)
    notes = [ask.detail, *(each.modifier.note for each in modifiers)]
    if test.on_the_value:
        notes = [*_changes_to_the_value(amounts, modifiers), *notes]
        amounts = []
    elif test.roll_under:
        amounts = [Amount(each.reason, -each.value) for each in amounts]
        bonus = -bonus
    ask = replace(
        ask,
        modifiers=tuple(amounts),
        detail=" ".join(filter(None, notes)),
        notable=tuple(total for each in modifiers.pending for total in each.modifier.natural),
    )
    return replace(ask, rows=test.rows_for(bonus)) if test.rows_for else ask


def as_asked(play: Play, test: Test) -> RollAsk:
    """The roll with every bonus and note that holds now."""
    return _ask_with(test, test.modifiers.unspent(play))


def _is_worth_rolling_again(modifier: Modifier, result: Row) -> bool:
    return any(is_result(result.id, each) for each in modifier.reroll)


def _has_a_price(bearing: Bearing) -> bool:
    return bool(bearing.modifier.once_a or bearing.modifier.then)


def _wants_reroll(bearing: Bearing, result: Row, how: Reroll) -> Asking[bool]:
    modifier = bearing.modifier
    prompt = how.prompt.format(ability=bearing.name, result=result.name)
    usual = YES if _is_worth_rolling_again(modifier, result) else NO
    return (
        yield from yes_or_no(how.key, prompt, modifier.note or HOW_OFTEN[modifier.once_a], usual)
    )


def offer_reroll(play: Play, modifiers: Modifiers, result: Row, how: Reroll) -> Asking[bool]:
    """Whether the player rolls this result again. At most one re-roll is offered for a roll."""
    modifiers = modifiers.unspent(play)
    # Those that cost nothing come first, and among them those that need no question.
    for each in sorted((*modifiers.each, *modifiers.pending), key=_has_a_price):
        modifier = each.modifier
        worth_it = _is_worth_rolling_again(modifier, result)
        if modifier.natural or not (worth_it or modifier.reroll_any):
            continue
        if not modifier.has_provisos:
            if worth_it and not how.asks_if_free and not _has_a_price(each):
                play.log(f"{each.name}: it is rolled again")
                return True
            again = yield from _wants_reroll(each, result, how)
            if again:
                each.spend(play)
            return again
        if each not in modifiers.pending:
            continue  # One answer has served for it and for a copy.
        # An answer about the table must not by itself spend a use, or throw a good roll away.
        is_a_choice = not worth_it or (_has_a_price(each) and not modifier.optional)
        if is_a_choice and not (yield from _wants_reroll(each, result, how)):
            return False
        counting = len(modifiers.each)
        modifiers = yield from confirm(play, modifiers, each)
        if len(modifiers.each) > counting:
            return True
    return False


def _can_wait(modifier: Modifier) -> bool:
    """Whether it is settled after the roll, and so only if it could change the result."""
    if modifier.natural or modifier.is_reroll:
        return True
    if modifier.optional or modifier.extra_dice:
        return False
    return bool(modifier.result or (modifier.add and not modifier.tests and not modifier.rolls))


def before_the_roll(play: Play, modifiers: Modifiers) -> Asking[Modifiers]:
    """Settles the provisos that must be known before the dice are thrown."""
    modifiers = modifiers.unspent(play)
    if not modifiers.result:
        for each in modifiers.pending:
            if not _can_wait(each.modifier):
                modifiers = yield from confirm(play, modifiers, each)
    return modifiers


def _report(play: Play, test: Test, modifiers: Modifiers) -> Asking[Rolled]:
    """The players see the dice, so they are told what may bear on them and asked only the end."""
    ask = _ask_with(test, modifiers)
    told = [f"{signed(each.value)} ({each.reason})" for each in ask.modifiers]
    for each in modifiers.pending:
        if each.modifier.add and each.modifier.asks:
            told.append(f"{signed(each.modifier.add)} ({each.name}: {question_of(play, [each])})")
    told += [each.modifier.note for each in modifiers]
    passed_first = sorted(ask.rows, key=lambda row: not Rolled((), None, row).passed)
    options = [Option(row.id, row.name) for row in passed_first]
    said = yield from choose(ask.key, ask.prompt, options, detail=dotted(*told))
    return Rolled((), None, named_row(ask, said))


def _attempt(play: Play, test: Test, modifiers: Modifiers) -> Asking[Attempt]:
    ask_with = partial(_ask_with, test)
    if test.is_reported:
        return Attempt(ask_with, modifiers, (yield from _report(play, test, modifiers)), None)
    rolled = yield from throw(ask_with(modifiers), modifiers)
    friends = test.friends
    if friends and test.roll_under:
        friends = replace(friends, each_adds=-1)
    attempt = Attempt(ask_with, modifiers, rolled, friends)
    yield from attempt.settle(play)
    return attempt


def _with_rerolls(attempt: Attempt) -> Modifiers:
    """With those that hang on what its dice show."""
    certain = [each for each in attempt.rerolls if not each.modifier.has_provisos]
    pending = [each for each in attempt.rerolls if each.modifier.has_provisos]
    return Modifiers((*attempt.modifiers.each, *certain), (*attempt.modifiers.pending, *pending))


def _overturned(play: Play, ask: RollAsk, attempt: Attempt) -> Asking[Rolled]:
    """The last word goes to a modifier that gives another result, as one that rescues a failure."""
    modifiers, rolled = attempt.modifiers, attempt.rolled
    for each in modifiers.pending:
        result = each.modifier.result
        # Nobody is asked whether a plain pass becomes a natural 6.
        is_had = is_result(rolled.result, PASS if result == SIX else result)
        if result and not each.modifier.natural and not is_had:
            modifiers = yield from confirm(play, modifiers, each)
        if modifiers.result:
            return replace(rolled, row=named_row(ask, modifiers.result))
    return rolled


def take_test(play: Play, test: Test) -> Asking[Rolled]:
    """Rolls it, with any extra dice and any re-roll. The result's row is the one that stands."""
    modifiers = yield from before_the_roll(play, test.modifiers)
    ask = _ask_with(test, modifiers)
    for each in modifiers:
        if not each.modifier.is_reroll:
            each.spend(play)
    if modifiers.result:
        return Rolled((), None, named_row(ask, modifiers.result))
    attempt = yield from _attempt(play, test, modifiers)
    if test.reroll and not attempt.rolled.is_second:
        result = attempt.rolled.row or Row(str(attempt.rolled.total))
        if (yield from offer_reroll(play, _with_rerolls(attempt), result, test.reroll)):
            others = attempt.modifiers.keeping(lambda each: not each.modifier.is_reroll)
            attempt = yield from _attempt(play, test, others)
    return (yield from _overturned(play, ask, attempt))


def _one_at_a_time(modifiers: Modifiers) -> bool:
    """A handful of dice will not do where they are not all rolled alike."""
    for each in modifiers:
        modifier = each.modifier
        is_used_up = bool(modifier.once_a or modifier.then) and not modifier.is_reroll
        if modifier.result or modifier.extra_dice or is_used_up:
            return True
    return bool(modifiers.pending)


def take_tests(play: Play, test: Test, count: int) -> Asking[list[str]]:
    """Several alike, each on one D6. Returns the id of each one's result."""
    modifiers = (yield from before_the_roll(play, test.modifiers)) if count else test.modifiers
    test = replace(test, modifiers=modifiers)
    results = []
    if _one_at_a_time(modifiers):
        for _ in range(count):
            results.append((yield from take_test(play, test)).result)
        return results
    ask = as_asked(play, test)
    dice = yield from roll_singly(ask, count)
    if test.reroll is None or not any(each.modifier.is_reroll for each in modifiers):
        return [each.result for each in dice]
    standing = [each.result for each in dice if each.is_second]
    again = 0
    decided: dict[str, bool] = {}
    for result in (each.result for each in dice if not each.is_second):
        row = named_row(ask, result)
        is_rolled_again = decided.get(result)
        if is_rolled_again is None:
            is_rolled_again = yield from offer_reroll(play, modifiers, row, test.reroll)
            # One answer serves for every dice alike, unless each re-roll must be paid for.
            free = [each for each in modifiers if not _has_a_price(each)]
            if not is_rolled_again or any(_is_worth_rolling_again(m.modifier, row) for m in free):
                decided[result] = is_rolled_again
        if is_rolled_again:
            again += 1
        else:
            standing.append(result)
    return standing + (yield from roll_each(ask, again))
