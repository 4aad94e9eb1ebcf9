"""Grenades that are delivered in some other way than by a throw."""

from necrodesk.model.effects.base import BaseEffect, Effects
from necrodesk.model.effects.needs import MODEL


class PrimeGrenade(BaseEffect, frozen=True, tag="prime-grenade"):
    """One of the subject's Blast grenades makes its Ammo roll, and `effects` carry its blast."""

    effects: Effects

    needs = MODEL
