"""A scenario, as its data file gives it."""

from typing import Literal

from necrodesk.model.base import Status, Tone, Value
from necrodesk.model.effects import Gangs, Trigger, Who

Role = Literal["attacker", "defender"]


class CrewRule(Value, frozen=True):
    method: Literal["custom", "random"]
    size: int

    def __str__(self) -> str:
        return f"{self.method.title()} ({self.size})"


class Zone(Value, frozen=True):
    role: Role
    around: Literal["centre", "edges"]
    inches: int = 0


class TacticsRule(Value, frozen=True):
    chosen: int
    extra_per_credits: int = 0  # the cheaper crew draws one for each full step of this size


class Counter(Value, frozen=True):
    id: str
    name: str  # in the singular


class MarkKind(Value, frozen=True):
    """A part that the scenario gives to one fighter."""

    id: str
    name: str
    text: str
    status: Status
    tone: Tone = "good"
    only_one: bool = False
    activates: bool = True
    can_be_pinned: bool = True
    changes: dict[str, int] = {}
    always_passes: tuple[str, ...] = ()
    triggers: tuple[Trigger, ...] = ()


class XpReward(Value, frozen=True):
    reason: str
    amount: str
    who: Who = Who(among="crews")
    per_mark_destroyed: str = ""


class ReputationReward(Value, frozen=True):
    reason: str
    amount: str
    gangs: Gangs


class Scenario(Value, frozen=True):
    id: str
    name: str
    book: str
    status: Status
    summary: str
    battlefield: tuple[str, ...]
    deployment: tuple[str, ...]
    victory: str
    crews: dict[Role, CrewRule]
    tactics: TacticsRule
    defender_trait: str = ""  # a lone gang with this trait must defend
    zones: tuple[Zone, ...] = ()
    counters: tuple[Counter, ...] = ()
    marks: tuple[MarkKind, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    xp: tuple[XpReward, ...] = ()
    reputation: tuple[ReputationReward, ...] = ()

    def mark(self, mark_id: str) -> MarkKind:
        return next(mark for mark in self.marks if mark.id == mark_id)

    def counter(self, counter_id: str) -> Counter:
        return next(counter for counter in self.counters if counter.id == counter_id)
