"""How the roads join up, and where the data of these parts is kept."""

from functools import cache

from necrodesk.model.base import Value
from necrodesk.model.effects import Hit
from necrodesk.model.roads import Place, Section
from necrodesk.packs.systems import read_figures

FOLDER = "ash-wastes"
ROUTES_FOLDER = "trade-routes"  # It is `side_data`, so that a route is never dealt or staked.


class Lair(Value, frozen=True):
    """What lives in a Beast's Lair."""

    reach: int  # inches
    hits_on: int
    bite: Hit


class Figures(Value, frozen=True):
    hub: str  # the place from which a smaller map is grown
    always_raiders: tuple[str, ...]  # gang types
    width: int
    height: int
    places: dict[str, Place]
    sections: dict[str, Section]  # by the id of the Territory
    routes: dict[str, tuple[str, str]]  # the places that each joins
    lair: Lair


@cache
def figures() -> Figures:
    return read_figures(Figures, FOLDER)
