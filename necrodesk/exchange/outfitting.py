"""The gear that a file names, as priced items that are fitted to their weapons."""

from collections import Counter

from msgspec.structs import replace

from necrodesk.exchange import house_names
from necrodesk.exchange.entries import GangEntry
from necrodesk.exchange.findings import Findings
from necrodesk.exchange.gear_names import Reading
from necrodesk.exchange.lookup import Lookup
from necrodesk.exchange.mounting import with_accessories_fitted
from necrodesk.exchange.prices import price_for
from necrodesk.exchange.yaktribe import XML_ORIGIN
from necrodesk.model.packs import FighterType
from necrodesk.model.roster import Item
from necrodesk.rules.common.roster.gear import fitted
from necrodesk.rules.common.roster.hiring import copy_item
from necrodesk.rules.engine.play import Play
from necrodesk.words import id_from


def _is_listed_already(
    reading: Reading, listings: Counter[tuple[str, str]], items: list[Item]
) -> bool:
    """Some tools give each profile a line, so "(melee)" and "(ranged)" are one weapon."""
    key = reading.keys[0]
    if reading.keys[1:]:
        listings[key, ""] += reading.keys.count(key)
        return False
    listings[key, reading.profile] += 1
    by_profile = any(weapon == key and profile for weapon, profile in listings)
    return by_profile and listings[key, reading.profile] <= sum(i.source == key for i in items)


class Outfitter:
    def __init__(self, play: Play, entry: GangEntry, lookup: Lookup, findings: Findings) -> None:
        self.play = play
        self.entry = entry
        self.lookup = lookup
        self.findings = findings

    def item(self, source: str, kind: FighterType | None, issued: list[str]) -> Item:
        price = price_for(self.play, source, kind, self.lookup.gang_type.id)
        if source in issued:
            issued.remove(source)
            price = 0
        elif kind and kind.category == "hired gun" and self.play.pack.roster.keeps_hired_guns:
            price = 0  # It comes with the fee.
        item = copy_item(self.play, source, price or 0)
        if price is None and kind is None:
            self.findings.note(
                "inferred", item.name, "has no price here, and adds nothing to Wealth"
            )
        return item

    def with_its_weapon(self, name: str, reading: Reading, carried: frozenset[str]) -> list[str]:
        """A fighter with "Lasgun (hotshot las pack)" and no other lasgun has the gun as well."""
        goods = self.play.pack.catalogue.goods
        keys = reading.keys
        weapon = goods[keys[0]].weapon or reading.goes_on
        # Exports list ammunition on its own, under just such names.
        is_typed = self.entry.origin != "YakTribe JSON" and self.entry.origin != XML_ORIGIN
        is_exported = bool(self.entry.mark) and name == goods[keys[0]].item.name
        if not weapon or weapon in carried or not is_typed or is_exported:
            return list(keys)
        is_named = id_from(goods[weapon].item.name).replace("-", "") in id_from(name).replace(
            "-", ""
        )
        return [weapon, *keys] if is_named else list(keys)

    def items(
        self,
        weapons: list[str],
        others: list[str],
        kind: FighterType | None = None,
        whose: str = "",
    ) -> list[Item]:
        if self.entry.origin == "spreadsheet":
            weapons, others = self.lookup.rejoined(weapons), self.lookup.rejoined(others)
        issued = [choices[0] for choices in kind.equipment] if kind else []
        bearer = self.lookup.bearer([*weapons, *others], kind)
        items: list[Item] = []
        listings = Counter[tuple[str, str]]()  # by weapon and profile
        meant_for: dict[str, str] = {}  # by an accessory's id, the kind of weapon
        for place, name in enumerate([*weapons, *others]):
            if dose := house_names.elixir_named(self.play, name):
                items.append(dose)
                continue
            if not (reading := self.lookup.goods(name, bearer)):
                own = Item(name, "wargear", self.play.new_id())
                items.append(replace(own, kind="weapon") if place < len(weapons) else own)
                continue
            if _is_listed_already(reading, listings, items):
                continue
            keys = self.with_its_weapon(name, reading, bearer.weapons)
            is_a_weapon = self.play.pack.catalogue.goods[reading.keys[0]].item.kind == "weapon"
            is_under_wargear = self.entry.origin == "spreadsheet" and place >= len(weapons)
            if is_a_weapon and kind and is_under_wargear:
                keys[0] = self.option_called(name) or keys[0]
            first, *extras = (self.item(source, kind, issued) for source in keys)
            items.append(replace(first, name=name) if reading.keeps_name else first)
            meant_for[first.id] = reading.goes_on
            weapon = first
            for extra in extras:
                items.append(self.on_weapon(extra, weapon))
                if extra.kind == "weapon":
                    weapon = extra
        if kind:
            items = with_accessories_fitted(self.play, items, meant_for, whose, self.findings)
        for place, item in enumerate(items):
            if kind or item.kind == "ammo":
                items[place] = fitted(self.play, item, tuple(items))
        return items

    def left_unsaid(self, kind: FighterType, items: list[Item]) -> list[Item]:
        """Files leave out a beast's teeth, and the armour that is built into it or a Brute."""
        if kind.category not in ("pet", "brute"):
            return []
        is_exported = self.entry.origin == "spreadsheet" and bool(self.entry.mark)
        if is_exported and (items or kind.category == "brute"):
            return []
        catalogue = self.play.pack.catalogue
        own_list = catalogue.lists.get(kind.id, {})
        held = {item.source for item in items if item.source in catalogue.goods}
        replaced = {key for each in held if each in own_list for key in own_list[each].replaces}
        groups = {catalogue.goods[each].one_of for each in held} - {""}
        keeps_its_weapons = kind.category == "pet" and all(i.kind != "weapon" for i in items)
        unsaid = []
        for choices in kind.equipment:
            goods = catalogue.goods[choices[0]]
            if (held | replaced).intersection(choices) or goods.one_of in groups:
                continue
            if goods.item.kind != "weapon" or keeps_its_weapons:
                unsaid.append(copy_item(self.play, choices[0], 0))
        return unsaid

    def option_called(self, name: str) -> str | None:
        """A mount's option has the name of the weapon that it brings, and is under Wargear."""
        for key, goods in self.play.pack.catalogue.goods.items():
            if goods.item.kind != "weapon" and goods.item.name == name:
                return key
        return None

    def on_weapon(self, extra: Item, weapon: Item) -> Item:
        """An accessory stays where the file puts it, and earns a warning if it does not fit."""
        rules = self.play.pack.roster
        is_accessory = extra.category in rules.accessory_categories and weapon.kind == "weapon"
        if is_accessory or extra.source in rules.weapon_upgrades:
            return replace(extra, fitted_to=weapon.id)
        return fitted(self.play, extra, (weapon,))

    def stash(self) -> list[Item]:
        """A stated price stands. Of one for a weapon and its extras, the weapon has the rest."""
        names = self.entry.stash or []
        prices = self.entry.stash_prices
        stash = self.items([], [name for name in names if name not in prices])
        for name in names:
            if name in prices and (items := self.items([], [name])):
                value = prices[name] - sum(each.value for each in items[1:])
                stash += [replace(items[0], value=value, paid=value), *items[1:]]
        return stash
