"""Whom an effect touches, and when."""

from typing import Literal

from necrodesk.model.base import Category, ModelStatus, Value
from necrodesk.model.effects.needs import BATTLE, GAME, GANG, MODEL, NOTHING, Needs

Moment = Literal[
    "deployment",
    "round_start",
    "turn_start",  # of the gang's own turn; where gangs share a round, of the Action phase
    "action_start",
    "activation",
    "activation_end",
    "charge",  # the subject declares one
    "charged",  # the subject is its target
    "wound",
    "wound_regained",
    "takedown",
    "tactic",  # a gang plays one
    # Only the power or the Article itself hears these.
    "cast",  # it takes effect on the subject
    "miscast",  # the subject tried it, and failed
    "lapse",  # it has lasted its time on the subject
    "end_phase_start",
    "end_phase",
    "round_end",
    "flight",  # a gang quits the battlefield by choice
    "battle_end",
    # The attacker's abilities hear these. The subject is the attacker,
    "blast_fired",  # once for each marker or template
    "blast_landed",
    "ammo_test",  # firing has called for one
    "out_of_ammo",
    # and here it is the target.
    "unsaved_wound",
    "injury",  # Injury dice are due
    "hit",  # it is over, and the target is still there
]
OnceA = Literal["", "combat", "round", "game"]
Until = Literal["battle", "round", "next_roll"]
Gangs = Literal[
    "any",
    "own",
    "rival",
    "attacker",
    "defender",
    "winner",
    "loser",
    "drew",
    "bottled",
    "quit",
    "present",
    "ascendant",
    "bystanders",
]


class Who(Value, frozen=True):
    among: Literal["subject", "doer", "battlefield", "crews"] = "subject"
    gangs: Gangs = "any"
    with_mark: str = ""
    without_mark: str = ""
    statuses: tuple[ModelStatus, ...] = ()
    but_not: tuple[ModelStatus, ...] = ()
    categories: tuple[Category, ...] = ()
    except_categories: tuple[Category, ...] = ()
    subtype: str = ""
    condition: str = ""
    without_condition: str = ""
    hurt: bool = False  # has lost a Wound or has a Flesh Wound
    ready: bool = False
    others: bool = False  # the subject is left out
    at_random: bool = False
    out_of_ammo: bool = False  # has a weapon that is
    vehicles: bool = False  # where fighters are named or drawn at random, a vehicle may be too

    def needs(self) -> Needs:
        return MODEL if self.among == "subject" else BATTLE


class When(Value, frozen=True):
    """Every field that is set must hold."""

    from_round: int = 0
    to_round: int = 0
    counter: str = ""  # is above zero
    no_counter: str = ""
    active_mark: str = ""  # is held by an Active fighter
    vacant_mark: str = ""  # has no holder, or its holder went down or left
    last_gang: bool = False  # at most one gang is on the battlefield
    some_gang: Gangs = "any"
    somebody: Who | None = None
    nobody: Who | None = None
    tally: str = ""  # lies between `at_least` and `at_most`; with neither, is above zero
    at_least: int | None = None
    at_most: int | None = None
    tally_of: Gangs | Literal["subject"] = "own"
    side: Gangs = "any"  # the gang concerned is one of these
    first_meeting: bool = False
    # These are about the subject.
    subject: Who | None = None
    condition: str = ""
    statuses: tuple[ModelStatus, ...] = ()
    mark: str = ""
    old_mark: str = ""  # held since an earlier round
    has: str = ""  # the key of an ability
    lacks: str = ""
    flesh_wounded: bool | None = None
    wounded: bool | None = None  # has lost a Wound
    hurt: bool | None = None  # in either of those ways
    ready: bool | None = None
    # These are about the cause.
    fact: str = ""
    not_fact: str = ""

    @property
    def is_about_the_subject(self) -> bool:
        named = self.condition, self.mark, self.old_mark, self.has, self.lacks
        states = self.flesh_wounded, self.wounded, self.hurt, self.ready
        if self.subject or self.statuses or any(named):
            return True
        return any(each is not None for each in states)

    def needs(self) -> Needs:
        if self == When():
            return NOTHING
        found = GAME
        if self.tally or self.active_mark:
            found |= BATTLE
        if self.first_meeting:
            found |= GANG
        if self.is_about_the_subject:
            found |= MODEL
        for who in (self.somebody, self.nobody):
            if who and who.among == "subject":
                found |= MODEL
        return found
