"""A campaign's settings, and the books as they stand."""

from collections.abc import Iterable
from typing import Literal

from necrodesk.model.base import Value
from necrodesk.model.effects import Effects
from necrodesk.model.game import Game
from necrodesk.model.house_rules import HouseRules
from necrodesk.model.roster import Gang
from necrodesk.model.system import SystemRules
from necrodesk.model.territories import Territory
from necrodesk.model.work import Worklist


class Challenge(Value, frozen=True):
    challenger: str
    opponent: str
    game_id: str = ""  # none, if it was refused


class Cycle(Value, frozen=True):
    """One that has begun."""

    began: str
    phase: str = ""
    order: tuple[str, ...] = ()  # in which the gangs challenge
    challenges: tuple[Challenge, ...] = ()
    tallies: dict[str, int] = {}  # what its games add up to
    tags: tuple[str, ...] = ()  # the system's own notes about it
    ended: bool = False  # its closing steps have been started
    event: tuple[str, str] | None = None  # its name and its words
    news: tuple[str, ...] = ()  # what was rolled on the system's event tables


class Alliance(Value, frozen=True):
    ally: str
    phase: str  # with which it ends
    outlaw: bool  # the gang's alignment, as the ally last knew it
    tested_in: tuple[int, ...] = ()  # the cycle of each test
    warned: bool = False  # the gang has no benefits in its next battle,
    warned_after: str = ""  # which is not this game
    broken: bool = False
    territory_id: str = ""  # of the one that the gang has named to its ally
    bound: bool = False  # it comes with a holding, and lasts only while that is held


class Omen(Value, frozen=True):
    """What is to happen to a fighter at the start of that fighter's next battle."""

    fighter_id: str
    name: str
    effects: Effects


class Member(Value, frozen=True):
    """A gang's place in this campaign, which does not travel with its roster."""

    joined: int = 0  # the cycle
    left: bool = False
    tags: tuple[str, ...] = ()  # such as an allegiance; each gives the ability "tag:" and itself
    tallies: dict[str, int] = {}  # what Triumphs count
    notes: tuple[str, ...] = ()  # for this cycle's battles
    alliance: Alliance | None = None  # the latest, which may have ended
    benefit: str = ""  # the id of the Triumph whose benefit it brought from its last campaign
    former_allies: tuple[str, ...] = ()
    omens: tuple[Omen, ...] = ()
    # For this cycle: the id of a Territory, and of a fighter whom it has singled out.
    favoured: tuple[tuple[str, str], ...] = ()
    player: str = ""  # the name of the person who plays the gang


class Campaign(Value, frozen=True):
    id: str
    name: str
    edition: str
    system: str
    options: tuple[str, ...] = ()  # the optional rules that each new game starts with
    house_rules: HouseRules = HouseRules()
    slots: dict[str, dict[int, str]] = {}  # rows of unknown tables, as the players gave them
    lengths: dict[str, int] = {}  # of phases, where the Arbitrator has changed them
    cycles: tuple[Cycle, ...] = ()
    over: bool = False
    members: dict[str, Member] = {}
    unclaimed: tuple[Territory, ...] = ()
    work: Worklist = Worklist()
    unrescued: tuple[str, ...] = ()  # Captives whose gangs have had their chance at a rescue
    voided: tuple[str, ...] = ()  # ids of games, which have no results but keep their reports
    message: str = ""  # from the Arbitrator to all the players
    settings: dict[str, int | str] = {}  # of the system's, those that the Arbitrator has changed
    # The group's own, which is played in place of `system`: the shipped one that it grew from.
    own_system: SystemRules | None = None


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
    is_warning: bool = False  # the player must not miss it, as the status line can be missed
    reveals: str = ""  # the name of a card that was secret until now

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


def by_game(results: Iterable[Result]) -> dict[str, list[Result]]:
    games: dict[str, list[Result]] = {}
    for result in results:
        games.setdefault(result.game_id, []).append(result)
    return games
