"""Writing only what was changed in a form, since the campaign may move on while it is open.

Another window, or the command line, can change a fighter whose form is showing the old figures.
"""

from collections.abc import Callable
from difflib import SequenceMatcher
from typing import Any, Generic, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from necrodesk.errors import Refused
from necrodesk.model.roster import Gang
from necrodesk.rules.engine.play import Play

V = TypeVar("V")


class Edits(Generic[V]):
    def __init__(self, read: Callable[[], V]) -> None:
        """`read` gives what the fields hold. Make this once they are filled in.

        The fields are compared with themselves, and not with the campaign, so a value that a field
        cannot show exactly does not count as changed.
        """
        self._read = read
        self._shown = read()

    def onto(self, present: V) -> V:
        return applied(self._shown, self._read(), present)


def still_here(play: Play, gang: Gang) -> Gang:
    """The gang as it stands now."""
    if gang.id not in play.gangs:
        raise Refused(f"{gang.name} is no longer in the campaign.")
    return play.gangs[gang.id]


def applied(shown: V, typed: V, present: V) -> V:
    """`present`, with the changes that led from `shown` to `typed`. They win any clash."""
    if typed == shown:
        return present
    if present == shown or not type(shown) is type(typed) is type(present):
        return typed
    result: Any = typed
    values: tuple[Any, Any, Any] = (shown, typed, present)
    if isinstance(present, msgspec.Struct):
        result = replace(present, **_to_keys(*map(asdict, values)))
    elif isinstance(present, dict):
        result = _to_keys(*values)
    elif isinstance(present, frozenset):
        result = frozenset(_to_ticks(*map(tuple, values)))
    elif isinstance(present, tuple):
        are_ticks = all(isinstance(each, str) for value in values for each in value)
        result = _to_ticks(*values) if are_ticks else _to_rows(*values)
    merged: V = result
    return merged


def _to_keys(shown: dict[Any, Any], typed: dict[Any, Any], present: dict[Any, Any]) -> Any:
    result = {key: each for key, each in present.items() if key in typed or key not in shown}
    for key, each in typed.items():
        if key in shown and key in present:
            result[key] = applied(shown[key], each, present[key])
        elif key not in shown or each != shown[key]:
            result[key] = each
    return result


def _to_ticks(
    shown: tuple[str, ...], typed: tuple[str, ...], present: tuple[str, ...]
) -> tuple[str, ...]:
    kept = [each for each in present if each in typed or each not in shown]
    return (*kept, *(each for each in typed if each not in shown and each not in kept))


def _origins(shown: tuple[Any, ...], rows: tuple[Any, ...]) -> list[int | None]:
    """For each row, the place of the shown row that it was, or None if it is new."""
    old, new = ([msgspec.json.encode(row) for row in each] for each in (shown, rows))
    origins: list[int | None] = [None] * len(rows)
    for _, start, end, new_start, new_end in SequenceMatcher(None, old, new, False).get_opcodes():
        # In a run of changed rows, those left over on either side were added or removed.
        for was, now in zip(range(start, end), range(new_start, new_end), strict=False):
            origins[now] = was
    return origins


def _to_rows(
    shown: tuple[Any, ...], typed: tuple[Any, ...], present: tuple[Any, ...]
) -> tuple[Any, ...]:
    typed_from = _origins(shown, typed)
    present_from = _origins(shown, present)
    edited = dict(zip(typed_from, typed, strict=True))
    # Each row of the result, beside the place of the shown row that it was.
    result: list[tuple[int | None, Any]] = []
    for was, row in zip(present_from, present, strict=True):
        if was is None:
            result.append((None, row))
        elif was in edited:
            result.append((was, applied(shown[was], edited[was], row)))
    place = 0
    for was, row in zip(typed_from, typed, strict=True):
        places = [origin for origin, _ in result]
        if was is not None and was in places:
            place = places.index(was) + 1
        elif was is None or row != shown[was]:
            result.insert(place, (was, row))
            place += 1
    return tuple(row for _, row in result)
