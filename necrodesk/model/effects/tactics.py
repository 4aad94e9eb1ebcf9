"""Effects that gang tactics and the Boons of Territories are built from."""

from typing import Literal

from necrodesk.model.effects.base import BaseEffect, Effects
from necrodesk.model.effects.needs import BATTLE, GANG, MODEL, Needs
from necrodesk.model.effects.selectors import When


class NameFighters(BaseEffect, frozen=True, tag="name-fighters"):
    """A player names some of `who`, and the effects happen to each."""

    prompt: str
    effects: Effects = ()
    count: str = "1"  # a number or dice; with none, any number
    or_fewer: bool = False
    fitting: When = When()  # what must hold of each
    activates: bool = False  # those who are Ready activate, together

    needs = BATTLE
    aimed = True

    def supplies(self, around: Needs) -> Needs:
        return around | MODEL


class RollAnew(BaseEffect, frozen=True, tag="roll-anew"):
    """The tactic that holds this is played on a roll, whose dice are then thrown again.

    A roll is named by a pattern for its task's kind and its ask's key, as in "queued/wound".
    """

    own: tuple[str, ...] = ()  # in a task about one of the gang's fighters
    rivals: tuple[str, ...] = ()  # in a task about an enemy, as a hit on that enemy is
    one_dice: bool = False  # it does not serve for a handful

    needs = BATTLE | GANG


class KeepTactic(BaseEffect, frozen=True, tag="keep-tactic"):
    """The tactic that caused this goes back into the hand."""

    needs = BATTLE | GANG


class DivertHit(BaseEffect, frozen=True, tag="divert-hit"):
    """A ranged hit that waits to land on the gang goes to the subject or, with none, is lost."""

    needs = BATTLE


class SetAmmo(BaseEffect, frozen=True, tag="set-ammo"):
    """One of the subject's weapons is emptied or loaded with no test, or each is tested.

    "restocked" is for those that were past reloading, for a reason that has now been cancelled.
    """

    to: Literal["empty", "loaded", "tested", "restocked"]

    needs = MODEL


class FitWeapons(BaseEffect, frozen=True, tag="fit-weapons"):
    """A player picks weapons of the fighters of `who`, which gain some abilities."""

    prompt: str
    keys: tuple[str, ...]
    among: tuple[str, ...] = ()  # the player adds `picks` of these keys, the same for each weapon
    picks: int = 1
    having: tuple[str, ...] = ()  # a weapon must have one of these keys,
    lacking: tuple[str, ...] = ()  # and none of these
    # "one each" is up to one for each fighter, counting any that the same cause has fitted.
    weapons: Literal["one", "up to one", "one each", "any", "all"] = "one"
    until: Literal["activation", "round", "battle"] = "battle"

    aimed = True


class CallUp(BaseEffect, frozen=True, tag="call-up"):
    """More of the gang come onto the battlefield."""

    count: str = "1"
    source: Literal["roster", "reinforcements"] = "roster"
    chosen: bool = False  # and then the player may take fewer

    needs = BATTLE | GANG


class Arrive(BaseEffect, frozen=True, tag="arrive"):
    """The subject, who was kept off the table, is placed on it."""

    needs = MODEL


class LeaveCrew(BaseEffect, frozen=True, tag="leave-crew"):
    """The subject takes no part in this battle after all."""

    needs = MODEL


class ClaimBounty(BaseEffect, frozen=True, tag="claim-bounty"):
    """The gang that began this is paid half of the subject's cost, rounded up."""

    needs = MODEL


class EachFavoured(BaseEffect, frozen=True, tag="each-favoured"):
    """Some effects for each of the crew whom this Territory has singled out for the cycle."""

    effects: Effects

    needs = BATTLE | GANG

    def supplies(self, around: Needs) -> Needs:
        return around | MODEL


class RedrawCrew(BaseEffect, frozen=True, tag="redraw-crew"):
    """Those of the starting crew who were drawn at random are drawn again."""

    needs = BATTLE | GANG


class Suppress(BaseEffect, frozen=True, tag="suppress"):
    """The subject is Suppressed whatever its abilities, unless it is Engaged or down."""

    needs = MODEL


class ActivateAgain(BaseEffect, frozen=True, tag="activate-again"):
    """The subject begins a whole activation, as if it were Ready."""

    needs = MODEL


class ScatterGrenades(BaseEffect, frozen=True, tag="scatter-grenades"):
    """One of the subject's Blast grenades makes these attacks, which all scatter, and runs out."""

    count: int

    needs = MODEL


class BuildHeat(BaseEffect, frozen=True, tag="build-heat"):
    """The subject, a sentry gun, has fired."""

    dice: int  # the Firepower dice that it rolled
    symbols: int | None  # the ammo symbols on those, if the app saw them

    access = "internal"
    needs = MODEL
