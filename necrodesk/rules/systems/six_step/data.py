"""The figures and tables of the six steps."""

from functools import cache

from necrodesk.model.base import Status, Value
from necrodesk.model.effects import Table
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
    gaps: tuple[RatingGap, ...]
    gaps_status: Status


class Profit(Value, frozen=True):
    status: Status
    fighters: tuple[int, ...]  # where each column starts
    income: tuple[int, ...]  # where each row starts
    rows: tuple[tuple[int, ...], ...]


class Income(Value, frozen=True):
    most_worked: int
    forage: str
    loot_times: int
    captive_price: str
    profit: Profit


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
