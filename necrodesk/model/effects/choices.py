"""Effects of lasting choices and of perks."""

from necrodesk.model.effects.base import BaseEffect
from necrodesk.model.effects.needs import FIGHTER, GANG, MODEL


class MakeChoice(BaseEffect, frozen=True, tag="make-choice"):
    """A lasting choice of the subject's or, with no subject, of the gang's."""

    choice: str
    again: bool = False  # it is asked even if it has been made
    option: str = ""  # this is picked, with no question

    needs = GANG


class GainPerk(BaseEffect, frozen=True, tag="gain-perk"):
    """One entry of a list of perks. Unless it is an advance, it is a free pick that is owed."""

    perks: str  # the list's id
    chosen: bool = True
    as_advance: bool = False
    xp: int = 0
    credits: int = 0
    granted: bool = False  # it comes free, though it is not owed

    needs = FIGHTER


class FoundAnew(BaseEffect, frozen=True, tag="found-anew"):
    """A gang that has broken up with its Leader's death starts again."""

    needs = GANG


class Takings(BaseEffect, frozen=True, tag="takings"):
    """Credits for the subject's gang or, if the dice show a double, for a rival."""

    credits: str

    needs = MODEL
