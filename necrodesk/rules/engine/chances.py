"""Exact chances, found by playing a part of a real procedure through with every possible roll."""

import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod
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

_CERTAIN, _SIXTH = Fraction(1), Fraction(1, 6)


def _distinct_totals(ask: RollAsk, dice: str) -> dict[int, Fraction]:
    """One total to stand for each row, with the chance of that row. With no rows, every total."""
    rolled = parse(dice)
    stands_for: dict[tuple[str, int], int] = {}
    shares: dict[int, Fraction] = defaultdict(Fraction)
    for total in rolled.totals():
        rows = [place for place, row in enumerate(ask.rows) if row.holds(total + ask.bonus)]
        result = ("row", rows[0]) if rows else ("total", total)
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
        shares, count = _distinct_totals(ask, "D6"), parse(ask.dice).count
        for faces in combinations_with_replacement(shares, count):
            orders = factorial(count) // prod(map(factorial, Counter(faces).values()))
            yield (
                Answer(faces=faces),
                prod((shares[face] for face in faces), start=Fraction(orders)),
            )
    else:
        for total, share in _distinct_totals(ask, ask.dice).items():
            yield Answer(number=total), share


def _explore(
    play: Play, procedure: Callable[[Play], Asking[R]], read: Callable[[R], T], used: Used
) -> Outcomes[T]:
    start = play.fork()
    start.update_game(used=used)
    found: Outcomes[T] = defaultdict(Fraction)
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
            found[read(end.value), trial.game.used] += share
        else:
            paths += [((*answers, answer), share * part) for answer, part in _answers(ask)]
    return found


class Chances(Generic[T]):
    """The possible results of some rolls, each with its exact chance.

    They are worked out when they are wanted, and once for each set of modifiers already used.
    """

    def __init__(self, outcomes: Callable[[Used], Outcomes[T]]) -> None:
        self.outcomes = cache(outcomes)

    def then(self, following: Callable[[T], "Chances[U]"]) -> "Chances[U]":
        """Goes on from each result to the rolls that follow from it."""
        after = cache(following)

        def outcomes(used: Used) -> Outcomes[U]:
            found: Outcomes[U] = defaultdict(Fraction)
            for (result, now_used), share in self.outcomes(used).items():
                for end, part in after(result).outcomes(now_used).items():
                    found[end] += share * part
            return found

        return Chances(outcomes)

    def map(self, read: Callable[[T], U]) -> "Chances[U]":
        """The same rolls, with each result read as something else."""

        def outcomes(used: Used) -> Outcomes[U]:
            found: Outcomes[U] = defaultdict(Fraction)
            for (result, now_used), share in self.outcomes(used).items():
                found[read(result), now_used] += share
            return found

        return Chances(outcomes)

    def plus(self, other: "Chances[T]", join: Callable[[T, T], T] = operator.add) -> "Chances[T]":
        """These rolls and then the others, with their results added up."""
        return self.then(lambda first: other.map(lambda second: join(first, second)))


def certain(result: T) -> Chances[T]:
    return Chances(lambda used: {(result, used): _CERTAIN})


def chances_of(
    play: Play, procedure: Callable[[Play], Asking[R]], read: Callable[[R], T]
) -> Chances[T]:
    """`read` takes what matters from the procedure's result.

    Every way through the procedure is tried, so it should make only a few rolls.
    """
    return Chances(lambda used: _explore(play, procedure, read, used))


def as_it_is(result: T) -> T:
    return result


def without_asking(procedure: Asking[R]) -> R:
    """The result of a procedure that has nothing to ask, since every figure is known."""
    try:
        ask = next(procedure)
    except StopIteration as end:
        result: R = end.value
        return result
    raise AssertionError(f"It asks for “{ask.prompt}”.")


def repeated(
    once: Chances[T], nothing: T, join: Callable[[T, T], T] = operator.add
) -> Callable[[int], Chances[T]]:
    """Returns a function that gives the total of any number of such rolls."""
    totals = [certain(nothing)]

    def total(times: int) -> Chances[T]:
        while len(totals) <= times:
            totals.append(totals[-1].plus(once, join))
        return totals[times]

    return total
