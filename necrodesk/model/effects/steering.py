"""Effects that ask, roll or repeat, and so steer the effects inside them."""

from typing import Literal

from necrodesk.model.base import Amount, Category
from necrodesk.model.effects.base import BaseEffect, Effects
from necrodesk.model.effects.holders import Table, Trigger
from necrodesk.model.effects.needs import (
    BATTLE,
    CARRIER,
    FIGHTER,
    GAME,
    GANG,
    MARK,
    MODEL,
    NOTHING,
    TABLE,
    Needs,
    for_another_fighter,
)
from necrodesk.model.effects.selectors import Gangs


class Remind(BaseEffect, frozen=True, tag="remind"):
    """Before or in a battle, the reminder also stays in view."""

    text: str

    access = "public"


class Announce(BaseEffect, frozen=True, tag="announce"):
    """Waits until the players say that it is done."""

    text: str

    access = "public"


class Distance(BaseEffect, frozen=True, tag="distance"):
    prompt: str
    dice: str
    random_direction: bool = False
    purpose: str = ""  # the subject's modifiers to this bear on it, if there is a subject

    access = "public"


class Question(BaseEffect, frozen=True, tag="ask"):
    """Something that only the players know."""

    prompt: str
    detail: str = ""
    yes: Effects = ()
    no: Effects = ()
    fact: str = ""  # it is not asked if the cause knows this already

    access = "public"


class RollOn(BaseEffect, frozen=True, tag="roll"):
    table: Table
    plus_counter: str = ""
    plus_characteristic: str = ""
    modifier: Amount | None = None
    ask_bonus: str = ""  # a modifier that depends on the battlefield
    less_round: bool = False  # the number of the round is taken off
    purpose: str = ""  # the subject's modifiers to this bear on it, such as "spotting"

    access = "public"

    def all_needs(self) -> Needs:
        found = NOTHING
        if self.purpose:
            found |= MODEL
        if self.plus_counter or self.less_round:
            found |= BATTLE
        if self.plus_characteristic:
            found |= FIGHTER
        return found


class RollAgain(BaseEffect, frozen=True, tag="roll-again"):
    """More rolls on the table that caused this."""

    times: str
    never: tuple[str, ...] = ()  # row ids that are rolled again
    once: tuple[str, ...] = ()

    needs = TABLE


class Check(BaseEffect, frozen=True, tag="check"):
    characteristic: str
    passed: Effects = ()
    failed: Effects = ()
    ask_bonus: str = ""
    modifier: Amount | None = None
    steadied: bool = False  # by friends nearby, as a Nerve test is
    purpose: str = ""  # modifiers to this bear on it too, such as "footing"

    access = "public"
    aimed = True

    def supplies(self, around: Needs) -> Needs:
        return around | MODEL


class Sixes(BaseEffect, frozen=True, tag="sixes"):
    dice: int
    results: tuple[Effects, ...]  # for one 6, for two, and so on


class Pick(BaseEffect, frozen=True, tag="pick"):
    """The players say whom some effects touch."""

    prompt: str
    effects: Effects
    detail: str = ""
    only_one: bool = False
    gangs: Gangs | None = None  # they name one of these, or none, in place of fighters

    access = "public"
    aimed = True

    def all_needs(self) -> Needs:
        return BATTLE if self.gangs else self.who.needs()

    def supplies(self, around: Needs) -> Needs:
        return around | (GANG if self.gangs else MODEL)


class Each(BaseEffect, frozen=True, tag="each"):
    """Some effects for each fighter of `who`, or else for each of some gangs."""

    effects: Effects
    gangs: Gangs | None = None
    one_at_random: bool = False  # of the gangs
    times: str = ""  # a tally

    access = "public"
    aimed = True

    def all_needs(self) -> Needs:
        if self.gangs is None:
            return self.who.needs()
        return BATTLE if self.times else GAME

    def supplies(self, around: Needs) -> Needs:
        return around | (GANG if self.gangs else MODEL)


class HowMany(BaseEffect, frozen=True, tag="how-many"):
    """The players say how many times some effects happen."""

    prompt: str
    most: str  # a counter
    effects: Effects
    least: int = 0
    detail: str = ""

    access = "public"
    needs = BATTLE


class AmongRoster(BaseEffect, frozen=True, tag="among-roster"):
    """Some effects for fighters of the gang, whether or not they fought."""

    effects: Effects
    how: Literal["random", "chosen", "rolled"] = "random"
    count: str = "1"
    need: int = 6  # on each fighter's D6
    categories: tuple[Category, ...] = ()
    recovering: bool = False

    access = "public"
    needs = GANG

    def supplies(self, around: Needs) -> Needs:
        return for_another_fighter(around)


class Linger(BaseEffect, frozen=True, tag="linger"):
    """Adds a trigger for the rest of the battle."""

    trigger: Trigger
    text: str
    stacks: bool = True

    access = "public"
    needs = BATTLE

    def supplies(self, around: Needs) -> Needs:
        return around - (MARK - MODEL) | CARRIER


class Expire(BaseEffect, frozen=True, tag="expire"):
    """Removes the mark, lingering trigger, given ability or injury that carries this."""

    access = "public"
    needs = GAME | CARRIER
    idle_without = CARRIER
