"""What format 2 changes in a fighter: an injury holds the skill that it brings.

Format 1 gave Fearsome only for Horrid Scars that were rolled in a game, and did not tie it to them.
"""

from typing import Any

_FEARSOME = {
    "name": "Fearsome",
    "source": "fearsome",
    "text": "Chargers must pass a Wil test or lose their activation",
}
_FRIGHTFUL = ("Horrid Scars", "Horrible Scars", "Chemical Scars")


def _upgrade_fighter(fighter: dict[str, Any]) -> None:
    scars = [each for each in fighter.get("injuries", []) if each["name"] in _FRIGHTFUL]
    is_modern = "Cl" in fighter["profile"]  # The classic game has no Cool, and no such skill.
    if not (scars and is_modern):
        return
    for injury in scars:
        injury["skill"] = dict(_FEARSOME)
    skills = fighter.setdefault("skills", [])
    known = [each for each in skills if each["name"] == _FEARSOME["name"]]
    if not known:
        skills.append(_FEARSOME | {"granted": True})
        return
    # Only a roll on that table, which the injury's source names, brought the skill with it.
    if any(each.get("source", "").startswith("lasting-injuries/") for each in scars):
        known[0]["granted"] = True


def upgrade(kind: str, document: dict[str, Any], campaign: dict[str, Any] | None) -> None:
    if kind == "gang":
        for fighter in document.get("fighters", []):
            _upgrade_fighter(fighter)
    elif kind == "game":
        for model in document.get("models", {}).values():
            _upgrade_fighter(model["fighter"])
