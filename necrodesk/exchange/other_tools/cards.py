"""What fighters' cards have in common, whichever tool drew them."""

import re

from msgspec import Struct, field

from necrodesk.exchange import values
from necrodesk.exchange.entries import GearEntry
from necrodesk.exchange.headings import PROFILE_COLUMNS
from necrodesk.exchange.limits import Tally
from necrodesk.exchange.other_tools.pages import Line
from necrodesk.model.roster import Profile

Doubts = list[tuple[str, str]]  # about whom, and what

_VEHICLE_COLUMNS = ("Front", "Side", "Rear", "Fr", "Sd", "Rr", "HP", "Hnd")
_COLUMNS = {name.casefold(): name for name in (*PROFILE_COLUMNS, *_VEHICLE_COLUMNS, "Type", "XP")}
_LONGEST_PROFILE = 8  # lines
_WEAPON_COLUMNS = ("SR", "LR", "Acc S", "Acc L", "Str", "AP", "D", "Am", "Traits")
_COLUMNS_WITH_LETHALITY = ("SR", "LR", "Str", "AP", "L", "Traits")


class Statline(Struct):
    """A profile's table, and where on the page it is."""

    start: int
    end: int
    cells: dict[str, str] = field(default_factory=dict)


def _columns(line: Line) -> list[str]:
    """Empty, unless the whole line is the headings of a profile."""
    columns = [_COLUMNS.get(cell.casefold(), "") for cell in line.cells]
    return columns if all(columns) and len(columns) >= 4 else []


def statlines(lines: list[Line]) -> list[Statline]:
    """A profile may be folded, with headings and values by turns."""
    found: list[Statline] = []
    for place, line in enumerate(lines):
        columns = _columns(line)
        if not columns:
            continue
        if not found or found[-1].end != place or columns[0] in found[-1].cells:
            found.append(Statline(place, place + 1))
        cells: list[str] = []
        found[-1].end = place + 1
        for below in lines[place + 1 : place + _LONGEST_PROFILE]:
            if len(cells) >= len(columns) or _columns(below):
                break
            cells += below.cells
            found[-1].end += 1
        found[-1].cells.update(zip(columns, cells, strict=False))
    return found


def profile_of(name: str, cells: dict[str, str], doubts: Doubts) -> Profile:
    others = [f"{key} {text}" for key, text in cells.items() if key in _VEHICLE_COLUMNS]
    if others:
        doubts.append(
            (name, f"has a vehicle's {', '.join(others)}, which here follow from its parts")
        )
    profile = {}
    for key in PROFILE_COLUMNS:
        if key in cells:
            text = cells[key].replace(" ", "")
            profile[key] = values.characteristic(name, key, "-" if text in ("-+", '-"') else text)
    return profile


def is_weapon_row(line: Line) -> bool:
    return len(line.cells) >= 5


def weapon_cells(line: Line) -> dict[str, str]:
    """The values after a weapon's name, by heading."""
    cells = line.cells[1:]
    columns = _WEAPON_COLUMNS if len(cells) >= 8 else _COLUMNS_WITH_LETHALITY
    return dict(zip(columns, cells, strict=False))


def names_in(text: str, owner: str, tally: Tally) -> list[str]:
    """A name for each one held."""
    names: list[str] = []
    for each in values.split_list(text):
        tally.add(names, *values.quantity(each), owner)
    return names


def count_gear(gear: list[GearEntry], owner: str, tally: Tally) -> None:
    """Holds a list that names each thing separately to the limits."""
    counts: dict[str, int] = {}
    for each in gear:
        counts[each.name] = counts.get(each.name, 0) + 1
    names: list[str] = []
    for name, count in counts.items():
        tally.add(names, name, count, owner)


def without_book(gang_type: str) -> str:
    """Such as "Escher (HoB)" or "Escher (N23)"."""
    return re.sub(r" ?\([A-Z][a-z]{0,2}[A-Z\d][A-Za-z\d]{0,3}\)$", "", gang_type)


def not_read(text: str) -> str:
    return f"“{text[:80]}{'…' if text[80:] else ''}” was not read"
