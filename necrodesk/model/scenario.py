"""A scenario, as its data file gives it."""

from typing import Literal

from necrodesk.model.base import Status, Tone, Value
from necrodesk.model.effects import Action, Gangs, Trigger, When, Who
from necrodesk.model.roster import Category, WeaponProfile

Role = Literal["attacker", "defender"]
Whose = Literal["attacker", "defender", "any"]
CrewMethod = Literal["custom", "random", "hybrid"]


class CrewRule(Value, frozen=True):
    """Sizes are numbers or dice. A Custom crew with no size may be the whole gang."""

    picked: str = ""
    drawn: str = ""
    barred: tuple[Category, ...] = ()
    most_wounds: int = 0
    may_hold_back: bool = False  # the player may keep fighters out of the draw
    off_table: bool = False  # the crew is placed once the battle has begun

    @property
    def method(self) -> CrewMethod:
        return "custom" if not self.drawn else "hybrid" if self.picked else "random"

    def __str__(self) -> str:
        size = " + ".join(filter(None, (self.picked, self.drawn)))
        return self.method.title() + (f" ({size})" if size else "")


class Reinforcements(Value, frozen=True):
    count: str = "1"
    from_round: int = 1
    at: Literal["start", "end"] = "end"  # of the End phase
    after_counter: str = ""  # none come until this is above zero
    placing: str = ""  # the scenario's own rule, in place of the usual one
    near_friend: bool = False


class Zone(Value, frozen=True):
    role: Role
    around: Literal["centre", "edges"]
    inches: int = 0


class Hand(Value, frozen=True):
    """The tactics that a gang starts with."""

    chosen: int = 0
    drawn: int = 0
    after_counter: str = ""  # none may be played until this is above zero


class Underdog(Value, frozen=True):
    """Extra random tactics: one for each full step behind or, with no step, one for the lowest."""

    by: Literal["crew", "rating"] = "crew"
    step: int = 0


class Counter(Value, frozen=True):
    id: str
    name: str  # in the singular
    flag: bool = False  # it is only ever on or off
    own: bool = False  # the players added it, and its name stands as they typed it


class MarkKind(Value, frozen=True):
    """A part that is given to one fighter."""

    id: str
    name: str
    text: str
    status: Status
    tone: Tone = "good"
    only_one: bool = False
    activates: bool = True
    can_be_pinned: bool = True
    unpinnable_with: str = ""  # an optional rule
    changes: dict[str, int] = {}
    becomes: dict[str, int] = {}
    always_passes: tuple[str, ...] = ()
    weapons: tuple[WeaponProfile, ...] = ()
    no_guns: bool = False
    psyker: bool = False
    perils_count_as: dict[str, str] = {}  # row ids
    triggers: tuple[Trigger, ...] = ()


class Idle(Value, frozen=True):
    """Fighters who do not become Ready."""

    gangs: Gangs
    when: When
    name: str
    text: str


class Victory(Value, frozen=True):
    """These are tried in order. Each narrows the gangs that may have won, until one is left."""

    reason: str
    when: When = When()
    gangs: Gangs = "any"
    most: Literal["", "fighters", "takedowns"] = ""
    at_least: int = 0  # below this, the battle is a draw
    asked: bool = False  # the players say


class XpReward(Value, frozen=True):
    reason: str
    amount: str
    who: Who = Who(among="crews")
    when: When = When()
    per_deed: str = ""
    to_leader: bool = False  # even one who stayed at home


class ReputationReward(Value, frozen=True):
    reason: str
    amount: str
    gangs: Gangs
    per_deed: str = ""


class Scenario(Value, frozen=True):
    id: str
    name: str
    book: str
    status: Status
    summary: str
    victory: str
    crews: dict[Whose, CrewRule]
    winning: tuple[Victory, ...]
    battlefield: tuple[str, ...] = ()  # with none, the edition's standard instructions
    deployment: tuple[str, ...] = ()
    roles: Literal["", "challenger", "chooser"] = ""  # who attacks, in a campaign
    most_gangs: int = 2
    defender_trait: str = ""  # a lone gang with this trait must defend
    home_turf: bool = False
    captive_mark: str = ""  # it is fought over the attacker's Captives, who carry this
    blank: bool = False  # the players fill it in from their own book
    tactics: dict[Whose, Hand] = {}
    underdog: Underdog | None = None
    reinforcements: dict[Whose, Reinforcements] = {}
    last_round: int = 0
    zones: tuple[Zone, ...] = ()
    counters: tuple[Counter, ...] = ()
    marks: tuple[MarkKind, ...] = ()
    idle: tuple[Idle, ...] = ()
    actions: tuple[Action, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    xp: tuple[XpReward, ...] = ()
    reputation: tuple[ReputationReward, ...] = ()

    def mark(self, kind: str) -> MarkKind:
        return next(mark for mark in self.marks if mark.id == kind)

    def counter(self, counter_id: str) -> Counter:
        return next(counter for counter in self.counters if counter.id == counter_id)
