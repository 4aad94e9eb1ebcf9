"""Format 1 had a field for each thing that a mark could do, and knew traits by name.

Format 2 has modifiers, and ids. A weapon's profile takes the ids of its traits when it is read.
"""

from typing import Any

from necrodesk.store.format_2_ids import id_of, objects_in

Json = dict[str, Any]

_MASTER_CRAFTED = "master-crafted"


def _done_to(name: str, **change: object) -> Json:
    return {"to": name, "bears_on": "against", **change}


def _upgrade_mark(mark: Json, edition: str) -> None:
    modifiers = []
    option = mark.pop("unpinnable_with", "")
    if not mark.pop("can_be_pinned", True):
        modifiers.append(_done_to("pinning", ignore=True))
    elif option:
        modifiers.append(_done_to("pinning", given=[f"option:{option}"], ignore=True))
    if not mark.pop("activates", True):
        modifiers.append({"to": "activation", "ignore": True})
    for key in mark.pop("always_passes", []):
        modifiers.append({"to": key, "given": ["test"], "result": "pass"})
    if mark.pop("no_guns", False):
        modifiers.append({"to": "guns", "ignore": True})
    if perils := mark.pop("perils_count_as", {}):
        modifiers.append({"to": "perils", "counts_as": perils})
    if faces := mark.pop("injury_faces", {}):
        modifiers.append(_done_to("injury", counts_as=faces))
        if edition == "modern":  # There, such a mark brought its own way to recover.
            modifiers.append({"to": "recovery", "ignore": True})
    if mark.pop("psyker", False):
        mark["grants"] = ["rule:psyker"]
    mark["modifiers"] = modifiers


def _upgrade_scenario(scenario: Json, edition: str) -> None:
    for mark in scenario.get("marks", []):
        _upgrade_mark(mark, edition)
    if faces := scenario.pop("injury_faces", {}):
        scenario["modifiers"] = [_done_to("injury", counts_as=faces)]


def _upgrade_hit(hit: Json) -> None:
    """A stored hit has Backstab in its Strength already, and it must not be added again."""
    hit["traits"] = [id_of(name) for name in hit.get("traits", []) if name != "Backstab"]


def _upgrade_item(item: Json) -> None:
    """Anything with the word in its name was Master-crafted, even if it was made up by hand."""
    if _MASTER_CRAFTED not in item["name"].casefold():
        return
    if item.get("fitted_to") and not item.get("source") and not item.get("profiles"):
        item["source"] = _MASTER_CRAFTED
    for profile in item.get("profiles", []):
        names = [written.split("(")[0] for written in profile["traits"]]
        profile["trait_ids"] = [*map(id_of, names), _MASTER_CRAFTED]


def _gather_rerolls(game: Json) -> None:
    """Each fighter kept its own list of the re-rolls that it had used."""
    game["used"] = []
    for model_id, model in game.get("models", {}).items():
        for used in model.pop("used", []):
            if used == "Sanctioned Psyker":
                game["used"].append(f"rule:sanctioned-psyker/{model_id}")
            else:
                game["used"].append(f"trait:{_MASTER_CRAFTED}/{used or model_id}")


def _upgrade_all(document: Json, edition: str) -> None:
    for each in objects_in(document):
        if "crews" in each and "victory" in each:
            _upgrade_scenario(each, edition)
        elif each.get("do") == "hit":
            _upgrade_hit(each)
        elif each.get("kind") in ("weapon", "ammo", "wargear") and "name" in each:
            _upgrade_item(each)


def upgrade(kind: str, document: Json, campaign: Json | None) -> None:
    _upgrade_all(document, campaign["edition"] if campaign else "")
    if kind == "game":
        _gather_rerolls(document)


def upgrade_house_rules(rules: Json, edition: str) -> None:
    _upgrade_all(rules, edition)
