"""The parts of a close combat that lie round each fighter's attacks."""

from typing import Literal

from necrodesk.model.base import Value
from necrodesk.model.effects.attacks import Fight
from necrodesk.model.effects.base import BaseEffect, Effects
from necrodesk.model.effects.needs import MODEL

CombatPart = Literal["charge", "contact", "attacks", "reaction", "aftermath"]


class Turn(Value, frozen=True):
    """One fighter's attacks at one enemy, in a combat that goes by Initiative."""

    fighter_id: str
    initiative: int
    fight: Fight


class CloseCombat(BaseEffect, frozen=True, tag="close-combat"):
    """What is left of an exchange that the subject began, from this part on."""

    fight: Fight
    part: CombatPart = "charge"
    known_ticks: tuple[str, ...] = ()  # those that the tracker could tell as it began
    target_turns: bool = False  # to face the subject, before any Reaction attacks
    pushed: tuple[str, ...] = ()  # the ids of those whom the latest attacks have pushed back
    has_reacted: bool = False  # the target made its Reaction attacks first
    turns: tuple[Turn, ...] = ()  # those yet to strike, where the combat goes by Initiative
    opponents: tuple[str, ...] = ()  # the ids of those whom the subject faced as that began

    access = "internal"
    needs = MODEL
    waits_its_turn = True


class StartFight(BaseEffect, frozen=True, tag="start-fight"):
    """A Fight that an ability gives. The players are asked for the weapons and the target."""

    ticks: tuple[str, ...] = ()

    needs = MODEL
    waits_its_turn = True


class Reaction(BaseEffect, frozen=True, tag="reaction"):
    """The subject's Reaction attacks, for which the weapons are yet to be picked."""

    target: str
    turns: bool = False
    answers_attacks: bool = False  # and not a Retreat

    access = "internal"
    needs = MODEL
    waits_its_turn = True


class Retreat(BaseEffect, frozen=True, tag="retreat"):
    """The subject tries to leave a close combat."""

    distance: str = "D6"
    safe_if_it_fails: bool = False  # enemies then make no Reaction attacks
    purpose: str = "retreat"  # the name by which modifiers know its test

    needs = MODEL


class BreakOff(BaseEffect, frozen=True, tag="break-off"):
    """The end of a Retreat that worked, for a subject who is still standing."""

    distance: str

    access = "internal"
    needs = MODEL
    waits_its_turn = True


class ToTheFoe(BaseEffect, frozen=True, tag="to-the-foe"):
    """Some effects for the other fighter of the exchange that the subject is in."""

    effects: Effects

    needs = MODEL


class StopCharge(BaseEffect, frozen=True, tag="stop-charge"):
    """The subject's charge does not happen, and the activation is over."""

    needs = MODEL


class CounterCharge(BaseEffect, frozen=True, tag="counter-charge"):
    """The doer charges whoever has just charged the subject, and attacks first."""

    needs = MODEL
    waits_its_turn = True


class Shove(BaseEffect, frozen=True, tag="shove"):
    """Moves the subject out of any close combat, unless nothing may push that fighter."""

    prompt: str
    distance: str
    effects: Effects = ()  # what follows if the fighter is moved

    needs = MODEL


class RollAgainst(BaseEffect, frozen=True, tag="roll-against"):
    """Dice that are compared with one of the subject's characteristics, though not as its test."""

    characteristic: str
    dice: str = "D6"
    tries: int = 1  # they are rolled together, and one that passes is enough
    roll_under: bool = False  # the dice must not exceed it, where usually they must reach it
    ask_bonus: str = ""  # to the characteristic
    passed: Effects = ()
    failed: Effects = ()

    needs = MODEL


class FreeFight(BaseEffect, frozen=True, tag="free-fight"):
    """The subject makes its attacks on an enemy, even from the ground, and nobody reacts."""

    needs = MODEL
