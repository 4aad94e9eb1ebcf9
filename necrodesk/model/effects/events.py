"""Effects of a system's event tables."""

from necrodesk.model.effects.base import BaseEffect
from necrodesk.model.effects.holders import Table
from necrodesk.model.effects.needs import GANG


class Gain(BaseEffect, frozen=True, tag="gain"):
    """Straight onto the gang's books."""

    what: str  # "credits", "reputation" or the id of one of the system's resources
    amount: str
    lost: bool = False

    access = "public"
    needs = GANG


class RollOnEvents(BaseEffect, frozen=True, tag="roll-on-events"):
    """It carries its table, so that a change to the system leaves a roll that is due as it was."""

    table: Table
