"""Effects of Rackets, Intrigues and a gang's side of the law."""

from necrodesk.model.base import Category
from necrodesk.model.effects.base import BaseEffect, Effects
from necrodesk.model.effects.holders import Row
from necrodesk.model.effects.needs import FIGHTER, GAME, GANG, MODEL, Needs, for_another_fighter


class PickOne(BaseEffect, frozen=True, tag="pick-one"):
    """The player picks one of some rows, whose effects happen. The first is the usual one."""

    prompt: str
    options: tuple[Row, ...]


class Loan(BaseEffect, frozen=True, tag="loan"):
    """Something that a gang has for as long as it has the ability that says so."""

    goods: tuple[str, ...] = ()  # the player picks one
    or_any_weapon: bool = False  # the list is not known to be whole
    to_each: tuple[Category, ...] = ()  # with none, there is one, and it goes to the Stash
    hanger_on: str = ""  # the id of a type, or "any"

    needs = GANG


class SettleLoans(BaseEffect, frozen=True, tag="settle-loans"):
    """The gang gains each `Loan` that it is due, and loses any other."""

    needs = GANG


class KeepOneHolding(BaseEffect, frozen=True, tag="keep-one-holding"):
    """Of the gang's holdings of this group, all but one go back to the pool."""

    group: str

    access = "internal"
    needs = GANG


class ChangeAlignment(BaseEffect, frozen=True, tag="change-alignment"):
    """By the gang's own choice."""

    needs = GANG


class ChangeSides(BaseEffect, frozen=True, tag="change-sides"):
    """The subject is one of a rival's crew until the battle is over."""

    needs = MODEL


class RedrawIntrigue(BaseEffect, frozen=True, tag="redraw-intrigue"):
    place: int  # in the gang's hand

    access = "internal"
    needs = GAME | GANG


class TakeDose(BaseEffect, frozen=True, tag="take-dose"):
    """The subject does what the action of these goods does, and uses none of them up."""

    goods: str

    needs = MODEL


class StashGoods(BaseEffect, frozen=True, tag="stash-goods"):
    goods: str
    count: str = "1"

    needs = GANG


class BestowSkill(BaseEffect, frozen=True, tag="bestow-skill"):
    """For nothing. To a fighter who has it, nothing happens."""

    skill: str

    needs = FIGHTER


class AmongCrew(BaseEffect, frozen=True, tag="among-crew"):
    """After a battle, the player picks one of the gang who took part and is still with it."""

    prompt: str
    effects: Effects
    categories: tuple[Category, ...] = ()

    needs = GAME | GANG

    def supplies(self, around: Needs) -> Needs:
        return for_another_fighter(around)


class Ordeal(BaseEffect, frozen=True, tag="ordeal"):
    """A test on one D6 by the subject's card, in which a natural 1 has its own price."""

    characteristic: str
    modifier: int = 0
    passed: Effects = ()
    on_a_one: Effects = ()

    needs = FIGHTER


class RaiseTheDead(BaseEffect, frozen=True, tag="raise-the-dead"):
    """The subject, or with none a dead fighter whom the player picks, rejoins the roster."""

    effects: Effects = ()  # on that fighter

    needs = GANG

    def supplies(self, around: Needs) -> Needs:
        return for_another_fighter(around)


class BuyResurrection(BaseEffect, frozen=True, tag="buy-resurrection"):
    """The subject's gang pays whoever sells it."""

    needs = FIGHTER
