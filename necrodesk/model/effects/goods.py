"""Effects that bring a gang recruits and equipment."""

from necrodesk.model.base import Category
from necrodesk.model.effects.base import BaseEffect, Effects
from necrodesk.model.effects.needs import FIGHTER, GAME, GANG, ITEM, Needs, for_another_fighter


class FreeRecruit(BaseEffect, frozen=True, tag="free-recruit"):
    ranks: tuple[Category, ...] = ("juve", "prospect", "ganger")  # the first that the gang has
    effects: Effects = ()  # on the recruit
    type_id: str = ""  # the very type, among those ranks

    access = "public"
    needs = GANG

    def supplies(self, around: Needs) -> Needs:
        return for_another_fighter(around)


class PickGear(BaseEffect, frozen=True, tag="pick-gear"):
    """Starting equipment that comes as a choice."""

    among: tuple[str, ...]

    needs = FIGHTER


class PickArchetype(BaseEffect, frozen=True, tag="pick-archetype"):
    needs = FIGHTER


class RankSkills(BaseEffect, frozen=True, tag="rank-skills"):
    needs = GANG


class RollProfile(BaseEffect, frozen=True, tag="roll-profile"):
    needs = FIGHTER


class FreeGear(BaseEffect, frozen=True, tag="free-gear"):
    """Goods for the Stash."""

    worth: str
    own_list: bool = False  # otherwise they are Common ones
    one: bool = False
    carried: bool = False  # by the subject instead

    access = "public"
    needs = GANG

    def all_needs(self) -> Needs:
        return FIGHTER if self.carried else GANG


class LuckyFind(BaseEffect, frozen=True, tag="lucky-find"):
    """The player names some Rare goods, and one of them, at random, goes to the Stash."""

    up_to_rarity: int
    named: int = 3

    access = "public"
    needs = GANG


class PickChange(BaseEffect, frozen=True, tag="pick-change"):
    """The player says which characteristic the item that caused this changes."""

    among: tuple[str, ...]
    steps: int

    access = "public"
    needs = ITEM
    idle_without = ITEM - GANG


class RollPrice(BaseEffect, frozen=True, tag="roll-price"):
    """The variable part of the price of the item that caused this."""

    dice: str

    access = "internal"
    needs = ITEM


class Sell(BaseEffect, frozen=True, tag="sell"):
    """Sells the item that caused this."""

    access = "internal"
    needs = ITEM


class Invent(BaseEffect, frozen=True, tag="invent"):
    """A roll on the gang's rare trade chart, whose item is free."""

    needs = GANG
    needs_table = "rare-trade"


class OfferItem(BaseEffect, frozen=True, tag="offer"):
    item: str

    needs = GANG
    needs_table = "rare-trade"


class ScavengingRoll(BaseEffect, frozen=True, tag="scavenging-roll"):
    needs = GAME | GANG
    needs_table = "scavenging"
