"""What a fighter can attack with."""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Literal

from msgspec import Struct

from necrodesk.model.effects import Hit
from necrodesk.model.game import Model
from necrodesk.model.roster import Item, WeaponProfile
from necrodesk.rules.common.battle.state import battle_stats, is_psyker, marks_on
from necrodesk.rules.engine.play import Play
from necrodesk.words import unbracketed

UNARMED = "unarmed"
MASTER_CRAFTED = "Master-crafted"
_FISTS = WeaponProfile("Unarmed", "-", "E", "-", "-", "S", "-", "1", "-", ("Melee",))
_BURSTS = ("Rapid Fire", "Sustained fire")
_NEVER_PASSES = 7
_NUMBER = re.compile(r"[+-]?\d+")


def figure(text: str) -> int | None:
    """The number in a cell of a profile. "-" and "*" have none."""
    found = _NUMBER.search(text)
    return int(found[0]) if found else None


def bare(traits: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(unbracketed, traits))


class Arm(Struct, frozen=True):
    """One profile of one weapon."""

    id: str
    name: str
    profile: WeaponProfile
    traits: tuple[str, ...]  # without their brackets
    weapon: Item | None = None
    source: Item | None = None  # the weapon, or the ammunition loaded into it
    magazine: str = ""  # arms that share one run out together

    @property
    def rapid_fire(self) -> int:
        rated = (each for each in self.profile.traits if each.startswith(_BURSTS))
        return next((figure(each) or 1 for each in rated), 0)

    @property
    def ammo(self) -> int | None:
        return _NEVER_PASSES if self.profile.ammo == "auto" else figure(self.profile.ammo)

    @property
    def fights(self) -> bool:
        return "Melee" in self.traits or "Sidearm" in self.traits

    @property
    def shoots(self) -> bool:
        return "Melee" not in self.traits and self.profile.range_long not in ("E", "-", "")

    @property
    def kind(self) -> Literal["shot", "blast", "template"]:
        if "Blast" in self.traits:
            return "blast"
        return "template" if "Template" in self.traits else "shot"


def _weapon_arms(
    play: Play, weapon: Item, carried: tuple[Item, ...], psyker: bool
) -> Iterator[Arm]:
    fitted = [item for item in carried if item.fitted_to == weapon.id]
    fine = any(MASTER_CRAFTED.casefold() in item.name.casefold() for item in (weapon, *fitted))
    profiles = [(i, n, p) for i in (weapon, *fitted) for n, p in enumerate(i.profiles)]
    for place, (source, number, profile) in enumerate(profiles):
        if profile.is_unloaded and len(profiles) > 1:
            continue
        traits = bare(profile.traits) + (MASTER_CRAFTED,) * fine
        traits += ("Power", "Sever") * (psyker and "Force" in traits)
        handy = weapon.category in play.pack.edition.sidearms
        traits += ("Sidearm",) * (handy and "Not for close combat" not in traits)
        plain = len(profiles) == 1 or profile.name.casefold() in ("", "standard")
        name = weapon.name if plain else f"{weapon.name}: {profile.name}"
        # A combi-weapon lists its first half first. All that follows is the second's.
        magazine = f"{weapon.id}/second" if "Combi" in traits and place else weapon.id
        yield Arm(f"{source.id}/{number}", name, profile, traits, weapon, source, magazine)


def arms_of(play: Play, model: Model) -> list[Arm]:
    carried, psyker = (*model.fighter.carried_in(), *model.found), is_psyker(play, model)
    weapons = (item for item in carried if item.profiles and not item.fitted_to)
    arms = [arm for weapon in weapons for arm in _weapon_arms(play, weapon, carried, psyker)]
    for _, kind in marks_on(play, model):
        arms += (Arm(f"{kind.id}/{p.name}", p.name, p, bare(p.traits)) for p in kind.weapons)
    return [*arms, Arm(UNARMED, _FISTS.name, _FISTS, _FISTS.traits)]


def pairs_among(arms: Iterable[Arm]) -> list[tuple[Arm, Arm]]:
    """Those that can be held one in each hand."""
    light = (arm for arm in arms if arm.id != UNARMED and "Unwieldy" not in arm.traits)
    return [pair for pair in combinations(light, 2) if pair[0].weapon is not pair[1].weapon]


def find_arm(play: Play, model: Model, arm_id: str) -> Arm | None:
    return next((arm for arm in arms_of(play, model) if arm.id == arm_id), None)


def why_not_use(play: Play, model: Model, arm: Arm) -> str:
    if arm.id in model.spent_ammo:
        return "None left"
    if arm.magazine and arm.magazine in model.empty_weapons:
        return "Out of Ammo"
    barring = (kind.name for _, kind in marks_on(play, model) if kind.no_guns)
    return next(barring, "") if arm.weapon and arm.shoots else ""


def hit_of(
    play: Play,
    model: Model,
    arm: Arm,
    kind: Literal["shot", "area", "melee", "other"],
    ticks: tuple[str, ...] = (),
) -> Hit:
    """One hit from this arm, as plain data that outlives the weapon."""
    profile, strength = arm.profile, figure(arm.profile.strength)
    if profile.strength.startswith(("S", "user")):
        strength = (battle_stats(play, model)["S"].value or 0) + (strength or 0)
    if strength and "Backstab" in arm.traits and "behind" in ticks:
        strength += 1
    return Hit(
        arm.name,
        strength,
        figure(profile.ap) or 0,
        figure(profile.damage),
        profile.damage if "D" in profile.damage else "",
        arm.traits,
        by=model.id,
        kind=kind,
        ticks=ticks,
        asks_profile=(profile.strength == "*" or "?" in (profile.strength, profile.ap))
        and "Graviton Pulse" not in arm.traits,
    )
