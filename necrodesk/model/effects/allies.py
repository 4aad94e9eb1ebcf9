"""Effects of named characters and of alliances."""

from necrodesk.model.effects.base import BaseEffect
from necrodesk.model.effects.needs import FIGHTER, GAME, GANG


class FitOut(BaseEffect, frozen=True, tag="fit-out"):
    """A named character gains the rest of its card: fittings, powers, skills and a pet."""

    needs = FIGHTER


class MakeAlliance(BaseEffect, frozen=True, tag="make-alliance"):
    needs = GANG


class StrainAlliance(BaseEffect, frozen=True, tag="strain-alliance"):
    """The gang Tests the Alliance."""

    needs = GANG


class SummonDelegation(BaseEffect, frozen=True, tag="summon-delegation"):
    """The ally's fighters join the crew, with no roll for aid."""

    needs = GAME | GANG


class AppointTerritory(BaseEffect, frozen=True, tag="appoint-territory"):
    """The gang names one of its Territories to its ally, unless it has done so."""

    collects: bool = False  # that Territory then pays its Boons

    needs = GANG


class DrainDonor(BaseEffect, frozen=True, tag="drain-donor"):
    """Each characteristic that the subject has borrowed becomes this on its donor, for good."""

    to: int

    needs = GAME | FIGHTER


class FreeHire(BaseEffect, frozen=True, tag="free-hire"):
    """Some fighters of one type join a crew for this battle, at no cost."""

    among: tuple[str, ...]  # the ids of the types, of which the player picks one
    count: str = "1"
    for_rivals: bool = False  # each opponent is offered them, in place of the gang

    needs = GAME | GANG


class ReplacePet(BaseEffect, frozen=True, tag="replace-pet"):
    """The subject is a pet that has been lost, and its owner gains another."""

    needs = FIGHTER
