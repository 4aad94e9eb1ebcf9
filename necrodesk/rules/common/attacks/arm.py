"""One profile of one weapon, ready to be used."""

import re
from typing import Literal

from msgspec import Struct

from necrodesk.model.roster import Item, WeaponProfile
from necrodesk.rules.engine.abilities import Carried

UNARMED = "unarmed"

# These traits say which procedure a weapon follows. What every other trait does is data.
MELEE, SIDEARM, BLAST, TEMPLATE = "melee", "sidearm", "blast", "template"
COMBI = "combi"
GRENADE = "grenade"
LIGHT = "light"  # as a Sidearm, it serves in close combat
_BURSTS = ("rapid-fire", "sustained-fire")
PROCEDURE_TRAITS = (MELEE, SIDEARM, BLAST, TEMPLATE, COMBI, GRENADE, LIGHT, *_BURSTS)

_NEVER_PASSES = 7
_NUMBER = re.compile(r"[+-]?\d+")


def figure(text: str) -> int | None:
    """The number in a cell of a profile. "-" and "*" have none."""
    found = _NUMBER.search(text)
    return int(found[0]) if found else None


class WieldedProfile(Struct, frozen=True):
    id: str
    name: str
    profile: WeaponProfile
    abilities: tuple[Carried, ...]  # of its traits, the weapon and its accessories
    weapon: Item | None = None
    source: Item | None = None  # the weapon, or the ammunition loaded into it
    magazine: str = ""  # arms that share one run out together
    own_skill: int = 0  # the Ballistic Skill of a gun that fires by itself
    gained_figures: tuple[tuple[str, int], ...] = ()  # by trait, in place of the profile's own

    def has(self, trait_id: str) -> bool:
        return any(each.key == f"trait:{trait_id}" for each in self.abilities)

    def modifies(self, name: str) -> bool:
        """Whether one of its own abilities has anything to say about this roll or step."""
        return any(m.to == name for each in self.abilities for m in each.ability.modifiers)

    @property
    def figures(self) -> dict[str, int]:
        """Of those of its traits that have one, by id."""
        found = {}
        for trait_id, written in zip(self.profile.trait_ids, self.profile.traits, strict=False):
            value = figure(written)
            if value is not None:
                found[trait_id] = value
        return found | dict(self.gained_figures)

    @property
    def can_run_out(self) -> bool:
        return self.ammo is not None or self.modifies("reload")

    @property
    def rapid_fire(self) -> int:
        """The most dice that it rolls for the length of a burst."""
        for trait_id, written in zip(self.profile.trait_ids, self.profile.traits, strict=False):
            if trait_id in _BURSTS:
                return figure(written) or 1
        return int(self.has(_BURSTS[0]))  # It may have gained the trait in the battle.

    @property
    def ammo(self) -> int | None:
        return _NEVER_PASSES if self.profile.ammo == "auto" else figure(self.profile.ammo)

    @property
    def fights(self) -> bool:
        return self.has(MELEE) or self.has(SIDEARM) or self.has(LIGHT)

    @property
    def shoots(self) -> bool:
        has_range = self.profile.range_long not in ("E", "-", "") or self.profile.range_short == "T"
        return has_range and not self.has(MELEE)

    @property
    def kind(self) -> Literal["shot", "blast", "template"]:
        if self.has(BLAST):
            return "blast"
        return "template" if self.has(TEMPLATE) else "shot"
