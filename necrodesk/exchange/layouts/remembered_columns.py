"""Corrections of a sheet's columns, carried over to another sheet with the same headings."""

from itertools import islice

from msgspec import Struct

from necrodesk.exchange.grids import Cells
from necrodesk.exchange.layouts.columns import COLUMN_KINDS
from necrodesk.exchange.layouts.marking import MarkedSheet

_MOST_ROWS_ABOVE_HEADINGS = 50


class RememberedColumns(Struct, frozen=True):
    kinds: dict[int, str]  # by how far each column is to the right of the first heading
    row_was_pointed_out: bool = False  # the headings were not known for such


def _key_of(titles: Cells) -> str:
    first = min(titles)
    plain = {at - first: " ".join(text.casefold().split()) for at, text in titles.items()}
    return "|".join(f"{at}:{text}" for at, text in sorted(plain.items()))


def apply_remembered(sheet: MarkedSheet, memory: dict[str, RememberedColumns]) -> bool:
    """Says whether the sheet has headings that were corrected before."""
    for number, titles in islice(sheet.grid.rows.items(), _MOST_ROWS_ABOVE_HEADINGS):
        known = memory.get(_key_of(titles)) if titles else None
        if known:
            corrections = sheet.corrections
            for offset, kind in known.kinds.items():
                if kind in COLUMN_KINDS:
                    corrections.columns[min(titles) + offset] = kind
            corrections.remembered = dict(corrections.columns)
            if known.row_was_pointed_out:
                corrections.rows[number] = "headings"
            return True
    return False


def remember_columns(sheet: MarkedSheet, memory: dict[str, RememberedColumns]) -> None:
    """As they now stand, so a correction that was taken back is forgotten."""
    rows = [number for number, kind in sheet.row_kinds.items() if kind == "headings"]
    if not rows:
        return
    titles = sheet.grid.rows[min(rows)]
    kinds = {at - min(titles): kind for at, kind in sheet.corrections.columns.items()}
    if kinds:
        memory[_key_of(titles)] = RememberedColumns(kinds, min(rows) in sheet.corrections.rows)
    else:
        memory.pop(_key_of(titles), None)
