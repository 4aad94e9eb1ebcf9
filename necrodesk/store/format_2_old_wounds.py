"""Format 1 gave two tables one id: an old wound's roll before a battle, and its roll after one.

The roll after a battle keeps the id, and the six-step roll before one gets a new one.
"""

from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

_SHARED = "old-battle-wound"
_BEFORE = "old-battle-wound-before"


def _objects(value: object) -> Iterator[Json]:
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for part in value:
            yield from _objects(part)


def _rename_copies(document: Json) -> None:
    """An injury carries a copy of its table, and a roll on that is asked under the table's id."""
    for each in _objects(document):
        for inner in _objects(each.get("before_battle")):
            if "dice" in inner and inner.get("id") == _SHARED:
                inner["id"] = _BEFORE
        if "answers" in each and "old-wound" in each.get("key", "").split("/"):
            for answer in each["answers"]:
                if answer.get("key") == _SHARED:
                    answer["key"] = _BEFORE


def _move_house_rule(rules: Json, is_six_step: bool) -> None:
    """A house rule with the shared id goes to the table that it must have been written for."""
    table = rules.get("tables", {}).get(_SHARED)
    if table is None:
        return
    misses_the_battle = any(each.get("do") == "sit-out" for each in _objects(table))
    if is_six_step or misses_the_battle:
        rules["tables"][_BEFORE] = rules["tables"].pop(_SHARED) | {"id": _BEFORE}


def upgrade(kind: str, document: Json, campaign: Json | None) -> None:
    _rename_copies(document)
    if kind == "campaign":
        _move_house_rule(document.get("house_rules", {}), document.get("system") == "six-step")


def upgrade_house_rules(rules: Json, edition: str) -> None:
    _rename_copies(rules)
    _move_house_rule(rules, edition == "classic")
