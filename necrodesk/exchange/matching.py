"""Finding catalogue entries by the names that people write."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace
from rapidfuzz import process
from rapidfuzz.distance import OSA

from necrodesk.model.packs import Aliases
from necrodesk.packs import EditionPack

_FILLERS = frozenset(("the", "a", "an", "of", "and", "with", "w"))
_SUFFIX = re.compile(r"\s*(\([^()]*\)|\[[^\[\]]*\])\W*$")
# Each preview of an import goes through all the catalogue's names again.
_MOST_NAMES_KEPT = 8192


class Match(Struct, frozen=True):
    key: str
    sure: bool = True  # if not, the player is shown it as a guess


@lru_cache(maxsize=_MOST_NAMES_KEPT)
def _singular(word: str) -> str:
    word = re.sub(r"(ss|tch|uch|sh|ox)es$", r"\1", word)
    word = re.sub(r"(?<=..)ies$", "y", re.sub(r"ives$", "ife", word))
    word = re.sub(r"(?<=....)men$", "man", word)
    return word if word.endswith("ss") or len(word) < 4 else word.removesuffix("s")


@lru_cache(maxsize=_MOST_NAMES_KEPT)
def _plain_words(name: str) -> tuple[str, ...]:
    plain = unicodedata.normalize("NFKD", re.sub("[™®©]", "", name)).casefold()
    plain = "".join(c for c in plain if not unicodedata.combining(c) and c not in "'’‘`")
    return tuple(re.findall(r"[^\W_]+", plain))


def _words(name: str, aliases: Aliases) -> list[str]:
    words = []
    for word in _plain_words(name):
        words += aliases.words.get(word, aliases.words.get(_singular(word), word)).split()
    return [word for word in words if word not in _FILLERS]


def words_of(name: str, aliases: Aliases) -> list[str]:
    return list(map(_singular, _words(name, aliases)))


def _run_together(name: str, aliases: Aliases) -> str:
    return _singular("".join(_words(name, aliases)))


def _as_typed(name: str) -> str:
    """With no word respelt, so that "Stormbolter" is still "Storm bolter"."""
    return _singular("".join(_plain_words(name)))


def split_suffix(name: str) -> tuple[str, str]:
    """Such as "Arm Wound (Left)", into the name and what is in its brackets."""
    found = _SUFFIX.search(name)
    if found and found.start():
        return name[: found.start()], found[1][1:-1].strip()
    return name, ""


def with_book_names(pack: EditionPack) -> Aliases:
    """Other tools still call a thing what the book does, whatever a house rule calls it."""
    book, house, aliases = pack.as_shipped.catalogue, pack.house, pack.aliases
    goods = {each.item.name: key for key, each in book.goods.items() if key in house.goods}
    types = {each.name: k for k, each in book.fighter_types.items() if k in house.fighter_types}
    pets = {name: key for name, key in types.items() if key in book.goods}
    gangs = {each.name: key for key, each in book.gang_types.items() if key in house.gang_types}
    skills = {each.name: key for key, each in book.skills.items() if key in house.skills}
    return replace(
        aliases,
        goods=goods | pets | aliases.goods,
        fighter_types=types | aliases.fighter_types,
        gang_types=gangs | aliases.gang_types,
        skills=skills | aliases.skills,
    )


class Names:
    """Ignores case, accents, marks, punctuation, plurals, spacing and word order.

    Of two entries with one name, the first is found.
    """

    def __init__(self, aliases: Aliases, entries: Iterable[tuple[str, str]]) -> None:
        self._aliases = aliases
        self._joined: dict[str, str] = {}
        self._sorted: dict[tuple[str, ...], str] = {}
        for name, key in entries:
            words = _words(name, aliases)
            if words:
                self._joined.setdefault(_singular("".join(words)), key)
                self._joined.setdefault(_as_typed(name), key)
                self._sorted.setdefault(tuple(sorted(map(_singular, words))), key)
        self._vocabulary = {word for words in self._sorted for word in words}

    def exact(self, name: str) -> str | None:
        words = tuple(sorted(words_of(name, self._aliases)))
        key = self._joined.get(_run_together(name, self._aliases)) or self._sorted.get(words)
        return key or self._joined.get(_as_typed(name))

    def respelt(self, name: str) -> str:
        """With each unknown word mended that is one slip away from just one known word."""

        def mended(found: re.Match[str]) -> str:
            words = words_of(found[0], self._aliases)
            if len(words) != 1 or words[0] in self._vocabulary:
                return found[0]
            known = [*self._vocabulary, *self._aliases.words]
            near = process.extract(words[0], known, scorer=OSA.distance, score_cutoff=1)
            meant = {" ".join(words_of(each[0], self._aliases)) for each in near}
            return meant.pop() if len(meant) == 1 else found[0]

        return re.sub(r"[^\W\d_]{5,}", mended, name)

    def misspelt(self, name: str) -> str | None:
        """A name made of known words is no slip: a stun gun is not a stub gun."""
        words = words_of(name, self._aliases)
        joined = _run_together(name, self._aliases)
        if len(joined) < 5 or self._vocabulary.issuperset(words):
            return None
        slips = 1 if len(joined) < 11 else 2
        near = process.extract(joined, list(self._joined), scorer=OSA.distance, score_cutoff=slips)
        # Two slips can make another word, as "Blind" does of "Blast", so they must keep its start.
        near = [each for each in near if each[1] < 2 or each[0][:3] == joined[:3]]
        keys = {self._joined[each[0]] for each in near if each[1] == near[0][1]}
        return keys.pop() if len(keys) == 1 else None

    def shortened(self, name: str) -> str | None:
        """The one entry whose name has all of these words, and more."""
        words = set(words_of(name, self._aliases))
        keys = {key for known, key in self._sorted.items() if words and words <= set(known)}
        return keys.pop() if len(keys) == 1 else None

    def find(self, name: str) -> Match | None:
        key = self.exact(name)
        if key:
            return Match(key)
        bare = split_suffix(name)[0]
        key = self.exact(bare) or self.misspelt(name) or self.misspelt(bare)
        return Match(key, sure=False) if key else None
