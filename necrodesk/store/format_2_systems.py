"""Format 1 had a field for each thing that an Uprising counts. Format 2 has resources and tags.

A `twist` becomes modifiers, and what a Boon does to the rules is now found in the pack by its id.
"""

from typing import Any

from necrodesk.store.format_2_ids import objects_in

Json = dict[str, Any]

_RESOURCES = ("meat", "scavenging")
_BOON_RULES = ("bargain", "rerolls", "free_hires", "haggles", "names_stake")
# Every battle paid this Meat, and a scenario's own came on top.
_USUAL_MEAT = {"reason": "Enemies taken out", "amount": "1", "per": "kills"}
# Each field of a twist: the modifier that says the same, and the field of that for its value.
_TWISTS: dict[str, tuple[Json, str]] = {
    "winner_credits": ({"to": "reward:credits", "given": ["won"]}, "dice"),
    "winner_scavenging": ({"to": "reward:scavenging", "given": ["won"]}, "add"),
    "scavenging": ({"to": "reward:scavenging"}, "add"),
    "credits_per_dead": ({"to": "each-dead:credits"}, "dice"),
    "meat_per_dead": ({"to": "each-dead:meat"}, "add"),
    "succumbs_on": ({"to": "succumbing"}, "at_least"),
    "loser_needs_six": ({"to": "escape-from-capture", "given": ["lost"], "set": 6}, ""),
    "escort": ({"to": "escort-price"}, "dice"),
    "festers_twice": ({"to": "festering", "extra_dice": 1}, ""),
}


def _upgrade_twist(twist: Json) -> None:
    modifiers = []
    for field, (modifier, value_field) in _TWISTS.items():
        value = twist.pop(field, None)
        if value:
            modifiers.append(modifier | {value_field: value} if value_field else dict(modifier))
    if kind_of_takedown := twist.pop("xp_for", ""):
        modifiers.append({"to": "takedown-xp", "given": [kind_of_takedown], "add": 1})
    how_many = twist.pop("afflicted", "1")
    if condition := twist.pop("afflicts", ""):
        modifiers.append({"to": "affliction", "result": condition, "dice": how_many})
    bargain = twist.pop("bargain", None)
    twist["bargains"] = [] if bargain is None else [bargain]
    twist.update(do="in-force", modifiers=modifiers, for_the_cycle=twist.pop("weekly", False))


def _upgrade_scenario(scenario: Json) -> None:
    meat, scavenging = scenario.pop("meat", None), scenario.pop("scavenging", None)
    resources = {}
    if meat:
        resources["meat"] = [dict(_USUAL_MEAT), *meat]
    if scavenging is not None:
        resources["scavenging"] = scavenging
    scenario["resources"] = resources


def _gather_resources(holder: Json) -> None:
    counts = {key: holder.pop(key, 0) for key in _RESOURCES}
    holder["resources"] = {key: count for key, count in counts.items() if count}


def _upgrade_anywhere(document: Json) -> None:
    for each in objects_in(document):
        if each.get("do") == "twist":
            _upgrade_twist(each)
        elif "type_profile" in each and "starving" in each:
            each["lasting_conditions"] = ["starving"] if each.pop("starving") else []
        elif "kind" in each and "names_stake" in each:
            for field in _BOON_RULES:
                each.pop(field, None)


def _upgrade_side(side: Json) -> None:
    cause = side.pop("fights_for", "")
    side["tags"] = [cause] if cause else []
    if side.pop("ascendant", False):
        side["tags"].append("ascendant")
    for totals in (side["before"], side.get("after")):
        if totals is not None:
            _gather_resources(totals)


def _upgrade_game(game: Json) -> None:
    for side in game["sides"]:
        _upgrade_side(side)
    if game.get("scenario"):
        _upgrade_scenario(game["scenario"])
    game["abilities"] = [
        {field: twist.get(field, "") for field in ("name", "text", "modifiers", "bargains")}
        for twist in game.pop("twists", [])
    ]
    # This task's key had the skill's name in it.
    work = game.get("work", {})
    records = {}
    for key, record in work.get("records", {}).items():
        record["key"] = record["key"].replace("/Inventor/", "/inventor/")
        records[key.replace("/Inventor/", "/inventor/")] = record
    work["records"] = records


def _upgrade_campaign(campaign: Json) -> None:
    for cycle in campaign.get("cycles", []):
        holder = cycle.pop("ascendant", "")
        cycle["tags"] = [holder] if holder else []
        cycle["tallies"] = {f"won-for-{side}": n for side, n in cycle.pop("wins", {}).items()}
    for member in campaign.get("members", {}).values():
        allegiance = member.pop("allegiance", "")
        member["tags"] = [allegiance] if allegiance else []
    for scenario in campaign.get("house_rules", {}).get("scenarios", {}).values():
        _upgrade_scenario(scenario)


def upgrade(kind: str, document: Json, campaign: Json | None) -> None:
    _upgrade_anywhere(document)
    if kind == "game":
        _upgrade_game(document)
    elif kind == "campaign":
        _upgrade_campaign(document)
    elif kind == "gang":
        rolls = document.pop("scavenging", 0)
        document["other_resources"] = {"scavenging": rolls} if rolls else {}


def upgrade_house_rules(rules: Json, edition: str) -> None:
    _upgrade_anywhere(rules)
    for scenario in rules.get("scenarios", {}).values():
        _upgrade_scenario(scenario)
