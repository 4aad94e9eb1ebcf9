"""Effects of a campaign's calendar."""

from typing import Literal

from necrodesk.model.base import Category, Value
from necrodesk.model.effects.base import BaseEffect
from necrodesk.model.effects.needs import FIGHTER, GAME, GANG, Needs


class Bargain(Value, frozen=True):
    """A change of price or rarity. With no goods or traits named, it is for any item."""

    goods: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    recruits: tuple[Category, ...] = ()  # then it is for these, and for no item
    own_list: bool = False
    from_price: int = 0
    common: bool = False
    halves: bool = False
    less: int = 0
    least: int = 0


class Twist(BaseEffect, frozen=True, tag="twist"):
    """Something that holds for one battle and its aftermath, and stays in view."""

    name: str = ""  # the row's name and text serve when these are empty
    text: str = ""
    weekly: bool = False  # it is the gang's own, until the cycle ends
    winner_credits: str = ""
    winner_scavenging: int = 0
    scavenging: int = 0
    credits_per_dead: str = ""
    meat_per_dead: int = 0
    xp_for: Literal["", "notable", "shot", "melee"] = ""
    succumbs_on: int = 0
    loser_needs_six: bool = False  # to escape
    escort: str = ""  # its price
    festers_twice: bool = False
    bargain: Bargain | None = None
    afflicts: str = ""  # a condition, for random fighters of each crew
    afflicted: str = "1"

    def all_needs(self) -> Needs:
        return FIGHTER if self.weekly else GAME


class DrawPool(BaseEffect, frozen=True, tag="draw-pool"):
    pass


class OrderChallenges(BaseEffect, frozen=True, tag="order-challenges"):
    pass


class RollEvent(BaseEffect, frozen=True, tag="roll-event"):
    pass


class Enrol(BaseEffect, frozen=True, tag="enrol"):
    """A gang's allegiance and first Territories."""

    late: bool = False  # the cycle has begun, so its Boons are owed too

    needs = GANG


class Rest(BaseEffect, frozen=True, tag="rest"):
    """The choices that a gang has in Downtime."""

    needs = GANG


class Forfeit(BaseEffect, frozen=True, tag="forfeit"):
    """What a gang loses to the challenger whom it refused."""

    refuser: str

    access = "internal"
    needs = GANG
