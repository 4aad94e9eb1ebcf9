"""The short forms in the cells of a catalogue's CSV files."""

import msgspec

from necrodesk.model.base import SourceTrust
from necrodesk.model.effects import PickChange
from necrodesk.words import id_from

Cells = dict[str, str]


def parts_of(cell: str) -> tuple[str, ...]:
    return tuple(part for part in cell.split(";") if part)


def number_in(cell: str) -> int | None:
    return int(cell) if cell.isdigit() else None


def status_of(row: Cells) -> SourceTrust:
    status: SourceTrust = msgspec.convert(row["status"], SourceTrust)
    return status


def granted(cell: str, kind: str) -> tuple[str, ...]:
    """Those of one kind in such as `subtype:Mounted;skill:dodge`. With no kind, it is a rule."""
    pairs = (part.rpartition(":") for part in parts_of(cell))
    return tuple(id_from(key) if kind else key for of, _, key in pairs if of == kind)


def set_outright(cell: str) -> dict[str, int]:
    """Those such as `M=8`."""
    pairs = (part.split("=") for part in parts_of(cell) if "=" in part)
    return {key: int(value) for key, value in pairs}


def changes_in(cell: str) -> tuple[dict[str, int], tuple[PickChange, ...]]:
    """Such as `S:1;M|T:-1`, where the bar is the player's choice."""
    written = (part.split(":") for part in parts_of(cell) if ":" in part)
    pairs = [(keys.split("|"), int(steps)) for keys, steps in written]
    fixed = {keys[0]: steps for keys, steps in pairs if len(keys) == 1}
    return fixed, tuple(PickChange(tuple(keys), steps) for keys, steps in pairs if len(keys) > 1)
