"""Hit and wound rolls, whose face may set a trait off as well as pass or fail.

A roll tells apart only the faces that some modifier asks about, by a fact such as "wound>=5".
Those faces are its *marks*, and a dice is remembered by the highest mark that it reaches.
"""

from collections.abc import Collection

from msgspec import Struct

from necrodesk.model.asks import FAIL, ONE, PASS, SIX
from necrodesk.model.effects import Row
from necrodesk.rules.common.attacks.strikes import Facts
from necrodesk.rules.engine.modifiers import Occasion

_NAMES = {2: "two", 3: "three", 4: "four", 5: "five", 6: SIX}
_MISSED = "missed-"


class Face(Struct, frozen=True, order=True):
    passed: bool
    reached: int = 0  # the highest mark, or 1 for a natural 1 that matters


def marks_for(occasion: Occasion, roll: str) -> set[int]:
    """`roll` is "hit" or "wound"."""
    marks = {face for face in _NAMES if occasion.turns_on(f"{roll}>={face}")}
    if occasion.turns_on(f"{roll}-six"):
        marks.add(6)
    return marks


def facts_of(roll: str, face: int, marks: Collection[int]) -> Facts:
    facts = [f"{roll}>={mark}" for mark in sorted(marks) if face >= mark]
    if face == 6 and 6 in marks:
        facts.append(f"{roll}-six")
    return tuple(facts)


def _row_for(face: Face, outcomes: tuple[str, str]) -> tuple[str, str]:
    """Its name and its id."""
    name = outcomes[0] if face.passed else outcomes[1]
    if not face.reached:
        return name, PASS if face.passed else FAIL
    if face.reached == 1:
        return f"{name}, natural 1", ONE
    shown = "natural 6" if face.reached == 6 else f"on {face.reached}+"
    return f"{name}, {shown}", ("" if face.passed else _MISSED) + _NAMES[face.reached]


def face_rows(
    need: int, outcomes: tuple[str, str], marks: Collection[int], bonus: int
) -> tuple[Row, ...]:
    """A natural 1 fails and a natural 6 passes. A mark of 1 gives the natural 1 its own row."""
    bands: dict[Face, list[int]] = {}
    for shown in range(1, 7):
        passed = shown == 6 or (shown > 1 and shown + bonus >= need)
        reached = max((mark for mark in marks if 1 < mark <= shown or mark == shown), default=0)
        bands.setdefault(Face(passed, reached), []).append(shown)
    rows = []
    for face, shown_on in bands.items():
        name, row_id = _row_for(face, outcomes)
        low = None if 1 in shown_on else shown_on[0] + bonus
        high = None if 6 in shown_on else shown_on[-1] + bonus
        rows.append(Row(name, low, high, row_id))
    return tuple(rows)


def face_of(row_id: str) -> Face:
    if row_id in (PASS, FAIL, ONE):
        return Face(row_id == PASS, int(row_id == ONE))
    name = row_id.removeprefix(_MISSED)
    return Face(name == row_id, next(face for face, each in _NAMES.items() if each == name))
