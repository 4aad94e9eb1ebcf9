"""The vocabulary in which tables, injuries, territories and scenarios say what happens."""

from __future__ import annotations

from typing import Literal

from necrodesk.model.base import Status, Value

Moment = Literal["deployment", "round_start", "takedown", "end_phase"]
Until = Literal["battle", "round", "next_roll"]
Gangs = Literal["any", "attacker", "defender", "winner", "bottled"]


class Who(Value, frozen=True):
    among: Literal["subject", "battlefield", "crews"] = "subject"
    gangs: Gangs = "any"
    without_mark: str = ""
    at_random: bool = False


class When(Value, frozen=True):
    """Every field that is set must hold."""

    counter: str = ""  # is above zero
    active_mark: str = ""  # is held by an Active fighter
    vacant_mark: str = ""  # has no holder, or its holder went down or left
    condition: str = ""  # is one that the subject has
    last_gang: bool = False  # at most one gang is on the battlefield


class BaseEffect(Value, frozen=True, kw_only=True, tag_field="do"):
    who: Who = Who()
    when: When = When()


class Row(Value, frozen=True):
    name: str
    low: int | None = None
    high: int | None = None
    id: str = ""
    text: str = ""
    status: Status | None = None  # where it differs from the table's
    effects: tuple[Effect, ...] = ()

    def holds(self, total: int) -> bool:
        return (self.low is None or total >= self.low) and (self.high is None or total <= self.high)

    @property
    def span(self) -> str:
        if self.low is None:
            return f"{self.high} or less"
        if self.high is None:
            return f"{self.low}+"
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


class Table(Value, frozen=True):
    id: str
    name: str
    dice: str
    rows: tuple[Row, ...]
    status: Status | None = None
    text: str = ""
    cumulative: bool = False


class Trigger(Value, frozen=True):
    id: str
    name: str
    moment: Moment
    effects: tuple[Effect, ...]
    when: When = When()


# Anywhere


class Remind(BaseEffect, frozen=True, tag="remind"):
    """Before or in a battle, the reminder also stays in view."""

    text: str


class Question(BaseEffect, frozen=True, tag="ask"):
    """Something that only the players know."""

    prompt: str
    detail: str = ""
    yes: tuple[Effect, ...] = ()
    no: tuple[Effect, ...] = ()


class RollOn(BaseEffect, frozen=True, tag="roll"):
    table: Table
    plus_counter: str = ""
    ask_bonus: str = ""  # a modifier that depends on the battlefield


# In a battle


class Check(BaseEffect, frozen=True, tag="check"):
    characteristic: str
    passed: tuple[Effect, ...] = ()
    failed: tuple[Effect, ...] = ()
    ask_bonus: str = ""


class GiveCondition(BaseEffect, frozen=True, tag="give-condition"):
    condition: str


class EndCondition(BaseEffect, frozen=True, tag="end-condition"):
    condition: str


class Flee(BaseEffect, frozen=True, tag="flee"):
    pass


class InjuryDice(BaseEffect, frozen=True, tag="injury-dice"):
    credited: bool = False  # an attack caused it, so somebody may earn the takedown


class Credit(BaseEffect, frozen=True, tag="credit"):
    """Asks who did a deed."""

    deed_id: str


class Modify(BaseEffect, frozen=True, tag="modify"):
    """A standing modifier to everybody's checks."""

    text: str
    checks: tuple[str, ...]
    by: int
    until: Until = "battle"


class AddToCounter(BaseEffect, frozen=True, tag="add-to-counter"):
    counter: str
    by: int = 1


class Nominate(BaseEffect, frozen=True, tag="nominate"):
    """A player picks the one holder of a mark."""

    mark: str
    optional: bool = False


class GiveMark(BaseEffect, frozen=True, tag="give-mark"):
    mark: str


class PassMark(BaseEffect, frozen=True, tag="pass-mark"):
    """The mark leaves its holder for a Standing fighter whom the players name."""

    prompt: str


class DestroyMark(BaseEffect, frozen=True, tag="destroy-mark"):
    pass


class EndBattle(BaseEffect, frozen=True, tag="end-battle"):
    winner: Literal["attacker", "defender", "last_gang"]
    reason: str


# On the roster


class Injure(BaseEffect, frozen=True, tag="injure"):
    name: str = ""  # the row's name and text serve when these are empty
    text: str = ""
    changes: dict[str, int] = {}
    sides: tuple[str, ...] = ()
    both_sides_retire: bool = False  # and the same side twice does nothing
    first_time: bool = True
    later_times: bool = True
    loses: str = ""  # dice for a number to note, and what it counts
    loses_what: str = ""
    causes: str = ""  # a classic state, such as fear, which each edition names in its own way
    sick: bool = False  # cannot work a territory
    recovery: bool = False
    before_battle: tuple[Effect, ...] = ()

    def changes_when(self, repeated: bool) -> dict[str, int]:
        return self.changes if (self.later_times if repeated else self.first_time) else {}


class Heal(BaseEffect, frozen=True, tag="heal"):
    """Removes the injury that caused this."""


class SitOut(BaseEffect, frozen=True, tag="sit-out"):
    pass


class Kill(BaseEffect, frozen=True, tag="kill"):
    pass


class Capture(BaseEffect, frozen=True, tag="capture"):
    pass


class Hate(BaseEffect, frozen=True, tag="hate"):
    whom: Literal["attacker", "leader", "gang", "house"]


class RollAgain(BaseEffect, frozen=True, tag="roll-again"):
    """More rolls on the table that caused this."""

    times: str
    never: tuple[str, ...] = ()  # row ids that are rolled again
    once: tuple[str, ...] = ()


class EarnXp(BaseEffect, frozen=True, tag="earn-xp"):
    amount: str


class Raise(BaseEffect, frozen=True, tag="raise"):
    """A characteristic, or one of two at even odds."""

    either: tuple[str, ...]


class LearnSkill(BaseEffect, frozen=True, tag="learn-skill"):
    sets: Literal["own", "any", "primary", "secondary"]
    chosen: bool = False
    xp: int = 0  # if it is bought as an advancement
    credits: int = 0


class GainSkill(BaseEffect, frozen=True, tag="gain-skill"):
    """One that is known already is rolled again."""

    skill: str


class PickChange(BaseEffect, frozen=True, tag="pick-change"):
    """The player says which characteristic the item that caused this changes."""

    among: tuple[str, ...]
    steps: int


class PickGear(BaseEffect, frozen=True, tag="pick-gear"):
    """Starting equipment that comes as a choice."""

    among: tuple[str, ...]


class PickArchetype(BaseEffect, frozen=True, tag="pick-archetype"):
    pass


class RankSkills(BaseEffect, frozen=True, tag="rank-skills"):
    pass


class RollProfile(BaseEffect, frozen=True, tag="roll-profile"):
    pass


class RollPrice(BaseEffect, frozen=True, tag="roll-price"):
    """The variable part of the price of the item that caused this."""

    dice: str


class Sell(BaseEffect, frozen=True, tag="sell"):
    """Sells the item that caused this."""


class StartingXp(BaseEffect, frozen=True, tag="starting-xp"):
    """For the subject; with no subject, for each fighter of the gang in turn."""

    replaces: bool = False  # XP that the fighter has already


class FreeRecruit(BaseEffect, frozen=True, tag="free-recruit"):
    pass


class GainTerritory(BaseEffect, frozen=True, tag="gain-territory"):
    territory: str = ""  # with no field set, it is rolled on the gang's own table
    table: str = ""
    chosen: bool = False


class OfferItem(BaseEffect, frozen=True, tag="offer"):
    item: str


Effect = (
    Remind
    | Question
    | RollOn
    | Check
    | GiveCondition
    | EndCondition
    | Flee
    | InjuryDice
    | Credit
    | Modify
    | AddToCounter
    | Nominate
    | GiveMark
    | PassMark
    | DestroyMark
    | EndBattle
    | Injure
    | Heal
    | SitOut
    | Kill
    | Capture
    | Hate
    | RollAgain
    | EarnXp
    | Raise
    | LearnSkill
    | GainSkill
    | PickChange
    | PickGear
    | PickArchetype
    | RankSkills
    | RollProfile
    | RollPrice
    | Sell
    | StartingXp
    | FreeRecruit
    | GainTerritory
    | OfferItem
)
