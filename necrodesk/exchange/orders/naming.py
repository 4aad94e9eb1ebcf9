"""Which of some things a written name means. Where it could be several, that is said."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

from necrodesk.errors import Refused
from necrodesk.exchange.matching import Names, words_of
from necrodesk.model.packs import Aliases
from necrodesk.words import listed

T = TypeVar("T")

_MOST_LISTED = 6
_SHORTEST_WITH_A_SLIP = 3


def ambiguous(written: str, names: Iterable[str], advice: str = "") -> Refused:
    every = list(dict.fromkeys(names))
    if len(every) > _MOST_LISTED + 1:
        every[_MOST_LISTED:] = [f"{len(every) - _MOST_LISTED} more"]
    return Refused(f"“{written}” is ambiguous: it could be {listed(every, 'or')}. {advice}".strip())


class Known(Generic[T]):
    """Things by their names. One thing may have several names, and several things one."""

    def __init__(self, aliases: Aliases, entries: Iterable[tuple[str, T]]) -> None:
        self._aliases = aliases
        self._as_spelt: dict[str, list[T]] = {}
        self._by_words: dict[str, list[T]] = {}
        keys = []
        for name, thing in entries:
            key = " ".join(sorted(words_of(name, aliases)))
            self._as_spelt.setdefault(" ".join(name.casefold().split()), []).append(thing)
            self._by_words.setdefault(key, []).append(thing)
            keys.append((name, key))
        self._names = Names(aliases, keys)

    def as_spelt(self, written: str) -> list[T]:
        return self._as_spelt.get(written.casefold(), [])

    def exactly(self, written: str) -> list[T]:
        """Case, punctuation, plurals and word order aside."""
        key = self._names.exact(written)
        return self.as_spelt(written) or (self._by_words[key] if key else [])

    def loosely(self, written: str) -> list[T]:
        """By some of a name's words, or with a slip."""
        if found := self.exactly(written) or self.containing(written):
            return found
        if key := self._names.misspelt(written):
            return self._by_words[key]
        respelt = self._names.respelt(written)
        return self.exactly(respelt) or self.containing(respelt)

    def one_slip_from(self, written: str) -> list[T]:
        """For people's names, which are too short for the usual test of a slip."""
        if len(written) < _SHORTEST_WITH_A_SLIP:
            return []
        found = []
        for name, things in self._as_spelt.items():
            parts = [name, *name.split()]
            if any(OSA.distance(written.casefold(), part) <= 1 for part in parts):
                found += things
        return found

    def hint(self, written: str) -> str:
        near = process.extractOne(written.casefold(), list(self._as_spelt), score_cutoff=80)
        return f" The nearest is “{near[0]}”." if near else ""

    def containing(self, written: str) -> list[T]:
        words = set(words_of(written, self._aliases))
        found = []
        for key, things in self._by_words.items():
            if words and words <= set(key.split()):
                found += things
        return found
