"""The figures and tables of the six steps."""

from functools import cache

from necrodesk.model.base import Value
from necrodesk.model.effects import Table
from necrodesk.model.packs import Ladder
from necrodesk.packs.systems import read_figures
from necrodesk.rules.engine.play import Play

FOLDER = "six-step"


class RatingGap(Value, frozen=True):
    gap: int
    won_xp: int
    lost_xp: int
    giant_killer: int


class Experience(Value, frozen=True):
    survival: str


class Income(Value, frozen=True):
    most_worked: int
    forage: str
    loot_times: int
    captive_price: str
    profit_columns: tuple[int, ...]


class Figures(Value, frozen=True):
    experience: Experience
    income: Income
    rare_offers: str
    namesakes: dict[str, str]  # for a classic rare item, the modern item that stands for it


@cache
def figures() -> Figures:
    return read_figures(Figures, FOLDER)


def table_called(play: Play, table_id: str) -> Table:
    return play.pack.system_data(FOLDER).tables[table_id]


def ladder_called(play: Play, ladder_id: str) -> Ladder:
    return play.pack.system_data(FOLDER).ladders[ladder_id]


def rating_gaps(play: Play) -> list[RatingGap]:
    return [RatingGap(*row) for row in ladder_called(play, "underdog").rows]
