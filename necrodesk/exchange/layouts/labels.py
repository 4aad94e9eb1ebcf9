"""Rows that hold labels with their values, such as "Credits: 85", and rows of headings."""

import re
from dataclasses import dataclass, field

from necrodesk.exchange import headings, values
from necrodesk.exchange.grids import Cells
from necrodesk.exchange.headings import GANG_COLUMNS, LIST_COLUMNS
from necrodesk.exchange.layouts import vocabulary

_FIGURE_LAST = re.compile(r"(?P<label>\D{1,30}?)[ =]+(?P<value>\d[\d,]*[+\"¢]?)")
_FIGURE_FIRST = re.compile(r"(?P<value>\d[\d,]*) (?P<label>\D{1,30})")


@dataclass
class Pair:
    label: str  # as written
    column: str
    value: str
    has_colon: bool
    places: list[int] = field(default_factory=list)


def _split(text: str) -> Pair | None:
    label, colon, value = text.partition(":")
    column = headings.label(label)
    if not column:
        return None
    found = _FIGURE_LAST.fullmatch(text) or _FIGURE_FIRST.fullmatch(text)
    if found and not colon and column in headings.COUNTED_COLUMNS:
        return Pair(found["label"], column, found["value"], True)
    return Pair(label, column, value.strip(), bool(colon))


def _is_its_value(label: Pair, after: Pair, place: int) -> bool:
    """A fighter may be called Kit, and may be a Ganger, though both are labels too."""
    if label.value or after.has_colon or label.column not in ("Name", "Type", "Gang"):
        return False
    if label.column == "Type" and vocabulary.is_type(after.label):
        return True
    return label.has_colon and place == label.places[-1] + 1


def pairs_in(cells: Cells) -> list[Pair]:
    """A label takes the next cell as its value, and a list takes all up to the next label."""
    found: list[Pair] = []
    last = None
    for place, text in cells.items():
        pair = _split(text)
        if pair and last and _is_its_value(last, pair, place):
            pair = None
        if pair:
            found.append(last := pair)
        elif last and not last.value:
            last.value = text
        elif last and last.column in LIST_COLUMNS and values.number_in(text) is None:
            last.value += f"\n{text}"
        else:
            last = None
            continue
        last.places.append(place)
    return found


def is_labelled(cells: Cells) -> bool:
    """As opposed to a row of headings, which has labels but no values."""
    pairs = pairs_in(cells)
    if not pairs or not all(pair.value or pair.has_colon for pair in pairs):
        return False
    return any(
        pair.has_colon or values.number_in(pair.value) is not None or vocabulary.is_type(pair.value)
        for pair in pairs
        if pair.value
    )


def heading_score(cells: Cells) -> int:
    score = headings.score(list(cells.values()))
    return 0 if not score or is_labelled(cells) else score


def names_facts_below(cells: Cells, below: Cells) -> bool:
    """Whether the gang's facts are a little table, with these as its headings."""
    pairs = [pair for pair in pairs_in(cells) if pair.column in GANG_COLUMNS]
    if 2 * len(pairs) <= len(cells) or all(pair.value for pair in pairs):
        return False
    if any(values.number_in(pair.value) is not None for pair in pairs):
        return False
    under = [below[pair.places[0]] for pair in pairs if pair.places[0] in below]
    return bool(under) and not any(map(headings.gang_label, under)) and not heading_score(below)
