"""Format 2 merges kinds of effect that were one idea, wherever a document or a pack holds one."""

from typing import Any

# Each kind that is gone, and the fields that say the same now.
_MERGED: dict[str, dict[str, Any]] = {
    "flesh-wound": {"do": "harm", "takes": "flesh-wound"},
    "lose-wound": {"do": "harm", "takes": "wound"},
    "injury-dice": {"do": "harm", "takes": "injury-dice"},
    "confirm-status": {"do": "set-status"},
    "unmask": {"do": "flee", "unharmed": True},
    "nominate": {"do": "give-mark", "chosen": True},
    "pick-gang": {"do": "pick", "gangs": "any"},
    "drop-mark": {"do": "expire"},
    "stop-lingering": {"do": "expire"},
    "heal": {"do": "expire"},
    "gain-skill": {"do": "learn-skill"},
}


def _translate(value: Any) -> None:
    if isinstance(value, list):
        for each in value:
            _translate(each)
    elif isinstance(value, dict):
        kind = value.get("do")
        if kind == "unmask":
            value.pop("who", None)  # It took no notice of this, and `flee` would.
        if isinstance(kind, str):
            value.update(_MERGED.get(kind, {}))
        for each in value.values():
            _translate(each)


def upgrade(kind: str, document: dict[str, Any], campaign: dict[str, Any] | None) -> None:
    _translate(document)


def upgrade_house_rules(rules: dict[str, Any], edition: str) -> None:
    _translate(rules)
