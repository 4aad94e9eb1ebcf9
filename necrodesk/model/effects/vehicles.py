"""Work on a vehicle between battles. The cause of each names an item."""

from necrodesk.model.effects.base import BaseEffect
from necrodesk.model.effects.needs import ITEM


class NegotiateRepairs(BaseEffect, frozen=True, tag="negotiate-repairs"):
    access = "internal"
    needs = ITEM


class TakeOffUpgrade(BaseEffect, frozen=True, tag="take-off-upgrade"):
    access = "internal"
    needs = ITEM
