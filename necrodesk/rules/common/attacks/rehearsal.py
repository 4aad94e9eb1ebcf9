"""Finding out what a procedure will ask, by playing it through on a copy that is thrown away."""

from collections.abc import Callable, Collection, Mapping

from msgspec import Struct

from necrodesk.dice import parse
from necrodesk.model.asks import FAIL, ONE, Answer, Ask, ChoiceAsk, DrawAsk, RollAsk
from necrodesk.rules.engine.answers import default_answer
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.attempts import MISSED_FACES
from necrodesk.rules.engine.play import Play

_FAILURES = (FAIL, ONE, "missed-six", *MISSED_FACES)


class Rehearsal(Struct, frozen=True):
    asks: tuple[Ask, ...]
    result: object

    def rolls(self, *keys: str) -> list[RollAsk]:
        return [ask for ask in self.asks if isinstance(ask, RollAsk) and ask.key in keys]

    def asked(self, key: str) -> bool:
        return any(ask.key == key for ask in self.asks)


def passing_totals(ask: RollAsk) -> list[int]:
    """What the dice must show, before any modifier. Of a handful, it is what each must show."""
    passes = [row for row in ask.rows if row.id not in _FAILURES]
    totals = parse("D6" if ask.each else ask.dice).totals()
    return [total for total in totals if any(row.holds(total + ask.bonus) for row in passes)]


def _roll(ask: RollAsk, should_pass: bool) -> Answer:
    dice = parse(ask.dice)
    passing = passing_totals(ask)
    totals = list(parse("D6" if ask.each else ask.dice).totals())
    total = next((each for each in totals if (each in passing) == should_pass), totals[0])
    if ask.each:
        return Answer(faces=(total,) * dice.count)
    return Answer(number=total)


def _usual(ask: Ask) -> Answer:
    usual = default_answer(ask)
    if usual is None and isinstance(ask, ChoiceAsk | DrawAsk):
        return Answer(picks=tuple(ask.open_ids[: ask.least]))
    return usual or Answer()


def rehearse(
    play: Play,
    procedure: Callable[[Play], Asking[object]],
    passing: Collection[str] = (),
    given: Mapping[str, Answer] | None = None,
) -> Rehearsal:
    """The rolls whose keys are `passing` just pass, and the others fail.

    A choice goes its usual way, unless an answer is `given` for its key.
    """
    running = procedure(play.fork())
    asks = []
    try:
        ask = next(running)
        while True:
            asks.append(ask)
            if isinstance(ask, RollAsk):
                ask = running.send(_roll(ask, ask.key in passing))
            else:
                ask = running.send((given or {}).get(ask.key) or _usual(ask))
    except StopIteration as end:
        return Rehearsal(tuple(asks), end.value)
