"""The gear that a file names, as priced items that are fitted to their weapons."""

from msgspec.structs import replace

from necrodesk.exchange import house_names
from necrodesk.exchange.entries import GangEntry
from necrodesk.exchange.findings import Findings
from necrodesk.exchange.lookup import Lookup
from necrodesk.exchange.prices import price_for
from necrodesk.exchange.yaktribe import XML_ORIGIN
from necrodesk.model.packs import FighterType
from necrodesk.model.roster import Item
from necrodesk.rules.common.roster.gear import fitted
from necrodesk.rules.common.roster.hiring import copy_item
from necrodesk.rules.engine.play import Play
from necrodesk.words import id_from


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

    def with_its_weapon(
        self, name: str, keys: tuple[str, ...], carried: frozenset[str]
    ) -> list[str]:
        """A fighter with "Lasgun (hotshot las pack)" and no other lasgun has the gun as well."""
        goods = self.play.pack.catalogue.goods
        weapon = goods[keys[0]].weapon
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
        self, weapons: list[str], others: list[str], kind: FighterType | None = None
    ) -> list[Item]:
        if self.entry.origin == "spreadsheet":
            weapons, others = self.lookup.rejoined(weapons), self.lookup.rejoined(others)
        issued = [choices[0] for choices in kind.equipment] if kind else []
        carried, items = self.lookup.carried([*weapons, *others]), []
        for place, name in enumerate([*weapons, *others]):
            if dose := house_names.elixir_named(self.play, name):
                items.append(dose)
                continue
            if not (reading := self.lookup.goods(name, carried)):
                own = Item(name, "wargear", self.play.new_id())
                items.append(replace(own, kind="weapon") if place < len(weapons) else own)
                continue
            keys = self.with_its_weapon(name, reading.keys, carried)
            is_a_weapon = self.play.pack.catalogue.goods[reading.keys[0]].item.kind == "weapon"
            is_under_wargear = self.entry.origin == "spreadsheet" and place >= len(weapons)
            if is_a_weapon and kind and is_under_wargear:
                keys[0] = self.option_called(name) or keys[0]
            first, *extras = (self.item(source, kind, issued) for source in keys)
            items.append(replace(first, name=name) if reading.keeps_name else first)
            weapon = first
            for extra in extras:
                items.append(self.on_weapon(extra, weapon))
                if extra.kind == "weapon":
                    weapon = extra
        for place, item in enumerate(items):
            if kind and item.source in self.play.pack.roster.weapon_upgrades:
                item = replace(item, fitted_to=item.fitted_to or "whichever takes it")
            if kind or item.kind == "ammo":
                items[place] = fitted(self.play, item, tuple(items))
        return items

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
