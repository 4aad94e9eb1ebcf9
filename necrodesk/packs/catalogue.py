"""Gang types, fighter types, equipment, skills and tactics, from an edition's CSV files."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from importlib.resources.abc import Traversable

import msgspec
from msgspec.structs import replace

from necrodesk.model.base import Category, SourceTrust
from necrodesk.model.house_rules import HouseRules
from necrodesk.model.packs import (
    FighterType,
    GangType,
    Goods,
    Listing,
    SkillSet,
    SpecialRule,
    Subtype,
    TacticCard,
    Trait,
)
from necrodesk.model.powers import HELD, Article, Power, PowerList
from necrodesk.model.roster import Fighter, HeldRule, Item, Skill, WeaponProfile
from necrodesk.model.roster_rules import Brings
from necrodesk.packs.catalogue_rows import (
    category_from,
    fighter_type_from,
    goods_from,
    profile_from,
)
from necrodesk.packs.cells import (
    Cells,
    granted,
    parts_of,
    status_of,
)
from necrodesk.packs.lists import Lists, drawn_from, lists_by, option_goods, options_in
from necrodesk.packs.powers import by_id
from necrodesk.packs.reading import read_csv
from necrodesk.packs.vehicles import vehicle_item
from necrodesk.words import id_from, name_and_figure, unbracketed


def rules_for_catalogue(house: HouseRules) -> HouseRules:
    """All of them that a catalogue reads. With none, the shipped one serves."""
    return HouseRules(
        gang_types=house.gang_types,
        fighter_types=house.fighter_types,
        goods=house.goods,
        lists=house.lists,
        skills=house.skills,
        special_rules=house.special_rules,
        traits=house.traits,
        tactics=house.tactics,
        powers=house.powers,
        articles=house.articles,
        subtypes=house.subtypes,
        touched=tuple(each for each in house.touched if each.startswith("traits/")),
    )


class Catalogue:
    def __init__(
        self,
        folder: Traversable,
        characteristics: Sequence[str],
        house: HouseRules,
        book: "Catalogue | None" = None,
    ) -> None:
        """`book` is the same with no house rules. It saves reading the largest files again."""
        self._book = book
        self._folder = folder
        self._characteristics = characteristics
        self._house = house

    def _rows(self, name: str) -> list[Cells]:
        file = f"{name}.csv"
        folders = self._folder, self._folder / "allies", self._folder / "vehicles"
        return [row for folder in folders for row in read_csv(folder / file)]

    @cached_property
    def gang_types(self) -> dict[str, GangType]:
        return {
            row["id"]: GangType(
                row["id"],
                row["name"],
                parts_of(row["traits"]),
                row.get("always_outlaw") == "yes",
                parts_of(row.get("special_rules", "")),
                status_of(row) if "status" in row else "confirmed",
            )
            for row in self._rows("gangs")
        } | self._house.gang_types

    @cached_property
    def subtypes(self) -> dict[str, Subtype]:
        return {
            row["id"]: Subtype(
                row["id"],
                row["name"],
                row["effect"],
                status_of(row),
                msgspec.convert(row["category"] or None, Category | None),
                parts_of(row["skills"]),
                parts_of(row["secondary_skills"]),
            )
            for row in self._rows("subtypes")
        } | self._house.subtypes

    def category_of(self, subtypes: Collection[str]) -> Category:
        """What a Fighter with these subtypes is to the rules that all editions share."""
        return category_from(subtypes, self.subtypes)

    def in_rank(self, subtypes: Iterable[str], category: Category) -> tuple[str, ...]:
        """These subtypes, with that of this category in place of any other category's."""
        rank = [each.id for each in self.subtypes.values() if each.category == category]
        ranks = {each.id for each in self.subtypes.values() if each.category}
        return (*rank, *(each for each in dict.fromkeys(subtypes) if each not in ranks))

    def known_subtypes(self, subtypes: Iterable[str]) -> list[Subtype]:
        return [self.subtypes[each] for each in subtypes if each in self.subtypes]

    def skills_from(self, subtypes: Iterable[str]) -> list[str]:
        """The ids of the skills that come with these subtypes."""
        return [skill for each in self.known_subtypes(subtypes) for skill in each.skills]

    @cached_property
    def fighter_types(self) -> dict[str, FighterType]:
        if self._book and not self._house.subtypes:
            return self._book.fighter_types | self._house.fighter_types
        shipped = {
            row["id"]: fighter_type_from(row, self._characteristics, self.subtypes)
            for row in self._rows("fighters")
        }
        return shipped | self._house.fighter_types

    @cached_property
    def goods(self) -> dict[str, Goods]:
        """Weapons, their extra ammunition (as `weapon.ammo`), wargear, upgrades and pets."""
        if self._book and not (self._house.fighter_types or self._house.subtypes):
            found = dict(self._book.goods)
        else:
            found = self._read_goods()  # Pets are fighter types too.
        found |= self._house.goods
        if self._house.traits or self._house.goods:
            for key, goods in found.items():
                found[key] = replace(goods, item=self.with_trait_names(goods.item))
        return found

    def _read_goods(self) -> dict[str, Goods]:
        found: dict[str, Goods] = {}
        included: dict[str, list[WeaponProfile]] = defaultdict(list)
        extra: list[Cells] = []
        trait_ids = {row["name"]: row["id"] for row in self._rows("traits")}
        for row in self._rows("weapon-profiles"):
            if row["included"] == "yes":
                included[row["weapon"]].append(profile_from(row, trait_ids))
            else:
                extra.append(row)
        for row in self._rows("weapons"):
            profiles = tuple(included[row["id"]])
            item = Item(row["name"], "weapon", category=row["category"], profiles=profiles)
            found[row["id"]] = goods_from(row, item)
        for row in extra:
            name = f"{found[row['weapon']].item.name}: {row['name']}"
            item = Item(name, "ammo", category="ammo", profiles=(profile_from(row, trait_ids),))
            found[row["id"]] = goods_from(row, item, row["weapon"])
        for row in self._rows("wargear"):
            found[row["id"]] = goods_from(
                row, Item(row["name"], "wargear", category=row["category"])
            )
        for row in self._rows("upgrades"):
            found[row["id"]] = goods_from(
                row, Item(row["name"], "upgrade", category=row["category"])
            )
        for row in self._rows("vehicles"):
            found[row["id"]] = goods_from(row, vehicle_item(row))
        for row in self._options_for_goods:
            option = option_goods(row, found[row["item"]].item)
            found[option.item.source] = option
        for pet in self.fighter_types.values():
            if pet.category == "pet":
                item = Item(pet.name, "pet", source=pet.id, category="pet")
                found[pet.id] = Goods(item, pet.status, pet.cost, "E", on_lists=pet.on_lists)
        for row in self._rows("trading-post-pets"):
            owners = parts_of(row["open_to"])
            pet_goods = found[row["id"]]
            found[row["id"]] = replace(pet_goods, availability=row["availability"], open_to=owners)
        return found

    @property
    def _options_for_goods(self) -> list[Cells]:
        return [row for row in self._rows("options") if row["owner"] not in self.fighter_types]

    @cached_property
    def brings(self) -> dict[str, Brings]:
        """The weapons and skills that goods put on a card, by the key of their ability."""
        found: dict[str, Brings] = {}
        if not self.subtypes:
            return found  # Such an edition lists them in roster.toml, so no file need be read.
        for row in (*self._rows("wargear"), *self._rows("upgrades")):
            cell = row.get("grants", "")
            skills = (*self.skills_from(granted(cell, "subtype")), *granted(cell, "skill"))
            brings = Brings(granted(cell, "weapon"), skills=skills, powers=granted(cell, "power"))
            if brings != Brings():
                found[f"gear:{row['id']}"] = brings
        for power in self.powers.values():
            if power.weapon:
                found[power.key] = Brings((power.weapon,))
        for row in self._options_for_goods:
            gun = Brings((row["item"],), in_place_of=parts_of(row["replaces"]))
            found[f"gear:{row['owner']}.{row['item']}"] = gun
        return found

    @cached_property
    def shared_lists(self) -> Lists:
        """Those that are written for a whole gang, and not for one fighter type, by their ids."""
        if not any(kind.equipment_lists for kind in self.fighter_types.values()):
            return {}
        return lists_by("list", self._rows("equipment-lists"))

    @cached_property
    def _written_for_types(self) -> Lists:
        return lists_by("fighter", self._rows("equipment-lists"))

    @cached_property
    def lists(self) -> dict[str, dict[str, Listing]]:
        """Each fighter type's own list, by goods id. An add-on to a weapon is `weapon.option`."""
        found = dict((self._book or self)._written_for_types)
        if self.shared_lists:
            options = options_in(self._rows("options"))
            for kind in self.fighter_types.values():
                own = drawn_from(self.shared_lists, kind, self.goods) | options.get(kind.id, {})
                if own:
                    found[kind.id] = own
        of_vehicles = self.vehicle_lists if self._house.lists else {}
        lists = found | {k: each for k, each in self._house.lists.items() if k not in of_vehicles}
        if self._house.goods or self._house.fighter_types:
            return {key: self._following_prices(key, each) for key, each in lists.items()}
        return lists

    @cached_property
    def vehicle_lists(self) -> Lists:
        """By the id of a vehicle, or `GANG-vehicles` for what a gang type adds to every one."""
        found = lists_by("list", self._rows("vehicle-lists"))
        found |= {row["id"]: found[row["list"]] for row in self._rows("vehicles")}
        own = [key for key, goods in self._house.goods.items() if goods.item.vehicle]
        return {key: self._house.lists.get(key, found.get(key, {})) for key in (*found, *own)}

    def list_of(self, owner_id: str) -> dict[str, Listing]:
        """Of a fighter type or a vehicle."""
        return self.lists.get(owner_id) or self.vehicle_lists.get(owner_id, {})

    def goods_priced_by(self, key: str, listing: Listing) -> str:
        """The id of the goods whose whole price a line of a list gives. A swap gives none."""
        if listing.replaces:
            return ""
        return key if key in self.goods else key.rpartition(".")[2]

    def _following_prices(self, type_id: str, listings: dict[str, Listing]) -> dict[str, Listing]:
        found = dict(listings)
        for key, listing in listings.items():
            goods = self.goods.get(self.goods_priced_by(key, listing))
            if goods and goods.price is not None and goods.on_lists.get(type_id):
                found[key] = replace(listing, price=goods.price)
        return found

    @cached_property
    def usual_prices(self) -> dict[str, int]:
        """The commonest price of each thing on the gang lists. A swap's is only a difference."""
        prices: dict[str, list[int]] = defaultdict(list)
        for listings in (*self.lists.values(), *self.shared_lists.values()):
            for key, listing in listings.items():
                if not listing.replaces:
                    prices[key].append(listing.price)
        return {key: Counter(found).most_common(1)[0][0] for key, found in prices.items()}

    def _skill(self, row: Cells) -> Skill:
        return self._house.skills.get(row["id"]) or Skill(row["name"], row["id"], row["effect"])

    @cached_property
    def skill_sets(self) -> dict[str, SkillSet]:
        sets: dict[str, list[Cells]] = defaultdict(list)
        for row in sorted(self._rows("skills"), key=lambda row: row["roll"]):
            sets[row["set"]].append(row)
        return {
            set_id: SkillSet(
                set_id,
                rows[0]["set_name"],
                status_of(rows[0]),
                tuple(self._skill(row) for row in rows),
            )
            for set_id, rows in sets.items()
        }

    @cached_property
    def skills(self) -> dict[str, Skill]:
        """With the group's own, which are in no set."""
        in_sets = (skill for each in self.skill_sets.values() for skill in each.skills)
        return {skill.source: skill for skill in in_sets} | self._house.skills

    @cached_property
    def learnable_sets(self) -> dict[str, SkillSet]:
        """The skill sets, and the lists of powers that are learnt in the same way."""
        sets = dict(self.skill_sets)
        for each in self.power_lists.values():
            if each.skill_set_of:
                held = tuple(self.powers[key].held for key in each.powers)
                sets[each.id] = SkillSet(each.id, each.name, each.status, held)
        return sets

    @cached_property
    def own_skills(self) -> SkillSet:
        """Those that house rules have added. They are only ever given by hand."""
        listed = {row["id"] for row in self._rows("skills")}
        own = tuple(skill for key, skill in self._house.skills.items() if key not in listed)
        return SkillSet("house-rules", "House rules", "house rule", own)

    @cached_property
    def skills_open_to(self) -> dict[str, tuple[str, ...]]:
        """By the id of a skill: "fighter", "vehicle" or subtypes, any of which may take it."""
        rows = (row for row in self._rows("skills") if row.get("open_to"))
        found = {row["id"]: tuple(row["open_to"].lower().split(";")) for row in rows}
        for each in self.power_lists.values():
            if each.skill_set_of:
                found |= {HELD + key: (each.skill_set_of,) for key in each.powers}
        return found

    @cached_property
    def skill_statuses(self) -> dict[str, SourceTrust]:
        statuses = {row["id"]: status_of(row) for row in self._rows("skills")}
        for key in self._house.skills:
            statuses[key] = "house rule"
        return statuses

    @cached_property
    def traits(self) -> dict[str, Trait]:
        return {
            row["id"]: Trait(row["id"], row["name"], row["effect"], status_of(row))
            for row in self._rows("traits")
        } | self._house.traits

    @cached_property
    def _changed_traits(self) -> dict[str, Trait]:
        changed = [key for key in self.traits if f"traits/{key}" in self._house.touched]
        return {key: self.traits[key] for key in (*changed, *self._house.traits)}

    def with_trait_names(self, item: Item) -> Item:
        """Each trait that a house rule has ever changed gets its present name, and its id.

        Its id may so far have been made from a name that was typed, which only the group uses.
        """
        known = self._changed_traits
        by_name = {id_from(trait.name): trait for trait in known.values()}
        profiles = []
        for profile in item.profiles:
            written, ids = list(profile.traits), list(profile.trait_ids)
            for place, (words, key) in enumerate(zip(written, ids, strict=False)):
                trait = known.get(key) if key in self.traits else by_name.get(key)
                if trait:
                    written[place] = words.replace(unbracketed(words), trait.name, 1)
                    ids[place] = trait.id
            profiles.append(replace(profile, traits=tuple(written), trait_ids=tuple(ids)))
        return replace(item, profiles=tuple(profiles))

    @cached_property
    def special_rules(self) -> dict[str, SpecialRule]:
        """One with no known effect has no row."""
        return {
            row["id"]: SpecialRule(row["id"], row["name"], row["effect"], status_of(row))
            for row in self._rows("special-rules")
        } | self._house.special_rules

    def special_rule(self, rule_id: str) -> SpecialRule | None:
        """A rule that is also a skill does what the skill does."""
        if rule_id in self.special_rules or rule_id not in self.skills:
            return self.special_rules.get(rule_id)
        skill = self.skills[rule_id]
        return SpecialRule(rule_id, skill.name, skill.text, self.skill_statuses[rule_id])

    def held_rule(self, written: str) -> HeldRule:
        """A fighter's copy of a rule that is written as in `FighterType.rules`.

        One that the catalogue lacks is kept under the words that were written.
        """
        words, figure = name_and_figure(written)
        known = self.special_rule(words) or self.special_rule(id_from(words))
        if known is None:
            # Somebody who types a rule knows it by the name that a house rule gave it.
            typed = (r for r in self._house.special_rules.values() if r.name == words)
            known = next(typed, None)
        return HeldRule(known.name, known.id, figure) if known else HeldRule(written)

    def rules_of(self, kind: FighterType) -> tuple[HeldRule, ...]:
        return tuple(self.held_rule(written) for written in kind.rules)

    def all_rules(self, fighter: Fighter) -> list[HeldRule]:
        """The fighter's own special rules, then those that gear grants."""
        own = {rule.source for rule in fighter.rules}
        granted = [self.held_rule(each) for each in fighter.rule_ids if each not in own]
        return [*fighter.rules, *granted]

    @cached_property
    def tactics(self) -> dict[str, TacticCard]:
        cards = {}
        for row in self._rows("tactics"):
            fields = row | {"timing": row["timing"].split(";"), "core": row["core"] == "yes"}
            cards[row["id"]] = msgspec.convert(fields, TacticCard)
        for key, own in self._house.tactics.items():
            # A house rule that gives only new words is still played when the book's card is.
            if key in cards and not own.timing:
                own = replace(cards[key], name=own.name, status=own.status, text=own.text)
            cards[key] = own
        return cards

    @cached_property
    def powers(self) -> dict[str, Power]:
        return by_id(Power, self._rows("powers")) | self._house.powers

    @cached_property
    def power_lists(self) -> dict[str, PowerList]:
        return by_id(PowerList, self._rows("power-lists"))

    @cached_property
    def articles(self) -> dict[str, Article]:
        return by_id(Article, self._rows("articles")) | self._house.articles
