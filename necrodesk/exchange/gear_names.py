"""What a written item stands for: one entry, or a weapon together with its extras."""

import re

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.exchange.ammo_names import AmmoNames
from necrodesk.exchange.goods_names import Bearer, GoodsNames
from necrodesk.exchange.matching import Match, Names, split_suffix, words_of
from necrodesk.model.packs import Aliases
from necrodesk.rules.engine.play import Play

_EXTRAS = re.compile(r"\s*(?:[(\[+]|\bw/|\bwith\b|\bw\b)\s*", re.IGNORECASE)
_JOINS = (
    r"\b(?:(?:loaded|fitted|equipped) )?with\b|\bc/w\b|\bw\b|\bplus\b|\band\b|\bincl(?:uding|\.)?"
    r"|\binc\b\.?|[&+]"
)
# "Lasgun with hotshot las pack" has the very words of the pack's name, but is the gun too.
_PLAINLY_JOINED = re.compile(_JOINS, re.IGNORECASE)
_LOOSELY_JOINED = re.compile(rf"\s*(?:{_JOINS}|[/:–—,-])\s*", re.IGNORECASE)
_BETWEEN = re.compile(rf"{_JOINS}|[,/()\[\]]", re.IGNORECASE)
_PRICE = re.compile(
    r"\s*(?:(?:[(\[]|[-–:] )\s*\+?¢?\d+\s*(?:cr?|creds?|credits?|¢|pts)?\s*[)\]]?"
    r"|\s\+?\d+\s*(?:cr?|creds?|credits?|¢|pts))$",
    re.IGNORECASE,
)
_COUNTS = {"one": 1, "two": 2, "paired": 2, "twin": 2, "dual": 2, "three": 3, "four": 4}
_SAYS_LITTLE_OF_A_WEAPON = frozenset(("gun", "pistol", "rifle", "grenade", "heavy", "combi"))
_MOST_WORDS = 12


class Reading(Struct, frozen=True):
    keys: tuple[str, ...]  # goods; the first is the thing itself
    sure: bool = True
    keeps_name: bool = False  # some of what was written matched nothing
    profile: str = ""  # it names just this profile of the weapon, whose others may be listed too
    goes_on: str = ""  # the weapon that an accessory's name says it is for


def _as_reading(match: Match | None) -> Reading | None:
    return Reading((match.key,), match.sure) if match else None


class GearNames:
    def __init__(self, play: Play, aliases: Aliases) -> None:
        self._aliases = aliases
        self._catalogue = catalogue = play.pack.catalogue
        self._goods = catalogue.goods
        self._roster = play.pack.roster
        self._single = GoodsNames(catalogue, aliases)
        self._ammo = AmmoNames(catalogue.goods, aliases)
        self._asides = Names(aliases, ((each, each) for each in aliases.asides))
        self._ornaments = Names(aliases, ((each, each) for each in aliases.ornaments))

    def exact(self, name: str) -> str | None:
        return self._single.names.exact(name)

    def _is_weapon(self, key: str) -> bool:
        return self._goods[key].item.kind == "weapon"

    def is_accessory(self, key: str) -> bool:
        category = self._goods[key].item.category
        return category in self._roster.accessory_categories or key in self._roster.weapon_upgrades

    # A weapon, and what is joined to it

    def _extra(self, name: str, weapons: list[str], bearer: Bearer) -> Match | None:
        key = self._ammo.for_weapons(name, weapons)
        if key:
            return Match(key)
        match = self._single.strictly(name, bearer)
        if match:
            return match
        words = set(words_of(name, self._aliases))
        accessories = [
            key
            for key, known in self._single.words.items()
            if words <= set(known) and known[0] in words and self.is_accessory(key)
        ]
        if len(accessories) == 1:
            return Match(accessories[0])
        match = self._single.shortened(name, bearer)
        if match and len(words) == 1 and self._is_weapon(match.key):
            return None  # One word in brackets is more likely a nickname than a second weapon.
        return match

    def _joined(self, name: str, cut: re.Match[str], bearer: Bearer) -> Reading | None:
        first = name[: cut.start()]
        head = _as_reading(self._single.find(first, bearer)) or self._adorned(first, bearer)
        if not head:
            return None
        keys = list(head.keys)
        sure = head.sure
        unknown = False
        for extra in filter(str.strip, _BETWEEN.split(name[cut.end() :])):
            if self._ammo.comes_with(keys[0], extra) or _PRICE.fullmatch(f"({extra})"):
                continue
            match = self._extra(extra, keys, bearer)
            if match:
                keys.append(match.key)
                sure = sure and match.sure
            else:
                unknown = True
        if unknown and not self.exact(first) and not self._is_weapon(keys[0]):
            return None  # "Bionic eye (improved)" is not the mundane one.
        profile = "" if keys[1:] else self._ammo.profile_called(keys[0], name[cut.end() :])
        return Reading(tuple(keys), sure and not unknown, unknown or head.keeps_name, profile)

    def _with_extras(self, name: str, bearer: Bearer) -> Reading | None:
        """Such as "Shotgun (solid & scatter)" or "Lasgun w/ hotshot las pack"."""
        for cut in reversed(list(_EXTRAS.finditer(name))[:4]):
            if found := self._joined(name, cut, bearer):
                return found
        return None

    def _loosely_joined(self, name: str, bearer: Bearer) -> Reading | None:
        """Such as "Lasgun - mono-sight" or "Axe & flail". Every part must be known.

        A part may be a guess only where a word such as "and" says that there are two things.
        """
        for cut in list(_LOOSELY_JOINED.finditer(name))[:6]:
            found = self._joined(name, cut, bearer)
            if found and not found.keeps_name and (found.sure or _PLAINLY_JOINED.search(cut[0])):
                return found
        return None

    def _adorned(self, name: str, bearer: Bearer) -> Reading | None:
        """Such as "Master-crafted lasgun" or "Lasgun MC"."""
        for cut in list(re.finditer(r"\s+", name))[:5]:
            before, after = name[: cut.start()], name[cut.end() :]
            for adornment, rest in ((before, after), (after, before)):
                if not rest[:1].isalnum() or adornment.endswith((":", "-", "–")):
                    continue  # "Mono-sight (Lasgun)" is only the sight.
                key = self.exact(adornment)
                is_accessory = key is not None and self.is_accessory(key)
                if not is_accessory and not self._ornaments.exact(adornment):
                    continue
                weapon = self._single.find(rest, bearer)
                if not weapon or not self._is_weapon(weapon.key):
                    continue
                if key and is_accessory:
                    return Reading((weapon.key, key), weapon.sure)
                return Reading((weapon.key,), sure=False, keeps_name=True)
        return None

    # What is for a weapon

    def _weapons_called(self, words: list[str], bearer: Bearer) -> tuple[list[str], str | None]:
        """Those carried whose names have these words, and the weapon of just that name."""
        named = self.exact(" ".join(words))
        if named and not self._is_weapon(named):
            named = None
        if named in bearer.weapons:
            return [named], named
        if _SAYS_LITTLE_OF_A_WEAPON.issuperset(words):
            return [], named
        known = self._single.words
        return sorted(key for key in bearer.weapons if set(words) <= set(known.get(key, ()))), named

    def _for_one_of(self, name: str, weapons: list[str]) -> Reading | None:
        key = self._ammo.for_weapons(name, weapons)
        if key:
            return Reading((key,))
        for weapon in weapons:
            if profile := self._ammo.profile_called(weapon, name):
                return Reading((weapon,), profile=profile)
        return None

    def _for_a_weapon(self, name: str, bearer: Bearer, earliest: int = 0) -> Reading | None:
        """Such as "Grenade Launcher-Smoke", "Gas Shell-Boltgun" or "Mono-sight (Lasgun)".

        The weapon's name starts no sooner than at the word numbered `earliest`.
        """
        words = words_of(name, self._aliases)
        if len(words) > _MOST_WORDS:
            return None
        for length in range(len(words) - 1, 0, -1):
            for start in range(len(words) - length + 1):
                span = words[start : start + length]
                rest = " ".join(words[:start] + words[start + length :])
                carried, named = self._weapons_called(span, bearer)
                found = self._for_one_of(rest, carried)
                if named and not found:
                    found = self._for_the_named(rest, named, is_last=start > 0)
                if found:
                    return found if start >= earliest else None
                if named and length > 1 and self._goods[named].item.slots:
                    return None  # What is not for a combat shotgun is not for a shotgun instead.
        return None

    def _for_the_named(self, name: str, weapon: str, is_last: bool) -> Reading | None:
        found = self._for_one_of(name, [weapon])
        if found and found.profile and is_last and not self._ammo.says_ammo(name):
            return replace(found, sure=False)
        if found:
            return found
        key = self.exact(name)
        if key and is_last and self.is_accessory(key):
            return Reading((key,), goes_on=weapon)
        # "Penetrator rounds-Boltgun" are only for the Enforcers' pattern of it.
        words = set(self._single.words[weapon])
        patterns = [k for k, known in self._single.words.items() if set(known[1:]) == words]
        key = self._ammo.for_weapons(name, patterns) if self._ammo.says_ammo(name) else None
        return Reading((key,), sure=False) if key else None

    # The whole of what was written

    def _exactly(self, name: str, bearer: Bearer) -> Reading | None:
        key = self._single.exact(name, bearer)
        if not key:
            return None
        goods = self._goods[key]
        found = None
        if goods.weapon:
            if _PLAINLY_JOINED.search(name) and not _PLAINLY_JOINED.search(goods.item.name):
                found = self._loosely_joined(name, bearer)
            elif goods.weapon not in bearer.weapons and goods.item.kind == "ammo":
                found = self._for_a_weapon(name, bearer)
                if found and not bearer.weapons & {
                    found.keys[0],
                    self._goods[found.keys[0]].weapon,
                }:
                    found = None
        return found or Reading((key,))

    def _without_its_aside(self, name: str, bearer: Bearer) -> Reading | None:
        """Brackets may say whose it is, as in "Talons (Phyrr Cat)", or which kind."""
        bare, aside = split_suffix(name)
        words = set(words_of(aside, self._aliases))
        if not words:
            return None
        if self._asides.exact(aside):
            return self._as_spelt(bare, bearer)
        key = self.exact(aside)
        if key and self._goods[key].item.kind != "pet":
            return None
        for gang in self._catalogue.gang_types.values():
            if words <= set(words_of(gang.name, self._aliases)):
                return self._as_spelt(bare, replace(bearer, gang_type=gang.id))
        kinds = self._catalogue.fighter_types.values()
        for kind in sorted(kinds, key=lambda kind: kind.id != bearer.fighter_type):
            if kind.category != "hired gun" and words <= set(words_of(kind.name, self._aliases)):
                return self._as_spelt(bare, replace(bearer, fighter_type=kind.id))
        for word in sorted(words):
            key = self.exact(f"{bare} {word}")
            if key and not self._goods[key].weapon and not self.exact(bare):
                return Reading((key,), sure=False)
        return None

    def _several(self, name: str, bearer: Bearer) -> Reading | None:
        """Such as "Two stub guns" or "A pair of axes"."""
        first, *rest = words_of(name, self._aliases) or [""]
        match = self._single.strictly(" ".join(rest), bearer) if first in _COUNTS else None
        if not match:
            return None
        return Reading((match.key,) * _COUNTS[first], match.sure and first != "twin")

    def _sharing_a_word(self, name: str, bearer: Bearer) -> Reading | None:
        """Such as "Frag & krak grenades"."""
        *firsts, last = re.split(r"\s*(?:\band\b|[&+/])\s*", name)
        if not firsts or not last.split()[1:] or any(map(self.exact, firsts)):
            return None
        names = [*(f"{each} {last.split()[-1]}" for each in firsts), last]
        keys = [self._single.exact(each, bearer) or "" for each in names]
        return Reading(tuple(keys)) if all(keys) else None

    def _as_spelt(self, name: str, bearer: Bearer) -> Reading | None:
        found = self._exactly(name, bearer) or self._exactly(name := _PRICE.sub("", name), bearer)
        if found:
            return found
        whole = self._single.combi(name, bearer) or self._single.shortened(name, bearer)
        if whole and whole.sure:
            return _as_reading(whole)
        found = self._for_one_of(name, sorted(bearer.weapons))
        if found and (self._ammo.says_ammo(name) or not (whole or found.profile)):
            return replace(found, sure=self._ammo.says_ammo(name))
        for weapon in sorted(bearer.weapons):
            is_ammo = self._ammo.says_ammo(name) and self._ammo.gist(name)
            if is_ammo and "grenade" not in name.casefold() and self._ammo.comes_with(weapon, name):
                return Reading((weapon,), profile=name)  # Such as "Salvo & shredder ammo".
        found = self._without_its_aside(name, bearer) or self._several(name, bearer)
        found = found or self._sharing_a_word(name, bearer)
        if found:
            return found
        is_joined = bool(_PLAINLY_JOINED.search(name))
        if not is_joined and re.search(r"[(\[:–—]|-", name):
            found = self._for_a_weapon(name, bearer, earliest=1)
            if found and not (found.goes_on and self._adorned(name, bearer)):
                return found
        found = self._with_extras(name, bearer)
        if found and not found.sure:
            found = self._loosely_joined(name, bearer) or _as_reading(whole) or found
        found = found or self._adorned(name, bearer)
        if not found and not is_joined:
            found = self._for_a_weapon(name, bearer)
        found = found or _as_reading(self._single.find(name, bearer))
        found = found or self._loosely_joined(name, bearer)
        if found:
            return found
        key = self._ammo.for_any_weapon(name)
        is_one_word = len(words_of(name, self._aliases)) == 1
        # "Frags" are grenades, but "Plasma" may be a gun.
        if not key and is_one_word and not self.exact(f"{name} gun"):
            key = self.exact(f"{name} grenades")
        return Reading((key,), sure=False) if key else None

    def read(self, name: str, bearer: Bearer) -> Reading | None:
        found = self._as_spelt(name, bearer)
        if found and not found.keeps_name:
            return found
        respelt = self._single.names.respelt(name)
        mended = self._as_spelt(respelt, bearer) if respelt != name else None
        if mended and not (found and mended.keeps_name):
            return replace(mended, sure=False)
        return found

    def weapons_in(self, readings: list[Reading]) -> frozenset[str]:
        """A lone profile may be of a weapon that is listed under a fuller name."""
        readings = [each for each in readings if self._is_weapon(each.keys[0])]
        weapons = {each.keys[0] for each in readings if not each.profile}
        known = self._single.words
        fuller = [set(known[key]) for key in weapons]
        for each in readings:
            if not any(set(known[each.keys[0]]) <= words for words in fuller):
                weapons.add(each.keys[0])
        return frozenset(weapons)
