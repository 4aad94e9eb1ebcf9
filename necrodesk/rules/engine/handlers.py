"""The table that says which function carries out each kind of effect."""

from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any, Generic, TypeVar

from msgspec import Struct

from necrodesk.model.effects import BaseEffect
from necrodesk.model.work import Cause
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.play import Play

E = TypeVar("E", bound=BaseEffect)
Carrying = Callable[[Play, E, Cause], Asking[None] | None]


class Handler(Struct, Generic[E], frozen=True):
    kind: type[E]
    run: Carrying[E]


def handles(kind: type[E]) -> Callable[[Carrying[E]], Handler[E]]:
    """Labels a function as the handler of one kind of effect. It registers nothing."""
    return lambda run: Handler(kind, run)


class Handlers:
    def __init__(
        self, modules: Iterable[ModuleType], borrowed: Callable[[], "Handlers"] | None = None
    ) -> None:
        """Gathers every function of these modules that is labelled with `handles`.

        Of two for one kind, the later serves. `borrowed` is called only for a kind that has none.
        """
        self._borrowed = borrowed
        self.by_kind: dict[type[BaseEffect], Handler[Any]] = {}
        for module in modules:
            for each in vars(module).values():
                if isinstance(each, Handler):
                    self.by_kind[each.kind] = each

    def find(self, kind: type[BaseEffect]) -> Handler[Any] | None:
        if kind in self.by_kind or self._borrowed is None:
            return self.by_kind.get(kind)
        return self._borrowed().find(kind)
