"""Effects of the rules that only some gangs have."""

from necrodesk.model.effects.base import BaseEffect, Effects
from necrodesk.model.effects.needs import FIGHTER, GAME, GANG, MODEL


class LeadRitual(BaseEffect, frozen=True, tag="lead-ritual"):
    """The subject asks a god for its favour."""

    focus: str  # the id of the Post-cycle Action that the volunteer takes
    spawn: str  # the fighter type that a failed ritual makes of the volunteer

    needs = FIGHTER


class WorkOnRig(BaseEffect, frozen=True, tag="work-on-rig"):
    """With neither field, the subject spends kills for as long as the player likes."""

    clears: bool = False  # all glitches go
    free_tier: bool = False  # one item rises a tier

    needs = FIGHTER


class TakeUpgrade(BaseEffect, frozen=True, tag="take-upgrade"):
    """The subject gains whichever of these is open to its gang. It has been paid for."""

    among: tuple[str, ...]

    needs = FIGHTER


class TuneWeapon(BaseEffect, frozen=True, tag="tune-weapon"):
    """A fitting goes on one of the gang's weapons, until the next cycle ends."""

    fitting: str  # the id of its "gear:" ability

    needs = GANG


class ShedSurplus(BaseEffect, frozen=True, tag="shed-surplus"):
    """Fighters leave until the gang keeps to its quota for them."""

    of: str  # the type or category that the quota counts

    needs = GANG


class Restrain(BaseEffect, frozen=True, tag="restrain"):
    """Friends roll a D6 each to hold the subject down after a battle."""

    most: int
    need: int
    failed: Effects  # on the subject, if no dice reaches the need
    fumbled: Effects  # on each friend who rolls a 1

    needs = GAME | FIGHTER


class UseElixir(BaseEffect, frozen=True, tag="use-elixir"):
    """The elixir that carries this has its one use of the cycle."""

    weapons: tuple[str, ...] = ()  # it goes on a weapon with these traits, and not into a fighter
    effects: Effects = ()  # on the taker, who otherwise has "gear:elixir-" and its id

    needs = MODEL
