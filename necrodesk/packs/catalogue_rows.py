"""What one row of a catalogue's CSV files stands for."""

from collections import defaultdict
from collections.abc import Collection, Sequence

import msgspec
from msgspec.structs import replace

from necrodesk.model.base import Category
from necrodesk.model.packs import (
    FighterType,
    Goods,
    Subtype,
)
from necrodesk.model.roster import Item, WeaponProfile
from necrodesk.packs.cells import (
    Cells,
    changes_in,
    granted,
    number_in,
    parts_of,
    set_outright,
    status_of,
)
from necrodesk.packs.vehicles import hardpoints_in
from necrodesk.words import id_from, unbracketed


def profile_from(row: Cells, trait_ids: dict[str, str]) -> WeaponProfile:
    traits = parts_of(row["traits"])
    # An edition has columns only for the figures that it uses.
    fields = {name: row.get(name, "-") for name in WeaponProfile.__struct_fields__} | {
        "name": "" if row["name"] == "standard" else row["name"],
        "traits": traits,
        "trait_ids": [trait_ids.get(name) or id_from(name) for name in map(unbracketed, traits)],
    }
    return msgspec.convert(fields, WeaponProfile)


def goods_from(row: Cells, item: Item, weapon: str = "") -> Goods:
    cells = defaultdict(str, row)  # Each file has only the columns that it needs.
    changes, picks = changes_in(cells["changes"])
    item = replace(
        item,
        source=row["id"],
        slots=int(cells["slots"] or 0),
        save=cells["save"],
        text=cells["effect"],
        changes=changes,
        becomes=changes_in(cells["becomes"])[0] | set_outright(cells["changes"]),
        halves=parts_of(cells["halves"]),
        repairs=parts_of(cells["repairs"]),
        grants=granted(cells["grants"], ""),
        subtypes=granted(cells["grants"], "subtype"),
        within_limits=cells["within_limits"] == "yes",
        locomotion=parts_of(cells["locomotion"].partition("|")[0]),
        hardpoints=hardpoints_in(cells["hardpoints"]),
    )
    availability = cells["availability"]
    if cells["trade_points"]:
        availability = "C" if cells["trade_points"].isdigit() else "E"
    return Goods(
        item,
        status_of(row),
        int(row["cost"]) if "cost" in row else number_in(row["trading_post_cost"]),
        availability,
        weapon,
        parts_of(cells["fits"]),
        cells["variable"],
        picks,
        cells["one_of"],
        cells["gang"],
        parts_of(cells["open_to"]),
        cells["needs"],
        never_on=parts_of(cells["never_on"]),
        trade_points=number_in(cells["trade_points"]),
        wielded=cells["kind"],
        not_with=parts_of(cells["not_with"]),
    )


def category_from(subtypes: Collection[str], known: dict[str, Subtype]) -> Category:
    """That of the first subtype in the catalogue's order which has one."""
    for each in known.values():
        if each.category and each.id in subtypes:
            return each.category
    return "ganger"


def fighter_type_from(
    row: Cells, characteristics: Sequence[str], known_subtypes: dict[str, Subtype]
) -> FighterType:
    row = defaultdict(str, row)  # Each file has only the columns that it needs.
    values = {key: number_in(row[key].rstrip("+")) for key in characteristics}
    rules = parts_of(row["special_rules"])
    discounts = (part.split(":") for part in parts_of(row["gang_discounts"]))
    subtypes = tuple(map(id_from, parts_of(row["subtypes"])))
    category = row["category"] or category_from(subtypes, known_subtypes)
    fields = {
        **{key: row[key] for key in ("id", "name", "status")},
        "gang": "" if row["gang"] == "any" else row["gang"],
        "category": "vehicle" if row["type"] == "Vehicle" else category,
        "subtypes": subtypes,
        "equipment_lists": parts_of(row["equipment_list"]),
        "weapons_only": parts_of(row["weapons_only"]),
        "weapons_not": parts_of(row["weapons_not"]),
        "trading_post": row["trading_post"] != "no",
        "trade_points": int(row["founding_tp"] or 0),
        "leash": int(row["leash"] or 0),
        "cost": int(row["cost"]),
        "profile": {key: value for key, value in values.items() if value is not None},
        "discounts": {gang: int(price) for gang, price in discounts},
        "limit": number_in(row["limit"]),
        "gang_fighter": {"yes": True, "no": False}.get(row["gang_fighter"]),
        "outlaw_only": "outlaw" in rules,
        "rules": rules,
        "equipment": [part.split("|") for part in parts_of(row["starting_equipment"])],
        "skills": parts_of(row["starting_skills"]),
        "free_skills": int(row["free_primary_skills"] or 0),
        "primary_sets": parts_of(row["primary_skills"]),
        "secondary_sets": parts_of(row["secondary_skills"]),
        "weapon_types": parts_of(row["weapon_types"]),
        "trading_post_types": parts_of(row["trading_post_weapon_types"]),
        "starting_xp": row["starting_xp"],
        "counts_as": row["counts_as"],
        "maximums": dict(zip(characteristics, map(int, row["maximums"].split()), strict=False)),
    }
    return msgspec.convert(fields, FighterType)
