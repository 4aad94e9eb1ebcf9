"""What a map of roads is made of. Lengths are in the units of its own width and height."""

from typing import Literal

from msgspec import Struct

from necrodesk.model.roads import Place

TEXT_SIZE = 15
BADGE_RADIUS = 12


class Words(Struct, frozen=True):
    """One line. `y` is its middle."""

    text: str
    x: float
    y: float
    anchor: Literal["start", "middle", "end"] = "middle"


class Town(Struct, frozen=True):
    left: float
    top: float
    width: float
    height: float
    name: list[Words]

    def covers(self, x: float, y: float) -> bool:
        return 0 <= x - self.left <= self.width and 0 <= y - self.top <= self.height


class Road(Struct, frozen=True):
    territory_id: str
    dashes: list[tuple[float, float, float, float]]  # each from one point to another
    x: float  # of its badge
    y: float
    letter: str  # its holder's, if it has one
    colour: int | None
    at_stake: bool
    name: list[Words]
    about: str


class Keyed(Struct, frozen=True):
    letter: str
    colour: int
    name: str
    note: str
    routes: list[str]


class RoadMap(Struct, frozen=True):
    width: int
    height: int
    roads: list[Road]
    towns: list[Town]
    junctions: list[Place]
    key: list[Keyed]
    legend: str
