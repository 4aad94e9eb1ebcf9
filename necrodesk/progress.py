"""Work that may take long says so as it goes, and whoever is watching may show it."""

from collections.abc import Callable, Iterable, Iterator, Sized
from typing import TypeVar

T = TypeVar("T")
Watcher = Callable[[str, float | None], None]

watchers: list[Watcher] = []


def tick(doing: str, share: float | None = None) -> None:
    """`share` is how much is done, from 0 to 1, where that is known."""
    for watcher in watchers:
        watcher(doing, share)


def each(doing: str, things: Iterable[T]) -> Iterator[T]:
    total = len(things) if isinstance(things, Sized) else 0
    for done, thing in enumerate(things):
        tick(doing, done / total if total else None)
        yield thing
