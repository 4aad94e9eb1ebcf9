"""Effects of the abilities that act before or after a battle."""

from typing import Literal

from necrodesk.model.base import Category
from necrodesk.model.effects.base import BaseEffect, Effects
from necrodesk.model.effects.needs import (
    BATTLE,
    FIGHTER,
    GAME,
    GANG,
    ITEM,
    MODEL,
    Needs,
    for_another_fighter,
)


class GainCredits(BaseEffect, frozen=True, tag="gain-credits"):
    """Straight into the Stash."""

    credits: str

    needs = GANG


class TakeReputation(BaseEffect, frozen=True, tag="take-reputation"):
    """Each rival in this game loses it, and the gang gains it once."""

    amount: str

    needs = GAME | GANG


class ChangeReputation(BaseEffect, frozen=True, tag="change-reputation"):
    by: int

    needs = GANG


class HealInjuries(BaseEffect, frozen=True, tag="heal-injuries"):
    """All of the subject's Lasting Injuries go."""

    needs = FIGHTER


class RollUnderAdvances(BaseEffect, frozen=True, tag="roll-under-advances"):
    """The effects happen on a D6 of no more than the subject's number of Advancements."""

    effects: Effects

    needs = FIGHTER


class SwellCrew(BaseEffect, frozen=True, tag="swell-crew"):
    """The player may bring on some who were left at home, on top of the crew."""

    count: str
    having: str  # the id of a special rule that each must have
    categories: tuple[Category, ...]

    needs = BATTLE | GANG


class InNextBattle(BaseEffect, frozen=True, tag="in-next-battle"):
    """The effects wait until the subject is next deployed. The note is for the gang's next game."""

    effects: Effects = ()
    note: str = ""

    needs = FIGHTER

    def supplies(self, around: Needs) -> Needs:
        return around | MODEL


class Malfunction(BaseEffect, frozen=True, tag="malfunction"):
    """An injury that falls on one of the subject's items, at random."""

    among: Literal["weapons", "guns", "augmented"]
    effects: Effects  # they bring the injury
    flaw: str  # the id of the gear that is then fitted to the item, until that injury goes
    otherwise: Effects = ()  # for a fighter with no such item

    needs = FIGHTER


class RollForLoyalty(BaseEffect, frozen=True, tag="roll-for-loyalty"):
    """A D6, less the Reputation lost in this game. It fails on 1 or less, but never on a 6."""

    failed: Effects

    needs = GAME | FIGHTER


class TestOnRoster(BaseEffect, frozen=True, tag="test-on-roster"):
    """A test by the card alone, for a fighter who need not be in any battle."""

    __test__ = False  # It is not for pytest to collect.

    characteristic: str
    of: Literal["subject", "rival-leader"] = "subject"
    passed: Effects = ()
    failed: Effects = ()

    needs = FIGHTER


class FitToFight(BaseEffect, frozen=True, tag="fit-to-fight"):
    """Out of Recovery in time for this battle."""

    flesh_wound: bool = False  # with which the fighter starts it

    needs = GAME | FIGHTER


class EnlargeCrew(BaseEffect, frozen=True, tag="enlarge-crew"):
    by: int = 1

    needs = GAME | GANG


class BorrowBoons(BaseEffect, frozen=True, tag="borrow-boons"):
    """One of a rival's Territories pays this gang too, once."""

    needs = GAME | GANG


class RevealTactic(BaseEffect, frozen=True, tag="reveal-tactic"):
    """One of each rival's, at random."""

    needs = GAME | GANG


class UseOnFighter(BaseEffect, frozen=True, tag="use-on-fighter"):
    """The item that caused this is used up on its bearer or, from the Stash, on anybody."""

    effects: Effects

    needs = ITEM

    def supplies(self, around: Needs) -> Needs:
        return for_another_fighter(around)


class BionicStrain(BaseEffect, frozen=True, tag="bionic-strain"):
    """The effects happen on a D6 below the number of injuries that gear has rebuilt."""

    effects: Effects

    needs = FIGHTER


class Recruited(BaseEffect, frozen=True, tag="recruited"):
    """What abilities do as the subject joins the gang."""

    access = "internal"
    needs = FIGHTER
