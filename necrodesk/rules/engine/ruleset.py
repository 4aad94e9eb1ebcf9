"""What a campaign plays by, as the engine carries it."""

from collections.abc import Callable, Mapping
from typing import TypeVar

Part = TypeVar("Part")


class Ruleset:
    """One value of each of a few types: an `Edition`, a `System`, a `Flow` and the `Handlers`.

    Those types speak of a `Play`, which holds this, so each is looked up by its type. A part is
    made when it is first wanted, so that launching the app need not load every rule.
    """

    def __init__(self, makers: Mapping[type, Callable[[], object]]) -> None:
        self._makers = makers
        self._parts: dict[type, object] = {}

    def part(self, kind: type[Part]) -> Part:
        if kind not in self._parts:
            self._parts[kind] = self._makers[kind]()
        found = self._parts[kind]
        assert isinstance(found, kind)
        return found
