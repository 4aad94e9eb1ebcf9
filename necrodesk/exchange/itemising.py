"""Gear from a file that prices each thing, and says what belongs to which weapon."""

from msgspec.structs import replace

from necrodesk.exchange import house_names
from necrodesk.exchange.entries import GearEntry
from necrodesk.exchange.goods_names import Bearer
from necrodesk.exchange.matching import words_of
from necrodesk.exchange.outfitting import Outfitter
from necrodesk.exchange.written_profiles import weapon_profile
from necrodesk.model.packs import FighterType
from necrodesk.model.roster import Item
from necrodesk.rules.common.roster.gear import fitted

_FILLERS = frozenset(("ammo", "ammunition", "round", "shell", "primary", "secondary", "profile"))


class _Itemiser:
    def __init__(self, outfitter: Outfitter, kind: FighterType | None) -> None:
        self.outfitter = outfitter
        self.play = outfitter.play
        self.kind = kind
        self.issued = [choices[0] for choices in kind.equipment] if kind else []
        self.items: list[Item] = []
        self.weapon: Item | None = None  # the latest, to which parts belong
        self.unmet_profiles: list[set[str]] = []  # of that weapon, as their words

    def words(self, name: str) -> set[str]:
        return set(words_of(name, self.play.pack.aliases)) - _FILLERS

    def is_a_profile(self, entry: GearEntry) -> bool:
        """Cards give a row to each profile that comes with a weapon, as if it were a thing."""
        if self.weapon is None or entry.is_part is False or entry.price:
            return False
        words = self.words(entry.name)
        own_words = words - self.words(self.weapon.name)
        for profile in self.unmet_profiles:
            if profile and (words == profile or (own_words and own_words <= profile)):
                self.unmet_profiles.remove(profile)
                return True
        return False

    def unknown(self, entry: GearEntry) -> Item:
        item = Item(entry.name, "wargear", self.play.new_id())
        if entry.profile:
            return replace(item, kind="weapon", profiles=(weapon_profile(entry.profile),), slots=1)
        return item

    def things(self, entry: GearEntry, bearer: Bearer) -> list[Item]:
        if dose := house_names.elixir_named(self.play, entry.name):
            return [dose]
        if self.weapon and entry.is_part is not False:
            bearer = replace(bearer, weapons=frozenset((self.weapon.source,)) - {""})
        reading = self.outfitter.lookup.goods(entry.name, bearer)
        if reading is None:
            return [self.unknown(entry)]
        keys = reading.keys
        if entry.is_part and self.weapon and keys[0] == self.weapon.source:
            keys = keys[1:]  # The part's name repeats the weapon's.
        items = [self.outfitter.item(key, self.kind, self.issued) for key in keys]
        if items and reading.keeps_name:
            items[0] = replace(items[0], name=entry.name)
        return items

    def add(self, entry: GearEntry, bearer: Bearer) -> None:
        if self.is_a_profile(entry):
            return
        if entry.is_part is False:
            self.weapon = None
        items = self.things(entry, bearer)
        if items and entry.price is not None:
            value = max(0, entry.price - sum(each.value for each in items[1:]))
            items[0] = replace(items[0], value=value, paid=value)
        for item in items:
            if item.kind == "weapon" and not (entry.is_part and not item.source):
                self.weapon = item
                self.unmet_profiles = [self.words(each.name) for each in item.profiles]
            elif self.weapon and entry.is_part and not item.source:
                kind = "ammo" if item.profiles else item.kind
                item = replace(item, kind=kind, slots=0, fitted_to=self.weapon.id)
            elif self.weapon:
                item = self.outfitter.on_weapon(item, self.weapon)
            elif self.kind:
                item = fitted(self.play, item, tuple(self.items))
            self.items.append(item)


def itemised(outfitter: Outfitter, gear: list[GearEntry], kind: FighterType | None) -> list[Item]:
    """Of a fighter of this type or, with none, of the Stash."""
    itemiser = _Itemiser(outfitter, kind)
    armed = outfitter.lookup.bearer([each.name for each in gear if not each.is_part], kind)
    unarmed = replace(armed, weapons=frozenset())
    for entry in gear:
        # Grenades with a row of their own are not ammunition for a launcher.
        itemiser.add(entry, unarmed if entry.profile or kind is None else armed)
    return itemiser.items
