"""Which one catalogue entry a name means, judging by who carries it."""

import re
from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from necrodesk.exchange.matching import Match, Names, split_suffix, words_of
from necrodesk.model.packs import Aliases
from necrodesk.packs.catalogue import Catalogue

_COMBI = "combi"
_SAYS_LITTLE_OF_A_COMBI = frozenset((_COMBI, "weapon", "pistol", "gun", "rifle", "hand"))
_MOST_NAMES_WITH_A_RARE_WORD = 2


class Bearer(Struct, frozen=True):
    """Whose gear is being read. The Stash has only a gang type."""

    gang_type: str = ""
    fighter_type: str = ""
    weapons: frozenset[str] = frozenset()  # that it carries, which tell whose ammunition this is


def _halves(words: Iterable[str]) -> set[str]:
    """People call the halves of a combi-weapon by their stems, as in "bolt/plasma"."""
    telling = (word for word in words if word not in _SAYS_LITTLE_OF_A_COMBI)
    return {re.sub(r"(?<=...)(gun|pistol|er|e)$", "", word) for word in telling}


class GoodsNames:
    def __init__(self, catalogue: Catalogue, aliases: Aliases) -> None:
        self._catalogue = catalogue
        self._aliases = aliases
        goods = catalogue.goods
        named = [(each.item.name, key) for key, each in goods.items()]
        self.names = Names(aliases, [*named, *aliases.goods.items()])
        # Ammunition is left out here, since it is known by its weapon.
        self.words = {k: words_of(name, aliases) for name, k in named if not goods[k].weapon}
        self._uses = Counter(word for words in self.words.values() for word in set(words))
        self._combis = {key: words for key, words in self.words.items() if _COMBI in words}
        self._houses = {"house"}
        for each in catalogue.gang_types.values():
            self._houses.update(words_of(each.name, aliases))
        self._lists: dict[tuple[str, str], tuple[set[str], set[str]]] = {}
        # "Maul" for "Maul (club)", and "Bionic eye" for its mundane kind.
        self._bare = {
            key: words_of(split_suffix(goods[key].item.name)[0], aliases)
            for key in self.words
            if key not in self._combis and goods[key].item.kind != "upgrade"
        }
        self._bare_names = Names(aliases, ((" ".join(w), key) for key, w in self._bare.items()))

    def _open_to(self, type_id: str) -> set[str]:
        kind = self._catalogue.fighter_types.get(type_id)
        issued = {key for among in kind.equipment for key in among} if kind else set()
        return (issued | set(self._catalogue.lists.get(type_id, {}))) & self.words.keys()

    def _lists_of(self, bearer: Bearer) -> tuple[set[str], set[str]]:
        """What is on the fighter's own list, and what is on any of the gang's."""
        whose = (bearer.gang_type, bearer.fighter_type)
        if whose not in self._lists:
            gangs: set[str] = set()
            for kind in self._catalogue.fighter_types.values():
                if kind.gang and kind.gang == bearer.gang_type and kind.category != "hired gun":
                    gangs |= self._open_to(kind.id)
            self._lists[whose] = (self._open_to(bearer.fighter_type), gangs)
        return self._lists[whose]

    def _nearest(self, keys: list[str], bearer: Bearer) -> list[str]:
        """Those of them on the fighter's list, or else those on the gang's."""
        own, gangs = self._lists_of(bearer)
        return [key for key in keys if key in own] or [key for key in keys if key in gangs]

    def exact(self, name: str, bearer: Bearer) -> str | None:
        """Of two entries with one name, it is the one that the fighter could have."""
        key = self.names.exact(name)
        own = self._lists_of(bearer)[0]
        if key in self.words and key not in own:
            return min((each for each in own if self.words[each] == self.words[key]), default=key)
        return key

    def bare(self, name: str, bearer: Bearer) -> Match | None:
        """An entry less what is in its brackets."""
        key = self._bare_names.exact(name)
        if not key:
            return None
        alike = [each for each, words in self._bare.items() if words == self._bare[key]]
        nearest = self._nearest(alike, bearer)
        return Match((nearest or alike)[0], sure=len(nearest) == 1)

    def combi(self, name: str, bearer: Bearer) -> Match | None:
        words = words_of(name, self._aliases)
        halves = _halves(words)
        if _COMBI not in words or not halves:
            return None
        keys = [key for key, known in self._combis.items() if halves <= _halves(known)]
        whole = [key for key in keys if halves == _halves(self._combis[key])]
        is_a_pistol = "pistol" in "".join(words)
        of_its_size = [k for k in whole or keys if ("pistol" in self._combis[k]) == is_a_pistol]
        keys = of_its_size or ([] if is_a_pistol else whole)
        if len(keys) > 1:
            keys = self._nearest(keys, bearer)
        return Match(keys[0], sure=bool(whole)) if len(keys) == 1 else None

    def _is_only_a_makers_name(self, words: set[str]) -> bool:
        rare = {word for word in words if self._uses[word] <= _MOST_NAMES_WITH_A_RARE_WORD}
        return words <= rare | self._houses

    def shortened(self, name: str, bearer: Bearer) -> Match | None:
        """Such as "Heavy crossbow" for Cawdor's, "Layered flak", or "Renderizer"."""
        words = words_of(name, self._aliases)
        if not words:
            return None
        written = set(words)
        longer = [key for key, known in self.words.items() if written < set(known)]
        longer = [key for key in longer if not self._catalogue.goods[key].item.vehicle]
        for key in longer:
            item = self._catalogue.goods[key].item
            if item.kind == "wargear" and set(self.words[key]) - written == {item.category}:
                return Match(key)
        fitting = []
        for key in longer:
            known = self.words[key]
            names_the_thing = known[-1] in written and key not in self._combis
            is_its_own_name = known[0] in written and self._is_only_a_makers_name({known[0]})
            if names_the_thing or (is_its_own_name and known[0] not in self._houses):
                fitting.append(key)
        nearest = self._nearest(fitting, bearer)
        but_for_a_house = [key for key in nearest if set(self.words[key]) - written <= self._houses]
        if len(but_for_a_house) == 1:
            return Match(but_for_a_house[0])
        if len(nearest) == 1:
            is_issued = nearest[0] in self._lists_of(bearer)[0]
            is_natural = not self._catalogue.goods[nearest[0]].item.slots
            if words[1:] or self._uses[words[0]] <= 2 or (is_issued and is_natural):
                return Match(nearest[0], sure=False)
        if len(fitting) != 1 or len(words) == 1:
            return None
        left_out = set(self.words[fitting[0]]) - written
        return Match(fitting[0], sure=False) if self._is_only_a_makers_name(left_out) else None

    def without_its_house(self, name: str) -> str:
        """Such as "Escher lasgun". Empty if it starts with no House's name."""
        words = words_of(name, self._aliases)
        rest = list(words)
        while rest and rest[0] in self._houses:
            del rest[0]
        dropped = set(words[: len(words) - len(rest)])
        for each in self._catalogue.gang_types.values():
            known = [word for word in words_of(each.name, self._aliases) if word != "house"]
            if known and dropped & {known[0], known[-1]}:
                return " ".join(rest)
        return ""

    def strictly(self, name: str, bearer: Bearer) -> Match | None:
        """By all the words of its name."""
        key = self.exact(name, bearer)
        return Match(key) if key else self.combi(name, bearer) or self.bare(name, bearer)

    def find(self, name: str, bearer: Bearer) -> Match | None:
        match = self.strictly(name, bearer) or self.shortened(name, bearer)
        if match:
            return match
        rest = self.without_its_house(name)
        match = self.strictly(rest, bearer) or self.shortened(rest, bearer) if rest else None
        key = match.key if match else self.names.misspelt(name)
        return Match(key, sure=False) if key else None
