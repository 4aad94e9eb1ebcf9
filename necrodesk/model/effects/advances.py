"""Effects by which a fighter improves."""

from typing import Literal

from necrodesk.model.base import Category
from necrodesk.model.effects.base import BaseEffect
from necrodesk.model.effects.needs import FIGHTER, GANG, MODEL


class EarnXp(BaseEffect, frozen=True, tag="earn-xp"):
    amount: str

    needs = MODEL


class GainXp(BaseEffect, frozen=True, tag="gain-xp"):
    amount: str

    access = "public"
    needs = FIGHTER


class StartingXp(BaseEffect, frozen=True, tag="starting-xp"):
    """For the subject; with no subject, for each fighter of the gang in turn."""

    replaces: bool = False  # XP that the fighter has already

    needs = GANG


class Raise(BaseEffect, frozen=True, tag="raise"):
    """A characteristic, or one of two at even odds."""

    either: tuple[str, ...]

    needs = FIGHTER


class PickRaise(BaseEffect, frozen=True, tag="pick-raise"):
    either: tuple[str, ...]
    credits: int

    needs = FIGHTER
    needs_table = "ganger-advancement"


class PricedRaise(BaseEffect, frozen=True, tag="priced-raise"):
    """One of these characteristics, which adds to the fighter's cost and takes no XP."""

    either: tuple[str, ...]
    credits: int

    needs = FIGHTER
    needs_table = "advancement"


class PickAdvance(BaseEffect, frozen=True, tag="pick-advance"):
    """A roll on this table. The player takes one effect of that row, or of any lower one."""

    table: str

    needs = FIGHTER
    needs_table = "advancement"


class LearnSkill(BaseEffect, frozen=True, tag="learn-skill"):
    sets: Literal["own", "any", "primary", "secondary"] = "own"
    chosen: bool = False
    xp: int = 0  # if it is bought as an advancement
    credits: int = 0
    skill: str = ""  # this very one; if it is known already, the table is rolled on again
    among: tuple[str, ...] = ()  # the ids of skill sets, in place of `sets`

    access = "public"
    needs = FIGHTER


class Promote(BaseEffect, frozen=True, tag="promote"):
    """An advancement to another rank, with a random Primary skill."""

    to: Category
    xp: int
    credits: int

    needs = FIGHTER


class RollAdvance(BaseEffect, frozen=True, tag="roll-advance"):
    """On whichever table is the subject's."""

    needs = FIGHTER
    needs_table = "advance"


class GangerAdvance(BaseEffect, frozen=True, tag="ganger-advance"):
    needs = FIGHTER
    needs_table = "ganger-advancement"
