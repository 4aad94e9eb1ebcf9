"""Finding catalogue entries by the names that people write."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Generic, TypeVar

from necrodesk.model.packs import Aliases

T = TypeVar("T")


def words_of(name: str, aliases: Aliases) -> list[str]:
    plain = unicodedata.normalize("NFKD", name).casefold().replace("&", " and ")
    plain = "".join(c for c in plain if not unicodedata.combining(c) and c not in "'’")
    return [aliases.words.get(word, word) for word in re.findall(r"\w+", plain)]


class Names(Generic[T]):
    """Ignores case, accents, punctuation, plurals, spacing and word order."""

    def __init__(self, aliases: Aliases, entries: Iterable[tuple[str, T]]) -> None:
        self._aliases = aliases
        self._found: dict[str, T] = {}
        for name, entry in entries:
            for key in self._keys(name):
                self._found.setdefault(key, entry)

    def _keys(self, name: str) -> tuple[str, str]:
        words = words_of(name, self._aliases)
        return "".join(words).removesuffix("s"), " ".join(
            sorted(w.removesuffix("s") for w in words)
        )

    def find(self, name: str) -> T | None:
        return next((self._found[key] for key in self._keys(name) if key in self._found), None)
