"""Exact chances, found by playing a part of a real procedure through with every possible roll."""

# The inner functions here are made by the thousand, and working out their annotations is slow.
from __future__ import annotations

import operator
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from itertools import product
from math import prod
from typing import Generic, TypeVar

from necrodesk.dice import parse
from necrodesk.dice.odds import chance
from necrodesk.model.asks import Answer, Ask, RollAsk
from necrodesk.rules.engine.answers import default_answer
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.play import Play

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)
R = TypeVar("R")

Used = tuple[str, ...]  # as `Game.used`: a re-roll that one dice takes is gone for the next
Outcomes = dict[tuple[T, Used], Fraction]

_CERTAIN = Fraction(1)
_SIXTH = Fraction(1, 6)
MOST_REPEATS = 60


class TooManyRolls(Exception):
    """The chances would take too long to work out."""


def _add(found: Outcomes[T], outcome: tuple[T, Used], share: Fraction) -> None:
    known = found.get(outcome)
    found[outcome] = share if known is None else known + share


def _distinct_totals(ask: RollAsk, dice: str) -> dict[int, Fraction]:
    """One total to stand for each row, with the chance of that row. With no rows, every total."""
    rolled = parse(dice)
    stands_for: dict[tuple[str, int], int] = {}
    shares: dict[int, Fraction] = defaultdict(Fraction)
    for total in rolled.totals():
        rows = [place for place, row in enumerate(ask.rows) if row.holds(total + ask.bonus)]
        result = ("row", rows[0]) if rows and total not in ask.notable else ("total", total)
        stands_for.setdefault(result, total)
        shares[stands_for[result]] += _SIXTH if dice == "D6" else chance(rolled, total, total)
    return shares


def _answers(ask: Ask) -> Iterator[tuple[Answer, Fraction]]:
    """A choice goes its usual way, so an optional re-roll is taken on a failure."""
    if not isinstance(ask, RollAsk):
        usual = default_answer(ask)
        assert usual is not None, f"There is no usual answer to “{ask.prompt}”."
        yield usual, _CERTAIN
    elif ask.each:
        shares = _distinct_totals(ask, "D6")
        for faces in product(shares, repeat=parse(ask.dice).count):
            yield Answer(faces=faces), prod((shares[face] for face in faces), start=_CERTAIN)
    else:
        for total, share in _distinct_totals(ask, ask.dice).items():
            yield Answer(number=total), share


def _explore(
    play: Play, procedure: Callable[[Play], Asking[R]], read: Callable[[R], T], used: Used
) -> Outcomes[T]:
    start = play.fork()
    start.update_game(used=used)
    found: Outcomes[T] = {}
    paths: list[tuple[tuple[Answer, ...], Fraction]] = [((), _CERTAIN)]
    while paths:
        answers, share = paths.pop()
        trial = start.fork()
        running = procedure(trial)
        try:
            ask = next(running)
            for answer in answers:
                ask = running.send(answer)
        except StopIteration as end:
            _add(found, (read(end.value), trial.game.used), share)
        else:
            paths += [((*answers, answer), share * part) for answer, part in _answers(ask)]
    return found


class Chances(Generic[T]):
    """The possible results of some rolls, each with its exact chance.

    They are worked out when they are wanted, and once for each set of modifiers already used.
    """

    def __init__(self, outcomes: Callable[[Used], Outcomes[T]]) -> None:
        self._work_out = outcomes
        self._known: dict[Used, Outcomes[T]] = {}

    def outcomes(self, used: Used) -> Outcomes[T]:
        if used not in self._known:
            self._known[used] = self._work_out(used)
        return self._known[used]

    def then(self, following: Callable[[T], Chances[U]]) -> Chances[U]:
        """Goes on from each result to the rolls that follow from it."""
        after: dict[T, Chances[U]] = {}

        def outcomes(used: Used) -> Outcomes[U]:
            found: Outcomes[U] = {}
            for (result, now_used), share in self.outcomes(used).items():
                if result not in after:
                    after[result] = following(result)
                for end, part in after[result].outcomes(now_used).items():
                    _add(found, end, share if part is _CERTAIN else share * part)
            return found

        return Chances(outcomes)

    def map(self, read: Callable[[T], U]) -> Chances[U]:
        """The same rolls, with each result read as something else."""

        def outcomes(used: Used) -> Outcomes[U]:
            found: Outcomes[U] = {}
            for (result, now_used), share in self.outcomes(used).items():
                _add(found, (read(result), now_used), share)
            return found

        return Chances(outcomes)

    def plus(self, other: Chances[T], join: Callable[[T, T], T] = operator.add) -> Chances[T]:
        """These rolls and then the others, with their results added up."""

        def outcomes(used: Used) -> Outcomes[T]:
            found: Outcomes[T] = {}
            for (first, now_used), share in self.outcomes(used).items():
                for (second, end_used), part in other.outcomes(now_used).items():
                    _add(found, (join(first, second), end_used), share * part)
            return found

        return Chances(outcomes)


def certain(result: T) -> Chances[T]:
    return Chances(lambda used: {(result, used): _CERTAIN})


def weighted(shares: dict[T, Fraction]) -> Chances[T]:
    """Results whose chances have been worked out in some other way."""
    return Chances(lambda used: {(result, used): share for result, share in shares.items()})


def chances_of(
    play: Play, procedure: Callable[[Play], Asking[R]], read: Callable[[R], T]
) -> Chances[T]:
    """`read` takes what matters from the procedure's result.

    Every way through the procedure is tried, so it should make only a few rolls.
    """
    return Chances(lambda used: _explore(play, procedure, read, used))


def as_it_is(result: T) -> T:
    return result


def as_usual(procedure: Asking[R]) -> R:
    """The result of a procedure if each choice goes its usual way, and each roll is its lowest."""
    try:
        ask = next(procedure)
        while True:
            answer, _ = next(_answers(ask))
            ask = procedure.send(answer)
    except StopIteration as end:
        result: R = end.value
        return result


def repeated(
    once: Chances[T], nothing: T, join: Callable[[T, T], T] = operator.add
) -> Callable[[int], Chances[T]]:
    """Returns a function that gives the total of any number of such rolls."""
    totals = [certain(nothing), once]

    def total(times: int) -> Chances[T]:
        if times > MOST_REPEATS:
            raise TooManyRolls
        while len(totals) <= times:
            totals.append(totals[-1].plus(once, join))
        return totals[times]

    return total
