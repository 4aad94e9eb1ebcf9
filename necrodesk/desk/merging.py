"""Joining two sets of changes to a document, one of which came of a replay."""

from typing import Any

import msgspec

from necrodesk.exchange import merging
from necrodesk.exchange.findings import Findings
from necrodesk.model.roster import Gang
from necrodesk.store import Document

_GONE: Any = object()
_COUNTS = "tallies"


def _merged_lists(base: list[Any], here: list[Any], replayed: list[Any]) -> list[Any]:
    sides = (base, here, replayed)
    if all(map(merging.has_ids, sides)):
        old, ours, theirs = ({each["id"]: each for each in side} for side in sides)
        return list(_merged(old, ours, theirs).values())
    are_records = all(isinstance(each, dict) for side in sides for each in side)
    if are_records and len(base) == len(replayed) <= len(here):
        # Such as a game's sides, or the cycles, to which more may have been added since.
        return [*map(_merged, base, here, replayed), *here[len(base) :]]
    kept = [each for each in here if each in replayed or each not in base]
    return kept + [each for each in replayed if each not in base and each not in here]


def _merged(base: Any, here: Any, replayed: Any, name: str = "") -> Any:
    """On plain JSON. Where both have changed one thing, what is here stands."""
    if replayed == base:
        return here
    if here == base:
        return replayed
    if isinstance(here, list) and isinstance(replayed, list):
        return _merged_lists(base if isinstance(base, list) else [], here, replayed)
    if not isinstance(here, dict) or not isinstance(replayed, dict):
        return here
    base = base if isinstance(base, dict) else {}
    if name == _COUNTS:
        keys = base | here | replayed
        return {key: here.get(key, 0) + replayed.get(key, 0) - base.get(key, 0) for key in keys}
    fields = {
        key: _merged(base.get(key, _GONE), here.get(key, _GONE), replayed.get(key, _GONE), key)
        for key in here | replayed
    }
    return {key: value for key, value in fields.items() if value is not _GONE}


def merged(
    base: Document | None, here: Document | None, replayed: Document | None, findings: Findings
) -> Document | None:
    """`here`, with what `replayed` has changed from `base`. A gang's clashes go to `findings`."""
    if replayed == base:
        return here
    if here == base:
        return replayed
    if base is None or here is None or replayed is None:
        return here
    if isinstance(base, Gang) and isinstance(here, Gang) and isinstance(replayed, Gang):
        return merging.merge(base, here, replayed, findings)
    plain = [msgspec.json.decode(msgspec.json.encode(each)) for each in (base, here, replayed)]
    return msgspec.json.decode(msgspec.json.encode(_merged(*plain)), type=type(here))
