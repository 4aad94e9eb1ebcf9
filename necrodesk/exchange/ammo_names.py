"""Ammunition, and the profiles that come with a weapon, by the names that people write."""

from collections import defaultdict
from collections.abc import Iterable

from necrodesk.exchange.matching import words_of
from necrodesk.model.packs import Aliases, Goods

# People call any kind of ammunition by any of these, or by none.
_AMMO_WORDS = frozenset(
    ("ammo", "ammunition", "round", "shell", "grenade", "bullet", "missile", "arrow", "rocket")
)


class AmmoNames:
    def __init__(self, goods: dict[str, Goods], aliases: Aliases) -> None:
        self._goods = goods
        self._aliases = aliases
        self._by_gist: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for key, each in goods.items():
            if each.weapon:
                self._by_gist[self.gist(each.item.name.rpartition(": ")[2])].append(key)

    def gist(self, name: str) -> tuple[str, ...]:
        return tuple(word for word in words_of(name, self._aliases) if word not in _AMMO_WORDS)

    def says_ammo(self, name: str) -> bool:
        return not _AMMO_WORDS.isdisjoint(words_of(name, self._aliases))

    def for_weapons(self, name: str, weapons: Iterable[str]) -> str | None:
        """What can be bought for one of these weapons."""
        gist = self.gist(name)
        telling = set(gist) - {"shot"} or set(gist)  # Solid ammo is "solid shot" too.
        wanted = set(weapons)
        says_grenades = "grenade" in words_of(name, self._aliases)
        fitting = []
        for known, keys in self._by_gist.items():
            if not gist or not (telling <= set(known) or "".join(gist) == "".join(known)):
                continue
            for key in keys:
                if self._goods[key].weapon not in wanted:
                    continue
                # A shotgun's gas shells are not "gas grenades".
                if not says_grenades or "grenade" in self._goods[key].item.name.casefold():
                    fitting.append((len(known), key))
        return min(fitting)[1] if fitting else None

    def for_any_weapon(self, name: str) -> str | None:
        """Grenades that the catalogue has only for a launcher are not those that are thrown."""
        gist = self.gist(name)
        if not self.says_ammo(name) or "grenade" in words_of(name, self._aliases):
            return None
        for known, keys in self._by_gist.items():
            if gist and "".join(known) == "".join(gist):
                # The plainest weapon that fires it: the stub gun, and not a House's pattern of it.
                return min(keys, key=lambda key: len(self._goods[key].item.name))
        return None

    def comes_with(self, weapon: str, name: str) -> bool:
        included = self.gist(" ".join(each.name for each in self._goods[weapon].item.profiles))
        return set(self.gist(name)) <= {*included, "shot"}

    def profile_called(self, weapon: str, name: str) -> str:
        """The one profile, of a weapon that comes with several, that this names."""
        gist = set(self.gist(name))
        profiles = self._goods[weapon].item.profiles
        named = [each.name for each in profiles if gist and gist <= set(self.gist(each.name))]
        return named[0] if len(named) == 1 and len(profiles) > 1 else ""
