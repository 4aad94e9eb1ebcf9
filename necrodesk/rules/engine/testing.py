"""The one way to make a test, so that no modifier, extra dice or re-roll is forgotten."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.abilities import MOST_EXTRA_DICE
from necrodesk.model.asks import FAIL, ONE, PASS, SIX, RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import Row, Table
from necrodesk.rules.engine.answers import Rolled
from necrodesk.rules.engine.asking import NO, YES, Asking, ask_roll, roll_each, yes_or_no
from necrodesk.rules.engine.modifiers import Modifiers
from necrodesk.rules.engine.play import Play

_PLAIN = {ONE: FAIL, SIX: PASS}
_HOW_OFTEN = {"": "", "round": "Once a round.", "game": "Once a battle."}


class Reroll(Struct, frozen=True):
    """How a re-roll is offered."""

    key: str = "again"
    prompt: str = "{ability}: roll “{result}” again?"


class Test(Struct, frozen=True):
    """A roll as the rules give it, and the modifiers that bear on it."""

    __test__ = False  # It is not for pytest to collect.

    ask: RollAsk
    modifiers: Modifiers = Modifiers()
    rows_for: Callable[[int], tuple[Row, ...]] | None = None  # where they turn on the bonus
    roll_under: bool = False  # so a bonus lowers the roll
    reroll: Reroll | None = Reroll()  # None where the caller offers it, for more than one roll


def table_test(table: Table, modifiers: Modifiers, reroll: Reroll | None = None) -> Test:
    ask = RollAsk(
        key=table.id,
        prompt=table.name,
        detail=table.text,
        dice=table.dice,
        rows=table.rows,
        cumulative=table.cumulative,
        status=table.status,
    )
    return Test(ask, modifiers, reroll=reroll or Reroll())


def _extra_dice(modifiers: Modifiers) -> int:
    """Below zero, the lowest is kept. Extra dice that pull opposite ways cancel out."""
    total = 0
    for each in modifiers:
        extra = each.modifier.extra_dice
        total += extra if each.modifier.keep == "highest" else -extra
    return max(-MOST_EXTRA_DICE, min(total, MOST_EXTRA_DICE))


def as_asked(play: Play, test: Test) -> RollAsk:
    """The roll with every bonus and note that holds now."""
    modifiers = test.modifiers.unspent(play)
    ask = test.ask
    amounts = [*ask.modifiers, *modifiers.amounts]
    if modifiers.set_to is not None:
        amounts = []
    if test.roll_under:
        amounts = [Amount(each.reason, -each.value) for each in amounts]
    notes = [ask.detail, *(each.modifier.note for each in modifiers)]
    ask = replace(ask, modifiers=tuple(amounts), detail=" ".join(filter(None, notes)))
    return replace(ask, rows=test.rows_for(ask.bonus)) if test.rows_for else ask


def _row_of(ask: RollAsk, rolled: Rolled) -> Row | None:
    if rolled.row or not ask.rows or rolled.total is None:
        return rolled.row
    # A modifier can carry a total off either end of a closed table.
    return ask.rows[0] if rolled.total < (ask.rows[0].low or 0) else ask.rows[-1]


def _height(rolled: Rolled) -> tuple[int, int]:
    """Which of two rolls is the higher, even where only the outcomes were given."""
    low = rolled.row.low if rolled.row else None
    return (-1000 if low is None else low), rolled.total or 0


def _throw(ask: RollAsk, extra: int) -> Asking[Rolled]:
    if ask.dice == "D6" and extra == -1:
        ask = replace(ask, dice="2D6L")
        extra = 0
    throws = []
    for _ in range(1 + abs(extra)):
        rolled = yield from ask_roll(ask)
        throws.append(replace(rolled, row=_row_of(ask, rolled)))
    return max(throws, key=_height) if extra > 0 else min(throws, key=_height)


def offer_reroll(play: Play, modifiers: Modifiers, result: Row, how: Reroll) -> Asking[bool]:
    """Whether the player rolls this result again. At most one re-roll is offered for a roll."""
    # One that is never used up comes first.
    for each in sorted(modifiers.unspent(play), key=lambda each: bool(each.modifier.once_a)):
        modifier = each.modifier
        worth_it = result.id in modifier.reroll or _PLAIN.get(result.id) in modifier.reroll
        if worth_it or modifier.reroll_any:
            prompt = how.prompt.format(ability=each.name, result=result.name)
            detail = modifier.note or _HOW_OFTEN[modifier.once_a]
            again = yield from yes_or_no(how.key, prompt, detail, YES if worth_it else NO)
            if again:
                each.spend(play)
            return again
    return False


def _is_reroll(modifiers: Modifiers) -> list[bool]:
    return [bool(each.modifier.reroll or each.modifier.reroll_any) for each in modifiers]


def take_test(play: Play, test: Test) -> Asking[Rolled]:
    """Rolls it, with any extra dice and any re-roll. The result's row is the one that stands."""
    modifiers = test.modifiers.unspent(play)
    ask = as_asked(play, test)
    for each, optional in zip(modifiers, _is_reroll(modifiers), strict=True):
        if not optional:
            each.spend(play)
    if modifiers.result:
        row = next((row for row in ask.rows if row.id == modifiers.result), None)
        return Rolled((), None, row or Row(modifiers.result, id=modifiers.result))
    rolled = yield from _throw(ask, _extra_dice(modifiers))
    if test.reroll:
        result = rolled.row or Row(str(rolled.total))
        if (yield from offer_reroll(play, modifiers, result, test.reroll)):
            rolled = yield from _throw(ask, _extra_dice(modifiers))
    return rolled


def _one_at_a_time(modifiers: Modifiers) -> bool:
    """A handful of dice will not do where they are not all rolled alike."""
    for each, optional in zip(modifiers, _is_reroll(modifiers), strict=True):
        modifier = each.modifier
        if modifier.result or modifier.extra_dice or (modifier.once_a and not optional):
            return True
    return False


def take_tests(play: Play, test: Test, count: int) -> Asking[list[str]]:
    """Several alike, each on one D6. Returns the id of each one's result."""
    modifiers = test.modifiers.unspent(play)
    results = []
    if _one_at_a_time(modifiers):
        for _ in range(count):
            results.append((yield from take_test(play, test)).result)
        return results
    ask = as_asked(play, test)
    results = yield from roll_each(ask, count)
    if test.reroll is None or not any(_is_reroll(modifiers)):
        return results
    standing = []
    again = 0
    declined = set()
    for result in results:
        row = next((row for row in ask.rows if row.id == result), Row(result, id=result))
        if result not in declined and (yield from offer_reroll(play, modifiers, row, test.reroll)):
            again += 1
        else:
            standing.append(result)
            declined.add(result)
    return standing + (yield from roll_each(ask, again))
