"""What a written item stands for: one entry, or a weapon together with its extras."""

import re
from collections import defaultdict

from msgspec import Struct

from necrodesk.exchange.matching import Names, split_suffix, words_of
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
_PRICE = re.compile(r"\s*(?:[(\[]|[-–:] )\s*\+?\d+\s*(?:cr?|creds?|credits?|¢|pts)?\s*[)\]]?$")
# People call any kind of ammunition by any of these, or by none.
_AMMO_WORDS = frozenset(("ammo", "ammunition", "round", "shell", "grenade", "bullet", "missile"))


class Reading(Struct, frozen=True):
    keys: tuple[str, ...]  # goods; the first is the thing itself
    sure: bool = True
    keeps_name: bool = False  # some of what was written matched nothing


class GearNames:
    def __init__(self, play: Play, aliases: Aliases) -> None:
        self._aliases = aliases
        self._goods = goods = play.pack.catalogue.goods
        self._roster = play.pack.roster
        named = [(each.item.name, key) for key, each in goods.items()]
        named += aliases.goods.items()
        self._names = Names(aliases, named)
        # "Maul" for "Maul (club)", and "Bionic eye" for its mundane kind.
        bare = (
            (split_suffix(name)[0], key)
            for name, key in named
            if not name.startswith("Combi") and goods[key].item.kind != "upgrade"
        )
        self._bare = Names(aliases, bare)
        self._ammo: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for key, each in goods.items():
            if each.weapon:
                self._ammo[self._gist(each.item.name.rpartition(": ")[2])].append(key)

    def _gist(self, name: str) -> tuple[str, ...]:
        return tuple(word for word in words_of(name, self._aliases) if word not in _AMMO_WORDS)

    def exact(self, name: str) -> str | None:
        return self._names.exact(name)

    def _one(self, name: str) -> Reading | None:
        key = self._names.exact(name) or self._bare.exact(name)
        if key:
            return Reading((key,), sure=bool(self._names.exact(name)))
        key = self._names.misspelt(name)
        return Reading((key,), sure=False) if key else None

    def _ammo_for(self, name: str, weapons: frozenset[str]) -> str | None:
        gist = self._gist(name)
        fitting = [
            (len(known), key)
            for known, keys in self._ammo.items()
            if gist and (set(gist) <= set(known) or "".join(gist) == "".join(known))
            for key in keys
            if self._goods[key].weapon in weapons
        ]
        return min(fitting)[1] if fitting else None

    def _comes_with(self, weapon: str, name: str) -> bool:
        item = self._goods[weapon].item
        included = self._gist(" ".join(each.name for each in item.profiles))
        return set(self._gist(name)) <= set(included)

    def _joined(self, name: str, cut: re.Match[str]) -> Reading | None:
        first = name[: cut.start()]
        head = self._one(first) or self._accessory_first(first)
        if not head:
            return None
        keys = list(head.keys)
        unknown = False
        for extra in filter(str.strip, _BETWEEN.split(name[cut.end() :])):
            if not self._comes_with(keys[0], extra):
                key = self._ammo_for(extra, frozenset(keys)) or self._names.exact(extra)
                if key:
                    keys.append(key)
                else:
                    unknown = True
        return Reading(tuple(keys), head.sure and not unknown, unknown)

    def _with_extras(self, name: str) -> Reading | None:
        """Such as "Shotgun (solid & scatter)" or "Lasgun w/ hotshot las pack"."""
        for cut in reversed(list(_EXTRAS.finditer(name))[:4]):
            if found := self._joined(name, cut):
                return found
        return None

    def _loosely_joined(self, name: str) -> Reading | None:
        """Such as "Lasgun - mono-sight" or "Axe & flail". Every part must be known."""
        for cut in list(_LOOSELY_JOINED.finditer(name))[:6]:
            found = self._joined(name, cut)
            if found and found.sure:
                return found
        return None

    def _ammo_after_its_weapon(self, name: str, carried: frozenset[str]) -> Reading | None:
        """Such as "Grenade Launcher-Smoke"."""
        for cut in list(re.finditer(r"[-–:,\s]+", name))[:6]:
            weapon = self._names.exact(name[: cut.start()])
            if weapon:
                rest = name[cut.end() :]
                key = self._ammo_for(rest, frozenset((weapon,)))
                if key:
                    return Reading((key,))
                if weapon not in carried and self._comes_with(weapon, rest):
                    return Reading((weapon,), sure=False)
        return None

    def _accessory_first(self, name: str) -> Reading | None:
        """Such as "Master-crafted lasgun"."""
        for cut in list(re.finditer(r"\s+", name))[:4]:
            first, rest = (self._names.exact(n) for n in (name[: cut.start()], name[cut.end() :]))
            if first and rest and self._goods[rest].item.kind == "weapon":
                category = self._goods[first].item.category
                rules = self._roster
                if category in rules.accessory_categories or first in rules.weapon_upgrades:
                    return Reading((rest, first))
        return None

    def read(self, name: str, carried: frozenset[str]) -> Reading | None:
        """`carried` is the bearer's other goods, which tell whose ammunition this is."""
        key = self._names.exact(name) or self._names.exact(name := _PRICE.sub("", name))
        if key:
            goods = self._goods[key]
            is_joined = _PLAINLY_JOINED.search(name) and not _PLAINLY_JOINED.search(goods.item.name)
            if goods.weapon and is_joined:
                return self._loosely_joined(name) or Reading((key,))
            return Reading((key,))
        gist = self._gist(name)
        says_ammo = len(gist) < len(words_of(name, self._aliases))
        key = self._ammo_for(name, carried)
        if key:
            return Reading((key,), sure=says_ammo)
        found = self._with_extras(name)
        if found and not found.sure:
            found = self._loosely_joined(name) or found
        found = (
            found
            or self._ammo_after_its_weapon(name, carried)
            or self._accessory_first(name)
            or self._one(name)
            or self._loosely_joined(name)
        )
        if not found and says_ammo and gist in self._ammo:
            return Reading((self._ammo[gist][0],), sure=False)
        return found
