"""Effects of a campaign's calendar."""

from necrodesk.model.base import Category, Value
from necrodesk.model.effects.base import BaseEffect
from necrodesk.model.effects.needs import GANG


class Bargain(Value, frozen=True):
    """A change of price or rarity. With no goods, traits or categories, it is for any item."""

    goods: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()  # of items, such as "chem"
    recruits: tuple[Category, ...] = ()  # then it is for these, and for no item
    own_list: bool = False
    trading_post: bool = False  # then it is not for what is bought from an own list
    from_price: int = 0
    common: bool = False
    less_rare: int = 0
    less_illegal: int = 0  # as `less_rare`, for all Illegal goods, in an ability of the gang's
    # Copies of the Trading Post's weapons are on sale too, for this percentage of the price.
    counterfeits_at: int = 0
    flaws: dict[str, str] = {}  # the trait that such a copy gains, for "melee" and for "ranged"
    # It is for all Illegal goods; or for all goods whose Rarity or Legality is at most this.
    illegal: bool = False
    up_to_rarity: int = 0
    percent_off: int = 0  # the price then rounds up to 5
    halves: bool = False
    less: int = 0
    least: int = 0
    once: bool = False  # it is spent on the first item that it makes cheaper
    name: str = ""  # of what brought it, if the shop is to say so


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


class Endure(BaseEffect, frozen=True, tag="endure"):
    """An Enduring gang is founded again, in the campaign that it has come to."""

    access = "internal"
    must_be_done = True
    needs = GANG


class Forfeit(BaseEffect, frozen=True, tag="forfeit"):
    """What a gang loses to the challenger whom it refused."""

    refuser: str

    access = "internal"
    needs = GANG
