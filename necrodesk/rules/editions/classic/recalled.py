"""Saying so where a rule of hand-to-hand is recalled, and has not been checked against a text."""

from collections.abc import Iterable

from necrodesk.rules.engine.modifiers import Bearing
from necrodesk.rules.engine.play import Play
from necrodesk.words import listed

# These are procedures, and so have no entry in the catalogue to give their status.
CANCELLED_PARRIES = "Parries cancelling"
MULTIPLE_COMBATS = "Multiple combats"
PARRYING = "Parrying"


def among(play: Play, bearings: Iterable[Bearing]) -> list[str]:
    """The names of the unverified special rules that bring these modifiers."""
    names = []
    for each in bearings:
        rule = play.pack.catalogue.special_rules.get(each.source.key.removeprefix("rule:"))
        if rule and rule.status == "unverified":
            names.append(rule.name)
    return names


def caveat(names: Iterable[str]) -> str:
    """As in "Frenzy: unverified." With no names it is empty."""
    different = list(dict.fromkeys(names))
    return f"{listed(different)}: unverified." if different else ""
