"""How a rule asks: `total = yield from roll(...)`. Nothing is asked whose answer is forced."""

from collections.abc import Generator, Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.model.asks import (
    FAIL,
    ONE,
    PASS,
    SIX,
    Answer,
    Ask,
    ChoiceAsk,
    DrawAsk,
    NumberAsk,
    Option,
    RollAsk,
    TextAsk,
)
from necrodesk.model.base import Amount
from necrodesk.model.effects import Row, Table, row_at
from necrodesk.model.roster import Fighter
from necrodesk.rules.engine.answers import Rolled, read_roll

T = TypeVar("T")
Asking = Generator[Ask, Answer, T]

YES = "yes"
NO = "no"
NOBODY = "nobody"
_HANDFUL = 6  # the most dice that one prompt takes


def ask_roll(ask: RollAsk) -> Asking[Rolled]:
    answer = yield ask
    if not answer.thrown_out_by:
        return read_roll(ask, answer)
    again = replace(ask, prompt=f"{answer.thrown_out_by}: {ask.prompt}")
    return replace((yield from ask_roll(again)), is_second=True)


def roll(key: str, prompt: str, dice: str, detail: str = "") -> Asking[int]:
    if not parse(dice).count:
        return parse(dice).plus
    rolled = yield from ask_roll(RollAsk(key=key, prompt=prompt, dice=dice, detail=detail))
    assert rolled.total is not None  # With no rows, there is no outcome to give instead.
    return rolled.total


def table_ask(table: Table, modifiers: Iterable[Amount] = ()) -> RollAsk:
    return RollAsk(
        key=table.id,
        prompt=table.name,
        detail=table.text,
        dice=table.dice,
        modifiers=tuple(modifiers),
        rows=table.rows,
        cumulative=table.cumulative,
        status=table.status,
    )


def roll_on(table: Table, modifiers: Iterable[Amount] = ()) -> Asking[Row]:
    rolled = yield from ask_roll(table_ask(table, modifiers))
    return rolled.row or row_at(table.rows, rolled.total or 0)


def possible_rows(table: Table, modifiers: Iterable[Amount] = ()) -> list[Row]:
    """Those that the dice can give. A rule that rolls until one suits it must look here first."""
    bonus = sum(modifier.value for modifier in modifiers)
    found: list[Row] = []
    for total in parse(table.dice).totals():
        row = row_at(table.rows, total + bonus)
        if not found or row is not found[-1]:
            found.append(row)
    return found


def at_least(need: int, passed: str = "Passes", failed: str = "Fails") -> tuple[Row, Row]:
    return Row(failed, high=need - 1, id=FAIL), Row(passed, low=need, id=PASS)


def at_most(need: int, passed: str = "Passes", failed: str = "Fails") -> tuple[Row, Row]:
    return Row(passed, high=need, id=PASS), Row(failed, low=need + 1, id=FAIL)


def passes(
    key: str, prompt: str, rows: tuple[Row, ...], bonus: Iterable[Amount] = ()
) -> Asking[bool]:
    """A test on one D6."""
    ask = RollAsk(key=key, prompt=prompt, dice="D6", modifiers=tuple(bonus), rows=rows)
    return (yield from ask_roll(ask)).passed


def d6_rows(
    need: int, bonus: int, outcomes: tuple[str, str], six: bool = False, one: bool = False
) -> tuple[Row, ...]:
    """A natural 1 always fails. `six` and `one` give those faces a row of their own."""
    need = max(need, 2 + bonus)
    top = 6 + bonus
    passed, failed = outcomes
    rows = []
    if one:
        rows.append(Row(f"{failed}, natural 1", high=1 + bonus, id=ONE))
    if not one or need > 2 + bonus:
        rows.append(Row(failed, 2 + bonus if one else None, need - 1, FAIL))
    if not six or need != top:
        rows.append(Row(passed, need, top - 1 if six and need < top else None, PASS))
    if six and need <= top:
        rows.append(Row(f"{passed}, natural 6", top, id=SIX))
    return tuple(rows)


def roll_singly(ask: RollAsk, count: int) -> Asking[list[Rolled]]:
    """Rolls that many D6 against the same rows, a handful at a time, and reads each by itself."""
    found: list[Rolled] = []
    while left := min(count - len(found), _HANDFUL):
        sixes = len(ask.rows) > 2  # Then a count of passes would not say enough.
        handful = replace(ask, dice=f"{left}D6", each=True, needs_faces=sixes)
        rolled = yield from ask_roll(handful if left > 1 else ask)
        found += (replace(rolled, row=row) for row in rolled.each or (rolled.row,) if row)
    return found


def roll_each(ask: RollAsk, count: int) -> Asking[list[str]]:
    """As `roll_singly`, but returns the id of each one's row."""
    return [each.result for each in (yield from roll_singly(ask, count))]


def pick(ask: ChoiceAsk | DrawAsk) -> Asking[tuple[str, ...]]:
    if len(ask.open_ids) <= ask.least:
        return tuple(ask.open_ids)
    return (yield ask).picks


def choose(
    key: str, prompt: str, options: Iterable[Option], default: str | None = None, detail: str = ""
) -> Asking[str]:
    """Returns the id of one option; there must be one to pick."""
    usual = None if default is None else (default,)
    ask = ChoiceAsk(key=key, prompt=prompt, detail=detail, options=tuple(options), default=usual)
    return (yield from pick(ask))[0]


def pick_any(
    key: str,
    prompt: str,
    options: Iterable[Option],
    default: tuple[str, ...] | None = None,
    detail: str = "",
) -> Asking[tuple[str, ...]]:
    options = tuple(options)
    ask = ChoiceAsk(
        key=key,
        prompt=prompt,
        detail=detail,
        options=options,
        least=0,
        most=len(options),
        default=default,
        none_label="Nobody",
    )
    return (yield from pick(ask))


def draw(
    key: str, prompt: str, options: Iterable[Option], count: int = 1, secret: bool = False
) -> Asking[tuple[str, ...]]:
    if not count:
        return ()
    ask = DrawAsk(
        key=key, prompt=prompt, options=tuple(options), least=count, most=count, secret=secret
    )
    return (yield from pick(ask))


def yes_or_no(key: str, prompt: str, detail: str = "", default: str | None = None) -> Asking[bool]:
    options = (Option(YES, "Yes"), Option(NO, "No"))
    return (yield from choose(key, prompt, options, default, detail)) == YES


def number(
    key: str, prompt: str, low: int, high: int, default: int, detail: str = ""
) -> Asking[int]:
    answer = yield NumberAsk(
        key=key, prompt=prompt, detail=detail, low=low, high=high, default=default
    )
    return default if answer.number is None else answer.number


def words(
    key: str, prompt: str, detail: str = "", default: str | None = None, secret: bool = False
) -> Asking[str]:
    answer = yield TextAsk(key=key, prompt=prompt, detail=detail, default=default, secret=secret)
    return " ".join(answer.text.split())


def fighter_options(fighters: Iterable[Fighter]) -> tuple[Option, ...]:
    return tuple(Option(each.id, each.name, each.type_name, each.number) for each in fighters)


def plain_options(labels: Sequence[str]) -> tuple[Option, ...]:
    return tuple(Option(label, label) for label in labels)
