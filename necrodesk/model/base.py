"""What all values share."""

from collections import Counter
from collections.abc import Iterable
from typing import Generic, Literal, TypeVar

import msgspec

from necrodesk.words import signed

# How far a rule can be trusted. "our default" is a choice made where the rules are silent.
SourceTrust = Literal[
    "confirmed", "single source", "unverified", "not seen", "our default", "house rule"
]

# The meaning of a chip's colour. The chip's words always say it too.
Tone = Literal["plain", "good", "warn", "bad", "cool", "warp"]

Category = Literal[
    "leader",
    "champion",
    "heavy",
    "prospect",
    "ganger",
    "specialist",
    "juve",
    "brute",
    "pet",
    "spawn",
    "hired gun",
    "hanger-on",
    "vehicle",
]

ModelStatus = Literal[
    "active",
    "engaged",
    "pinned",
    "seriously_injured",
    "out_of_action",
    "fled",
    "fled_injured",
    "escaped",  # left by a scenario's rule
    "held",  # a Captive who is on the table, but out of reach
    "poised",  # in the starting crew, and not yet placed
    "waiting",  # in the Reinforcement deck
]
MOST_CREDITS = 99_999  # of any one price


class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Unknown fields are refused, so that a newer file can never be half read."""


V = TypeVar("V", bound=Value)


class FieldOf(Generic[V]):
    """For `**changes: FieldOf[Gang]`, which mypy then checks against the fields of `Gang`.

    The plugin in packaging/mypy_fields.py does that, and checks msgspec's `replace` too.
    """


class Amount(Value, frozen=True):
    """A number with its reason: a modifier, an award, one line of a sum."""

    reason: str
    value: int


def merged(amounts: Iterable[Amount]) -> list[Amount]:
    """One for each reason."""
    sums: Counter[str] = Counter()
    for amount in amounts:
        sums[amount.reason] += amount.value
    return [Amount(*each) for each in sums.items()]


def itemised(amounts: Iterable[Amount]) -> str:
    return ", ".join(f"{each.reason} {signed(each.value)}" for each in amounts)
