"""Gang types, fighter types, equipment, skills and tactics, from an edition's CSV files."""

from collections import defaultdict
from functools import cached_property
from importlib.resources.abc import Traversable

import msgspec
from msgspec.structs import replace

from necrodesk.model.base import Status
from necrodesk.model.packs import FighterType, GangType, Goods, SkillSet, TacticCard
from necrodesk.model.roster import Item, Skill, WeaponProfile
from necrodesk.packs.reading import read_csv

CHARACTERISTICS = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld", "Cl", "Wil", "Int")

Cells = dict[str, str]


def _parts(cell: str) -> tuple[str, ...]:
    return tuple(part for part in cell.split(";") if part)


def _number(cell: str) -> int | None:
    return int(cell) if cell.isdigit() else None


def _status(row: Cells) -> Status:
    status: Status = msgspec.convert(row["status"], Status)
    return status


def _weapon_profile(row: Cells) -> WeaponProfile:
    fields = {name: row[name] for name in WeaponProfile.__struct_fields__}
    name = "" if row["name"] == "standard" else row["name"]
    return msgspec.convert(fields | {"name": name, "traits": _parts(row["traits"])}, WeaponProfile)


def _goods(row: Cells, item: Item, weapon: str = "") -> Goods:
    price = _number(row["trading_post_cost"])
    return Goods(replace(item, source=row["id"]), _status(row), price, row["availability"], weapon)


def _fighter_type(row: Cells) -> FighterType:
    values = {key: _number(row[key].rstrip("+")) for key in CHARACTERISTICS}
    rules = _parts(row["special_rules"])
    discounts = (part.split(":") for part in _parts(row["gang_discounts"]))
    fields = {
        **{key: row[key] for key in ("id", "name", "gang", "category", "status")},
        "cost": int(row["cost"]),
        "profile": {key: value for key, value in values.items() if value is not None},
        "discounts": {gang: int(price) for gang, price in discounts},
        "limit": _number(row["limit"]),
        "gang_fighter": {"yes": True, "no": False}.get(row["gang_fighter"]),
        "outlaw_only": "Outlaw" in rules,
        "rules": rules,
        "equipment": [part.split("|") for part in _parts(row["starting_equipment"])],
        "skills": _parts(row["starting_skills"]),
        "free_skills": int(row["free_primary_skills"]),
        "primary_sets": _parts(row["primary_skills"]),
        "secondary_sets": _parts(row["secondary_skills"]),
        "weapon_types": _parts(row["weapon_types"]),
    }
    return msgspec.convert(fields, FighterType)


class Catalogue:
    def __init__(self, folder: Traversable) -> None:
        self._folder = folder

    def _rows(self, name: str) -> list[Cells]:
        return read_csv(self._folder / f"{name}.csv")

    @cached_property
    def gang_types(self) -> dict[str, GangType]:
        return {
            row["id"]: GangType(
                row["id"], row["name"], _parts(row["traits"]), row["always_outlaw"] == "yes"
            )
            for row in self._rows("gangs")
        }

    @cached_property
    def fighter_types(self) -> dict[str, FighterType]:
        return {row["id"]: _fighter_type(row) for row in self._rows("fighters")}

    @cached_property
    def goods(self) -> dict[str, Goods]:
        """Weapons, their extra ammunition (as `weapon.ammo`), wargear and pets."""
        found: dict[str, Goods] = {}
        included: dict[str, list[WeaponProfile]] = defaultdict(list)
        extra: list[Cells] = []
        for row in self._rows("weapon-profiles"):
            if row["included"] == "yes":
                included[row["weapon"]].append(_weapon_profile(row))
            else:
                extra.append(row)
        for row in self._rows("weapons"):
            item = Item(row["name"], "weapon", category=row["category"], slots=int(row["slots"]))
            found[row["id"]] = _goods(row, replace(item, profiles=tuple(included[row["id"]])))
        for row in extra:
            name = f"{found[row['weapon']].item.name}: {row['name']}"
            item = Item(name, "ammo", category="ammo", profiles=(_weapon_profile(row),))
            found[row["id"]] = _goods(row, item, row["weapon"])
        for row in self._rows("wargear"):
            item = Item(row["name"], "wargear", category=row["category"], save=row["save"])
            found[row["id"]] = _goods(row, replace(item, text=row["effect"]))
        for pet in self.fighter_types.values():
            if pet.category == "pet":
                item = Item(pet.name, "pet", source=pet.id, category="pet")
                found[pet.id] = Goods(item, pet.status, pet.cost, "E")
        return found

    @cached_property
    def lists(self) -> dict[str, dict[str, int]]:
        """For each fighter type, the ids of its own list's goods, with their prices."""
        found: dict[str, dict[str, int]] = defaultdict(dict)
        for row in self._rows("equipment-lists"):
            goods_id = f"{row['item']}.{row['option']}" if row["option"] else row["item"]
            # Weapon upgrades and a Brute's swaps are not goods that stand alone.
            if goods_id in self.goods and not row["replaces"]:
                found[row["fighter"]][goods_id] = int(row["cost"])
        return dict(found)

    @cached_property
    def skill_sets(self) -> dict[str, SkillSet]:
        sets: dict[str, list[Cells]] = defaultdict(list)
        for row in sorted(self._rows("skills"), key=lambda row: row["roll"]):
            sets[row["set"]].append(row)
        return {
            set_id: SkillSet(
                set_id,
                rows[0]["set_name"],
                _status(rows[0]),
                tuple(Skill(row["name"], row["id"], row["effect"]) for row in rows),
            )
            for set_id, rows in sets.items()
        }

    @cached_property
    def skills(self) -> dict[str, Skill]:
        return {skill.source: skill for each in self.skill_sets.values() for skill in each.skills}

    @cached_property
    def traits(self) -> dict[str, tuple[str, Status]]:
        """Each weapon trait's effect, by its name without any bracket."""
        return {row["name"]: (row["effect"], _status(row)) for row in self._rows("traits")}

    @cached_property
    def tactics(self) -> dict[str, TacticCard]:
        return {row["id"]: msgspec.convert(row, TacticCard) for row in self._rows("tactics")}
