"""The stored side of tasks: what is queued, and what has been answered."""

from typing import Literal

from necrodesk.model.asks import Answer
from necrodesk.model.base import Value
from necrodesk.model.effects import Effect, Hit
from necrodesk.model.journal import Action


class Cause(Value, frozen=True):
    """What set some effects off, and whom they concern."""

    name: str
    text: str = ""
    gang_id: str = ""
    fighter_id: str = ""
    thing_id: str = ""  # the mark or injury that carries the effects
    table_id: str = ""
    facts: dict[str, bool] = {}  # what is known about it, such as "melee"
    blast: Hit | None = None  # one that has yet to go off
    row_id: str = ""  # of the row of `table_id` that was rolled
    by: str = ""  # the fighter whose ability or action began it, whoever the subject is now
    by_gang: str = ""
    territory_id: str = ""  # the one whose Boon this is


class Queued(Value, frozen=True):
    id: str
    cause: Cause
    effects: tuple[Effect, ...]


class Heading(Value, frozen=True, omit_defaults=True):
    """How a task is listed: "Tor" (a Bruiser, who is Down): "Serious Injuries"."""

    name: str
    what: str = ""
    gang_id: str = ""
    note: str = ""
    tag: str = ""
    number: int | None = None

    @property
    def title(self) -> str:
        return f"{self.name}: {self.what}" if self.what else self.name


class Record(Value, frozen=True, omit_defaults=True):
    key: str
    round: int
    step: str
    heading: Heading
    answers: tuple[Answer, ...] = ()
    state: Literal["open", "done", "skipped"] = "open"
    result: str = ""
    working: str = ""
    revisable: bool = False
    credits: int = 0  # in a gang's own steps: what it brought the gang, or cost it


class Worklist(Value, frozen=True):
    queue: tuple[Queued, ...] = ()
    records: dict[str, Record] = {}
    rewinds: int = 0  # how often tasks have been forgotten, to be done afresh with new ids
    steps: tuple[str, ...] = ()  # between games: the ids of those still to do, the present first
    occasion: str = ""  # what those steps are for
    passed: tuple[str, ...] = ()  # a gang's: the ids of those that it has left, in order
    later: tuple[str, ...] = ()  # a gang's: further occasions for which it owes the same steps
    jobs: dict[str, str] = {}  # a gang's: what those steps have put each fighter or Territory to
    kept: tuple[Action, ...] = ()  # moves that an amendment took back, to be made again in turn

    @property
    def is_busy(self) -> bool:
        return bool(self.queue or self.steps)
