"""Effects on the models in a battle: their statuses, wounds, conditions and marks."""

from typing import Literal

from necrodesk.model.base import ModelStatus
from necrodesk.model.effects.base import BaseEffect


class SetStatus(BaseEffect, frozen=True, tag="set-status"):
    # With none, the players say: it matters now, and they may not have been noting it.
    status: ModelStatus | None = None


class Flee(BaseEffect, frozen=True, tag="flee"):
    unharmed: bool = False  # this round's harm to the fighter never happened


class Harm(BaseEffect, frozen=True, tag="harm"):
    """Harm that needs no hit, and allows no save."""

    takes: Literal["wound", "flesh-wound", "injury-dice"]
    credited: bool = False  # an attack caused it, so somebody may earn the takedown


class GiveCondition(BaseEffect, frozen=True, tag="give-condition"):
    condition: str


class EndCondition(BaseEffect, frozen=True, tag="end-condition"):
    condition: str


class GiveMark(BaseEffect, frozen=True, tag="give-mark"):
    mark: str
    chosen: bool = False  # a player picks one holder from among `who`
    optional: bool = False  # and may keep the present one


class PassMark(BaseEffect, frozen=True, tag="pass-mark"):
    """The mark leaves its holder for a Standing fighter whom the players name."""

    prompt: str


class FindWeapon(BaseEffect, frozen=True, tag="find-weapon"):
    """For this battle only."""

    goods: str


class Spawn(BaseEffect, frozen=True, tag="spawn"):
    """Models of no gang."""

    name: str
    profile: dict[str, int]
    count: str = "1"
    per: str = ""  # a tally
    goods: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    mark: str = ""


class Enter(BaseEffect, frozen=True, tag="enter"):
    """A gang places the starting crew that it kept off the table."""

    text: str
    action: str


class GroupActivation(BaseEffect, frozen=True, tag="group-activation"):
    pass


class NerveTests(BaseEffect, frozen=True, tag="nerve-tests"):
    """For the friends near the subject, who has just fallen."""
