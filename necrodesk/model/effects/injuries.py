"""Effects that a fighter carries home: injuries, capture and death."""

from typing import Literal

from necrodesk.model.effects.base import BaseEffect, Effects
from necrodesk.model.effects.needs import FIGHTER, GAME, INJURY, MODEL, Needs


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
    before_battle: Effects = ()
    convalescence: bool = False
    skill: str = ""  # that it brings
    harmless_with: str = ""  # a skill; to a fighter who has it, nothing happens
    once: bool = False  # nothing happens the second time
    names_foe: bool = False  # it gives the skill `harmless_with` against the gang to blame
    hates: Literal["", "gang type", "gang", "attacker"] = ""  # whom it is held against
    id: str = ""  # the row's serves when this and `name` are empty

    access = "public"
    needs = FIGHTER

    def supplies(self, around: Needs) -> Needs:
        return GAME | INJURY  # to `before_battle`


class Suffer(BaseEffect, frozen=True, tag="suffer"):
    """A Lasting Injury. What stays on the card is the edition's injury with the row's id."""

    fate: Literal[
        "", "fit", "convalescence", "recovery", "captured", "ransomed", "critical", "dead"
    ] = ""
    # These three add to what the injury says of itself.
    skill: str = ""  # with it known already, nothing happens
    once: bool = False
    names_foe: bool = False
    attacker_xp: int = 0
    mends: bool = False  # its player may drop one earlier injury
    at_once: Effects = ()  # what happens on the table, if it is rolled during the battle

    needs = FIGHTER
    needs_table = "lasting-injuries"

    def supplies(self, around: Needs) -> Needs:
        return around | MODEL  # to `at_once`


class LastingInjury(BaseEffect, frozen=True, tag="lasting-injury"):
    eaten: bool = False  # the subject stays on the table, unless the result is grave
    never: tuple[str, ...] = ()  # outside a battle, the ids of rows that are rolled again

    needs = FIGHTER
    needs_table = "lasting-injuries"


class EnterRecovery(BaseEffect, frozen=True, tag="enter-recovery"):
    """Into Recovery, with no injury."""

    needs = FIGHTER


class Kill(BaseEffect, frozen=True, tag="kill"):
    gang_keeps_gear: bool = False

    access = "public"
    needs = FIGHTER


class Capture(BaseEffect, frozen=True, tag="capture"):
    needs = FIGHTER | GAME


class Escape(BaseEffect, frozen=True, tag="escape"):
    with_gear: bool = True

    needs = FIGHTER


class DealWithCaptive(BaseEffect, frozen=True, tag="deal-with-captive"):
    """The cause names the Captive as a thing. On the Campaign tab it names no gang."""

    access = "internal"


class Hate(BaseEffect, frozen=True, tag="hate"):
    whom: Literal["attacker", "leader", "gang", "house"]

    needs = FIGHTER | GAME


class Dismiss(BaseEffect, frozen=True, tag="dismiss"):
    with_gear: bool = False

    access = "public"
    needs = FIGHTER
