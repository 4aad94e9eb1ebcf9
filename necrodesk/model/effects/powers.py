"""Effects by which Wyrd Powers are learnt and cast, and Articles of Faith invoked."""

from necrodesk.model.effects.base import BaseEffect, Effects
from necrodesk.model.effects.needs import FIGHTER, MODEL, Needs


class LearnPower(BaseEffect, frozen=True, tag="learn-power"):
    """The subject learns a Wyrd Power, and so is a psyker."""

    among: tuple[str, ...] = ()  # ids of lists; with none, those that the fighter may start with
    universal: bool = False  # the universal disciplines are among them
    chosen: bool = True
    for_the_battle: bool = False
    xp: int = 0  # if it is bought as an advancement
    credits: int = 0

    access = "public"

    def all_needs(self) -> Needs:
        return MODEL if self.for_the_battle else FIGHTER


class StartingPowers(BaseEffect, frozen=True, tag="starting-powers"):
    """A psyker picks the powers that it comes with, and has yet to pick."""

    needs = FIGHTER


class CastPower(BaseEffect, frozen=True, tag="cast-power"):
    """The subject picks one of its powers, and casts it."""

    untested: bool = False  # it works with no test, and so cannot be Disrupted
    among: tuple[str, ...] = ()  # the ids of powers that are offered in place of its own

    needs = MODEL
    needs_table = "perils"


class CastAgain(BaseEffect, frozen=True, tag="cast-again"):
    """The subject may try the power that brought Perils again for nothing, or else one of its own.

    Any activation of its then ends, and the effects follow.
    """

    effects: Effects

    needs = MODEL
    needs_table = "perils"


class MaintainPower(BaseEffect, frozen=True, tag="maintain-power"):
    free: bool = False  # with no action, and so with no bonus and no other casting

    needs = MODEL
    needs_table = "perils"


class Backfire(BaseEffect, frozen=True, tag="backfire"):
    """The power that brought Perils strikes its own psyker."""

    needs = MODEL


class SpendTokens(BaseEffect, frozen=True, tag="spend-tokens"):
    """If a D6 is no higher than the subject's tokens, they all go, and the effects follow."""

    effects: Effects

    needs = MODEL


class DoerCheck(BaseEffect, frozen=True, tag="doer-check"):
    """Whoever began the effect takes a test, even if Out of Action. The subject stays the same."""

    characteristic: str
    passed: Effects = ()
    failed: Effects = ()
    ask_bonus: str = ""
    on_double_six: Effects = ()

    needs = MODEL


class RollToHit(BaseEffect, frozen=True, tag="roll-to-hit"):
    """Whoever began the effect rolls to hit the subject, as with a shot at Short range."""

    passed: Effects

    needs = MODEL


class Jinx(BaseEffect, frozen=True, tag="jinx"):
    """The subject takes an Ammo test for a weapon that the players pick."""

    needs = MODEL


class EmptyWeapons(BaseEffect, frozen=True, tag="empty-weapons"):
    """Each of the subject's weapons that has one of these traits is Out of Ammo."""

    traits: tuple[str, ...]

    needs = MODEL


class Hurl(BaseEffect, frozen=True, tag="hurl"):
    """The subject is thrown, and the players say what it strikes."""

    prompt: str
    dice: str  # for the inches
    impact: Effects  # on it if it strikes anything, and on a fighter whom it strikes
    at_an_edge: Effects = ()  # with none, an edge does not stop it

    needs = MODEL


class Imbue(BaseEffect, frozen=True, tag="imbue"):
    """The item that carries this gives its bearer a special rule from now on."""

    rule: str

    needs = MODEL


class InvokeArticle(BaseEffect, frozen=True, tag="invoke-article"):
    article: str = ""  # with none, the player picks one
    untested: bool = False  # it works with no Faith dice

    needs = MODEL


class GainFaith(BaseEffect, frozen=True, tag="gain-faith"):
    dice: str  # for how many Faith dice the subject's gang gains

    needs = MODEL


class BarPower(BaseEffect, frozen=True, tag="bar-power"):
    """One of the subject's powers is named, and cannot be used in this round."""

    needs = MODEL
