"""A campaign's settings, and the books as they stand."""

from typing import Literal

from necrodesk.model.base import Value
from necrodesk.model.game import Game
from necrodesk.model.house_rules import HouseRules
from necrodesk.model.roster import EditionId, Gang

System = Literal["six-step", "dominion", "uprising", "skirmish"]


class Campaign(Value, frozen=True):
    id: str
    name: str
    edition: EditionId
    system: System
    options: tuple[str, ...] = ()  # the optional rules that each new game starts with
    house_rules: HouseRules = HouseRules()
    slots: dict[str, dict[int, str]] = {}  # rows of unknown tables, as the players gave them

    @property
    def system_name(self) -> str:
        if self.system == "six-step":
            return "House mix" if self.edition == "modern" else "Classic six-step"
        return self.system.title()


class Books(Value, frozen=True):
    """All that is kept in memory: finished games stay on file until they are wanted."""

    campaign: Campaign
    gangs: dict[str, Gang] = {}
    games: dict[str, Game] = {}


class Line(Value, frozen=True):
    """One line of the History. A line that moves credits is also a line of that gang's ledger."""

    text: str
    about: str = ""
    gang_id: str = ""
    credits: int = 0
    working: str = ""  # how its figure adds up

    def __str__(self) -> str:
        text = f"{self.text} ({self.working})" if self.working else self.text
        return f"{self.about}: {text}" if self.about else text


class HistoryLine(Value, frozen=True):
    at: str
    text: str
    gang_id: str
    credits: int
    undone: bool


class Result(Value, frozen=True):
    """One gang's part in one finished game."""

    game_id: str
    gang_id: str
    gang: str
    date: str
    scenario: str
    result: Literal["won", "drew", "lost"]
    rounds: int
    rating: int
    wealth: int
