"""Effects that bring a gang recruits and equipment."""

from necrodesk.model.base import Category
from necrodesk.model.effects.base import BaseEffect, Effects


class FreeRecruit(BaseEffect, frozen=True, tag="free-recruit"):
    ranks: tuple[Category, ...] = ("juve", "prospect", "ganger")  # the first that the gang has
    effects: Effects = ()  # on the recruit


class PickGear(BaseEffect, frozen=True, tag="pick-gear"):
    """Starting equipment that comes as a choice."""

    among: tuple[str, ...]


class PickArchetype(BaseEffect, frozen=True, tag="pick-archetype"):
    pass


class RankSkills(BaseEffect, frozen=True, tag="rank-skills"):
    pass


class RollProfile(BaseEffect, frozen=True, tag="roll-profile"):
    pass


class FreeGear(BaseEffect, frozen=True, tag="free-gear"):
    """Goods for the Stash."""

    worth: str
    own_list: bool = False  # otherwise they are Common ones
    one: bool = False
    carried: bool = False  # by the subject instead


class PickChange(BaseEffect, frozen=True, tag="pick-change"):
    """The player says which characteristic the item that caused this changes."""

    among: tuple[str, ...]
    steps: int


class RollPrice(BaseEffect, frozen=True, tag="roll-price"):
    """The variable part of the price of the item that caused this."""

    dice: str


class Sell(BaseEffect, frozen=True, tag="sell"):
    """Sells the item that caused this."""


class Invent(BaseEffect, frozen=True, tag="invent"):
    """A roll on the gang's rare trade chart, whose item is free."""


class OfferItem(BaseEffect, frozen=True, tag="offer"):
    item: str


class ScavengingRoll(BaseEffect, frozen=True, tag="scavenging-roll"):
    pass
