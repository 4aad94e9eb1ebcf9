"""What a fighter can attack with."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Literal

from msgspec.structs import replace

from necrodesk.model.effects import Hit
from necrodesk.model.game import Model
from necrodesk.model.roster import Fighter, Item, WeaponProfile
from necrodesk.rules.common.attacks import passenger_guns
from necrodesk.rules.common.attacks.arm import COMBI, SIDEARM, UNARMED, WieldedProfile, figure
from necrodesk.rules.common.attacks.procedures import Arming
from necrodesk.rules.common.attacks.trait_figures import with_figures
from necrodesk.rules.common.battle.state import battle_stats, marks_on
from necrodesk.rules.common.edition import edition_of, kind_of
from necrodesk.rules.common.roster.brought import brought_weapons
from necrodesk.rules.common.roster.fittings import accessories_on, fitted_line
from necrodesk.rules.engine.abilities import of_weapon, trait_keys, weapon_keys
from necrodesk.rules.engine.modifiers import Occasion
from necrodesk.rules.engine.play import Play
from necrodesk.words import id_from

TWIN_GUNS = "twin-guns"  # a tick, and what lets a weapon be fired that way
_OWN_GUN = "own-gun"
# A guest's weapons are on a card that the app has not seen.
_GUESTS_GUN = WeaponProfile("Own gun", "?", "?", "-", "-", "?", "?", "1", "-", ())


class Attack(Occasion):
    """A fighter using an arm. Its facts are the ticks, and "shot", "area" or "melee".

    A gun that fires by itself has none of its owner's abilities.
    """

    def __init__(
        self,
        play: Play,
        model: Model,
        arm: WieldedProfile,
        target_id: str = "",
        facts: Iterable[str] = (),
    ) -> None:
        self.circumstances = tuple(facts)
        known = list(self.circumstances)
        if arm.weapon:
            known.append(f"weapon:{arm.weapon.source}")
        gang_id, fighter_id = ("", "") if arm.own_skill else (model.gang_id, model.id)
        weapon = with_figures(arm.abilities, arm.figures)
        super().__init__(play, gang_id, fighter_id, weapon=weapon, target_id=target_id, facts=known)
        self.model = model
        self.arm = arm
        self.target_id = target_id

    def bears(self, tick_id: str) -> bool:
        """Whether ticking this would bring some modifier into play, or take one out."""
        ticked = self.modifiers(*self._by_roll, facts=[tick_id])
        for each in ticked:
            # The drawback of an ability that is used up is no reason to offer it again.
            uses = (m.once_a for m in each.source.ability.modifiers if tick_id in m.given)
            if tick_id in each.modifier.given and any(
                each.source.is_spent(self._play, u) for u in uses
            ):
                return False
        if any(tick_id in each.modifier.given for each in (*ticked, *ticked.pending)):
            return True
        return ticked != self.modifiers(*self._by_roll)


def _rules(play: Play) -> Arming:
    attacks = edition_of(play).procedures().attack
    return attacks.arming if attacks else Arming()


def _families(play: Play, weapon: Item, profile: WeaponProfile) -> list[str]:
    """The keys of the kinds of weapon that it is of, such as "family:las"."""
    ids = {weapon.source, f"{weapon.source}.{id_from(profile.name)}", f"category:{weapon.category}"}
    families = play.pack.edition.weapon_families
    return [f"family:{family}" for family, members in families.items() if ids & set(members)]


def _weapon_arms(
    play: Play, model: Model, weapon: Item, carried: list[Item]
) -> Iterator[WieldedProfile]:
    fitted = [item for item in carried if item.fitted_to == weapon.id]
    profiles = [(i, n, p) for i in (weapon, *fitted) for n, p in enumerate(i.profiles)]
    for place, (source, number, profile) in enumerate(profiles):
        if profile.is_unloaded and len(profiles) > 1:
            continue
        plain = len(profiles) == 1 or profile.name.casefold() in ("", "standard")
        name = weapon.name if plain else f"{weapon.name}: {profile.name}"
        profile = fitted_line(play, profile, accessories_on(weapon, fitted))
        keys = weapon_keys(weapon, profile, fitted) + _families(play, weapon, profile)
        abilities = of_weapon(play, keys, model, weapon.id)
        arm = WieldedProfile(
            f"{source.id}/{number}", name, profile, (*abilities,), weapon, source, weapon.id
        )
        if weapon.category in play.pack.edition.sidearms and not arm.modifies("sidearm"):
            sidearm = of_weapon(play, trait_keys([SIDEARM]), model, weapon.id)
            arm = replace(arm, abilities=(*abilities, *sidearm))
        # A combi-weapon lists its first half first. All that follows is the second's.
        if place and arm.has(COMBI):
            arm = replace(arm, magazine=f"{weapon.id}/second")
        if _rules(play).is_ammo_by_profile:
            arm = replace(arm, magazine=arm.id)
        for each in abilities:
            for modifier in each.ability.modifiers:
                if modifier.to == _OWN_GUN and modifier.set:
                    arm = replace(arm, own_skill=modifier.set)
        yield arm


def _escorting_arms(play: Play, model: Model, item: Item) -> Iterator[WieldedProfile]:
    """Those of wargear that brings a gun, and fires it by itself."""
    ability = play.pack.ability(f"gear:{item.source}")
    if ability is None:
        return
    for modifier in ability.modifiers:
        if modifier.to == _OWN_GUN and modifier.set:
            for gun in brought_weapons(
                play, replace(model.fighter, injuries=(), skills=()), [item]
            ):
                for arm in _weapon_arms(play, model, gun, []):
                    yield replace(arm, own_skill=modifier.set)


def _natural_arm(play: Play, model: Model, arm_id: str, profile: WeaponProfile) -> WieldedProfile:
    abilities = of_weapon(play, trait_keys(profile.trait_ids), model)
    return WieldedProfile(arm_id, profile.name, profile, tuple(abilities))


def _with_working_skills(play: Play, model: Model) -> Fighter:
    """A condition that suspends skills takes their weapons too."""
    conditions = map(play.pack.edition.condition, model.conditions)
    if any("skill" in each.suspends for each in conditions):
        return replace(model.fighter, skills=())
    return model.fighter


def arms_of(play: Play, model: Model) -> list[WieldedProfile]:
    """Bare hands come last."""
    carried = [*model.fighter.carried_in(), *model.found]
    carried += brought_weapons(play, _with_working_skills(play, model), carried, to_wield=True)
    if model.aboard:
        carried += passenger_guns.within_reach(play, model)
    arms: list[WieldedProfile] = []
    for item in carried:
        is_its_own = not passenger_guns.is_for_passengers(model.fighter, item)
        if item.profiles and not item.fitted_to and is_its_own:
            arms += _weapon_arms(play, model, item, carried)
    for item in carried:
        if not item.profiles:
            arms += _escorting_arms(play, model, item)
    for _, kind in marks_on(play, model):
        for profile in kind.weapons:
            arms.append(_natural_arm(play, model, f"{kind.id}/{profile.name}", profile))
    for given in play.game.given:
        if given.cause.fighter_id == model.id:
            for profile in given.ability.weapons:
                arms.append(_natural_arm(play, model, f"{given.key}/{profile.name}", profile))
    if model.is_stand_in:
        arms.append(_natural_arm(play, model, "guests-gun", _GUESTS_GUN))
    return [*arms, _natural_arm(play, model, UNARMED, _rules(play).bare_hands)]


def pairs_among(
    play: Play, model: Model, arms: Iterable[WieldedProfile]
) -> list[tuple[WieldedProfile, WieldedProfile]]:
    """Those that can be held one in each hand."""
    held = [arm for arm in arms if arm.id != UNARMED]
    light = [arm for arm in held if Attack(play, model, arm).modifiers("second-weapon").happens()]
    return [pair for pair in combinations(light, 2) if pair[0].weapon is not pair[1].weapon]


def threes_among(
    play: Play, model: Model, arms: Sequence[WieldedProfile]
) -> list[tuple[WieldedProfile, ...]]:
    """Those that can be held all at once, by a fighter who has the limbs for it."""
    if len(arms) < 3 or not Occasion(play, model.gang_id, model.id).modifiers(
        "third-weapon"
    ).happens(False):
        return []
    pairs = {(first.id, second.id) for first, second in pairs_among(play, model, arms)}
    threes = combinations(arms, 3)
    return [each for each in threes if pairs.issuperset(combinations((a.id for a in each), 2))]


def find_arm(play: Play, model: Model, arm_id: str) -> WieldedProfile | None:
    return next((arm for arm in arms_of(play, model) if arm.id == arm_id), None)


def why_not_use(play: Play, model: Model, arm: WieldedProfile, ticks: Iterable[str] = ()) -> str:
    if arm.id in model.spent_ammo:
        return "None left"
    if arm.magazine and arm.magazine in model.empty_weapons:
        return "Out of Ammo"
    if arm.weapon and play.game.round <= model.recharging.get(arm.weapon.id, -1):
        return "Recharging"
    if passenger_guns.was_fired(play, model, arm):
        return "Fired in this round already"
    if arm.weapon and arm.shoots:
        return Attack(play, model, arm, facts=ticks).modifiers("guns").ignored_by
    return ""


def second_sidearms(play: Play, model: Model, arm: WieldedProfile) -> list[WieldedProfile]:
    """Those that could be fired together with this one, if it is a Sidearm itself."""
    if not arm.modifies(TWIN_GUNS):
        return []
    others = (each for each in arms_of(play, model) if each.weapon != arm.weapon)
    sidearms = (each for each in others if each.shoots and each.modifies(TWIN_GUNS))
    return [each for each in sidearms if not why_not_use(play, model, each)]


def hit_of(
    play: Play,
    model: Model,
    arm: WieldedProfile,
    kind: Literal["shot", "area", "melee", "other"],
    ticks: tuple[str, ...] = (),
) -> Hit:
    """One hit from this arm, as plain data that outlives the weapon."""
    profile = arm.profile
    strength = figure(arm.profile.strength)
    has_strength = "S" in kind_of(play, model.fighter).characteristics
    if has_strength and profile.strength.startswith(("S", "user")):
        strength = (battle_stats(play, model)["S"].value or 0) + (strength or 0)
    is_unknown = profile.strength == "*" or "?" in (profile.strength, profile.ap)
    if arm.modifies("injury") and profile.range_short in ("-", ""):
        ticks = (*ticks, "no-short-range")
    return Hit(
        arm.name,
        strength,
        figure(profile.ap) or 0,
        figure(profile.damage),
        profile.damage if "D" in profile.damage else "",
        tuple(each.key.removeprefix("trait:") for each in arm.abilities),
        by=model.id,
        kind=kind,
        ticks=ticks,
        asks_profile=is_unknown and not arm.modifies("wound-need"),
        lethality=figure(profile.lethality) or 1,
        figures=arm.figures,
    )
