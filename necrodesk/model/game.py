"""One game, from the challenge to the report."""

from typing import Literal

from necrodesk.model.base import Amount, Value
from necrodesk.model.effects import Until
from necrodesk.model.roster import Fighter, Item, Territory, Totals
from necrodesk.model.scenario import Role, Scenario
from necrodesk.model.work import Worklist

Stage = Literal["prebattle", "battle", "postgame", "finished"]
ModelStatus = Literal[
    "active", "engaged", "pinned", "seriously_injured", "out_of_action", "fled", "fled_injured"
]
DeedKind = Literal["seriously_injured", "out_of_action", "rallied", "assisted", "destroyed"]


class Model(Value, frozen=True):
    """A fighter in this game. `fighter` is a copy, and is never written back to the roster."""

    fighter: Fighter
    gang_id: str
    status: ModelStatus = "active"
    ready: bool = False
    wounds_lost: int = 0
    flesh_wounds: int = 0
    conditions: tuple[str, ...] = ()
    empty_weapons: tuple[str, ...] = ()
    before_fall: tuple[int, bool] = (0, False)  # Wounds lost, and Ready, in case it was a mistake
    charted: bool = False  # rolled on the Serious Injuries chart
    extra_xp: tuple[Amount, ...] = ()
    xp_paid: tuple[int, int] | None = None  # the total before and after

    @property
    def id(self) -> str:
        return self.fighter.id

    @property
    def name(self) -> str:
        return self.fighter.name

    @property
    def on_battlefield(self) -> bool:
        return self.status in ("active", "engaged", "pinned", "seriously_injured")

    @property
    def standing(self) -> bool:
        return self.status in ("active", "engaged")


class Deed(Value, frozen=True):
    id: str
    round: int
    kind: DeedKind
    by: str = ""
    target: str = ""  # a fighter's id; for "destroyed", the kind of mark


class Mark(Value, frozen=True):
    id: str
    kind: str
    holder: str
    holder_fell: bool = False


class StandingEffect(Value, frozen=True):
    name: str
    text: str
    checks: tuple[str, ...] = ()
    by: int = 0
    until: Until = "battle"
    table_id: str = ""


class Tactic(Value, frozen=True):
    id: str
    name: str = ""  # empty for a real card that the app was not told about
    text: str = ""
    played: bool = False


class Job(Value, frozen=True):
    kind: Literal["work", "search", "forage"]
    fighter_id: str
    territory_id: str = ""


class RareOffer(Value, frozen=True):
    id: str
    item: Item
    price: int
    bought: bool = False


class Side(Value, frozen=True):
    gang_id: str
    name: str
    before: Totals  # taken again at crew selection
    role: Role | None = None
    hires: tuple[Fighter, ...] = ()
    sitting_out: dict[str, str] = {}  # fighter id: why
    recovering: tuple[str, ...] = ()
    boons: tuple[Territory, ...] = ()
    tactics: tuple[Tactic, ...] = ()
    bottled: bool = False
    jobs: tuple[Job, ...] = ()
    income: tuple[Amount, ...] = ()
    offers_due: int = 0
    offers: tuple[RareOffer, ...] = ()
    after: Totals | None = None
    story: tuple[str, ...] = ()


class Outcome(Value, frozen=True):
    winner: str  # a gang's id, or empty for a draw
    reason: str


class Game(Value, frozen=True):
    id: str
    date: str
    sides: tuple[Side, ...]  # the challenger first
    stage: Stage
    step: str
    round: int = 0
    stake: Territory | None = None
    scenario: Scenario | None = None
    models: dict[str, Model] = {}
    order: tuple[str, ...] = ()  # gang ids, the holder of Priority first
    acting: str = ""  # the fighter activated last in this round
    held_firm: tuple[str, ...] = ()  # need not test against fleeing in this round
    assisting: tuple[str, ...] = ()  # have helped a Recovery test in this round
    counters: dict[str, int] = {}
    marks: tuple[Mark, ...] = ()
    standing: tuple[StandingEffect, ...] = ()
    deeds: tuple[Deed, ...] = ()
    outcome: Outcome | None = None
    work: Worklist = Worklist()

    def side(self, gang_id: str) -> Side:
        return next(side for side in self.sides if side.gang_id == gang_id)

    def rivals(self, gang_id: str) -> list[Side]:
        return [side for side in self.sides if side.gang_id != gang_id]

    def crew(self, gang_id: str) -> list[Model]:
        return [model for model in self.models.values() if model.gang_id == gang_id]

    def won(self, gang_id: str) -> bool:
        return self.outcome is not None and self.outcome.winner == gang_id

    def result_for(self, gang_id: str) -> Literal["won", "drew", "lost"]:
        if self.outcome is None or not self.outcome.winner:
            return "drew"
        return "won" if self.won(gang_id) else "lost"

    @property
    def title(self) -> str:
        return " v ".join(side.name for side in self.sides)
