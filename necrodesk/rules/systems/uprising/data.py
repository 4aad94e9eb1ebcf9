"""The figures of an Uprising, and the ids that its parts share."""

from functools import cache

from necrodesk.model.base import Value
from necrodesk.model.glossary import Term
from necrodesk.packs.systems import read_figures
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.engine.play import Play

MEAT, SCAVENGING = "meat", "scavenging"  # resources
ASCENDANT = "ascendant"  # the tag of a side that fights for whoever holds the Ascendancy
DAMNED = "damned"  # the tag of a phase


class Allegiance(Value, frozen=True):
    gangs: tuple[str, ...] = ()  # types that have no choice
    table: str = ""  # rolled before each battle while it is ascendant; with none, it is no side
    corrupts: bool = False  # its Ascendancy brings ruin, and the wounds that it deals fester


class Figures(Value, frozen=True):
    hunger: str  # a condition
    festers_on: int
    allegiances: dict[str, Allegiance]

    @property
    def sides(self) -> list[str]:
        """The allegiances that can hold the Ascendancy."""
        return [key for key, each in self.allegiances.items() if each.table]

    def corrupts(self, allegiance: str) -> bool:
        return allegiance in self.allegiances and self.allegiances[allegiance].corrupts


@cache
def figures() -> Figures:
    return read_figures(Figures, "uprising")


def terms(play: Play) -> dict[str, Term]:
    """The name and the text of each allegiance, by id."""
    return play.pack.system_data("uprising").terms


def side_names(play: Play) -> dict[str, str]:
    return {key: terms(play)[key].name for key in figures().sides}


def is_damned(play: Play) -> bool:
    return DAMNED in calendar.phase(play).tags
