"""The figures of the seven steps."""

from functools import cache

from necrodesk.model.base import Category, Value
from necrodesk.packs.systems import read_figures


class FavourTable(Value, frozen=True):
    table: str
    gangs: tuple[str, ...] = ()
    outlaw: bool = False


class Figures(Value, frozen=True):
    never_stabilised: tuple[str, ...]
    hierarchy: dict[Category, int]  # who has a post-battle action, and what their trading adds
    promoted_after: int
    promoted_to: dict[Category, tuple[Category, ...]]
    escort: str
    reputation_step: int
    favours: tuple[FavourTable, ...]
    most_favour: int


@cache
def figures() -> Figures:
    return read_figures(Figures, "seven-step")
