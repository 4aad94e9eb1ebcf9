"""Effects on what a gang holds, and on its standing with the law."""

from necrodesk.model.effects.base import BaseEffect
from necrodesk.model.effects.needs import GANG, ITEM


class GainTerritory(BaseEffect, frozen=True, tag="gain-territory"):
    territory: str = ""  # with no field set, it is rolled on the gang's own table
    table: str = ""
    chosen: bool = False

    access = "public"
    needs = GANG


class FindTerritory(BaseEffect, frozen=True, tag="find-territory"):
    """A random Underhive territory, which Outlaws must loot or move to."""

    needs = GANG
    needs_table = "territory"


class Resettle(BaseEffect, frozen=True, tag="resettle"):
    """The item that caused this is used up, and one of the gang's territories becomes another."""

    territory: str

    access = "internal"
    needs = ITEM


class Ruin(BaseEffect, frozen=True, tag="ruin"):
    """One of the gang's Territories, by its choice."""

    needs = GANG


class CollectBoons(BaseEffect, frozen=True, tag="collect-boons"):
    """Of the Territory that caused this; with none, of each in turn."""

    needs = GANG


class CollectMaterials(BaseEffect, frozen=True, tag="collect-materials"):
    """What a gang's Structures yield as a cycle begins."""

    needs = GANG


class RollReputation(BaseEffect, frozen=True, tag="roll-reputation"):
    """For the Territory that caused this."""

    dice: str

    access = "internal"
    needs = GANG


class Outlaw(BaseEffect, frozen=True, tag="outlaw"):
    needs = GANG


class Pardon(BaseEffect, frozen=True, tag="pardon"):
    """Outlaws pay their guild price."""

    needs = GANG
