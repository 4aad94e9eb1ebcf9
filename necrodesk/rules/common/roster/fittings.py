"""Which accessories a weapon takes, and what they do to its line."""

from collections.abc import Iterable

from msgspec.structs import replace

from necrodesk.model.abilities import Ability, Modifier
from necrodesk.model.packs import Goods
from necrodesk.model.roster import Item, WeaponProfile
from necrodesk.rules.engine.play import Play
from necrodesk.words import name_and_figure

SHORT_ACCURACY = "line-accuracy-short"
_TRAITS = "line-traits"
_OF_A_TRAIT = "line-trait-figure"
_TRAIT_KEY = "trait:"


def _changed(cell: str, modifier: Modifier) -> int | None:
    """None for a cell that is no plain number, such as "S+1" or "D3"."""
    if modifier.set is not None:
        return modifier.set + modifier.add
    written = "0" if cell == "-" else cell.removesuffix("+")
    if not written.lstrip("+-").isdecimal():
        return None
    return int(written) + modifier.add


def _signed_cell(cell: str, modifier: Modifier) -> str:
    value = _changed(cell, modifier)
    if value is None:
        return cell
    return f"{value:+}" if value else "-"


def _plain_cell(cell: str, modifier: Modifier, suffix: str = "") -> str:
    value = _changed(cell, modifier)
    if value is None:
        return cell
    if modifier.at_most is not None:
        if cell == "-":
            return cell
        value = min(value, modifier.at_most)
    return f"{value}{suffix}"


def _traits_of(profile: WeaponProfile) -> dict[str, str]:
    """As the card writes each, by its id."""
    return dict(zip(profile.trait_ids, profile.traits, strict=False))


def _with_traits(profile: WeaponProfile, traits: dict[str, str]) -> WeaponProfile:
    return replace(profile, traits=tuple(traits.values()), trait_ids=tuple(traits))


def _with_changed_traits(profile: WeaponProfile, modifier: Modifier) -> WeaponProfile:
    traits = {}
    for trait_id, written in _traits_of(profile).items():
        key = _TRAIT_KEY + trait_id
        name, figure = name_and_figure(written)
        if modifier.to == _OF_A_TRAIT and key in modifier.beside and figure:
            traits[trait_id] = f"{name} ({_plain_cell(figure, modifier)})"
        elif key not in modifier.cancels:
            traits[trait_id] = written
    return _with_traits(profile, traits)


def _modified(profile: WeaponProfile, modifier: Modifier) -> WeaponProfile:
    if modifier.to == SHORT_ACCURACY:
        return replace(profile, accuracy_short=_signed_cell(profile.accuracy_short, modifier))
    if modifier.to == "line-accuracy-long":
        return replace(profile, accuracy_long=_signed_cell(profile.accuracy_long, modifier))
    if modifier.to == "line-strength":
        return replace(profile, strength=_plain_cell(profile.strength, modifier))
    if modifier.to == "line-ap":
        return replace(profile, ap=_signed_cell(profile.ap, modifier))
    if modifier.to == "line-ammo":
        return replace(profile, ammo=_plain_cell(profile.ammo, modifier, "+"))
    if modifier.to in (_TRAITS, _OF_A_TRAIT):
        return _with_changed_traits(profile, modifier)
    return profile


def _with_ability(play: Play, profile: WeaponProfile, ability: Ability) -> WeaponProfile:
    for modifier in ability.modifiers:
        profile = _modified(profile, modifier)
    for key in ability.grants:
        trait = play.pack.catalogue.traits.get(key.removeprefix(_TRAIT_KEY))
        if trait and trait.id not in profile.trait_ids:
            profile = _with_traits(profile, _traits_of(profile) | {trait.id: trait.name})
    return profile


def takes(weapon: Item, accessory: Goods) -> bool:
    facts = {
        weapon.source,
        weapon.category,
        *(t for each in weapon.profiles for t in each.trait_ids),
    }
    if not facts.isdisjoint(accessory.never_on):
        return False
    return not accessory.fits or bool(facts & set(accessory.fits))


def is_misfitted(play: Play, accessory: Item, weapon: Item) -> bool:
    """What is made up is never judged."""
    goods = play.pack.catalogue.goods.get(accessory.source)
    return goods is not None and bool(weapon.source) and not takes(weapon, goods)


def accessories_on(weapon: Item, items: Iterable[Item]) -> list[Item]:
    """All that is fitted to it, but for ammunition."""
    fitted = (item for item in items if item.fitted_to and item.fitted_to == weapon.id)
    return [item for item in fitted if not item.profiles]


def fitted_line(play: Play, profile: WeaponProfile, accessories: Iterable[Item]) -> WeaponProfile:
    """No ability is read for a weapon that has no accessory."""
    # Two of one accessory count as one, but each upgrade counts.
    sources = {
        item.id if item.kind == "upgrade" else item.source: item.source for item in accessories
    }
    for source in sources.values():
        ability = play.pack.ability(f"gear:{source}")
        if ability:
            profile = _with_ability(play, profile, ability)
    return profile
