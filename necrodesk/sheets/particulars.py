"""All that bears on buying some goods or hiring a fighter, to be read beforehand."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from necrodesk.model.packs import FighterType, Goods
from necrodesk.model.roster import Fighter, Gang, Item
from necrodesk.model.roster_rules import Brings
from necrodesk.rules.common.roster import brought, hiring
from necrodesk.rules.common.roster.injuries import injury_name
from necrodesk.rules.common.roster.profile import Stat
from necrodesk.rules.engine.play import Play
from necrodesk.sheets import vehicles
from necrodesk.sheets.card import Entry, WeaponRow, own_stats, subtype_entries, weapon_rows
from necrodesk.words import counted, listed


class Particulars(Struct, frozen=True):
    terms: str = ""  # price, rarity and limits, in one line
    warnings: tuple[str, ...] = ()
    stats: tuple[Stat, ...] = ()
    weapons: tuple[WeaponRow, ...] = ()
    notes: tuple[Entry, ...] = ()


def _rule(play: Play, written: str) -> Entry:
    held = play.pack.catalogue.held_rule(written)
    known = play.pack.catalogue.special_rule(held.source)
    return Entry(held.label, known.text if known else "")


def _names(play: Play, keys: Iterable[str]) -> list[str]:
    """Rule data names goods, fighter types and traits by id, and categories as they read."""
    catalogue, names = play.pack.catalogue, []
    categories = {goods.item.category for goods in catalogue.goods.values()}
    for key in keys:
        if key in catalogue.goods:
            names.append(catalogue.goods[key].item.name)
        elif key in catalogue.fighter_types:
            names.append(catalogue.fighter_types[key].name)
        elif key in catalogue.traits and key not in categories:
            names.append(catalogue.traits[key].name)
        else:
            names.append(key)
    return names


def _effect(item: Item) -> str:
    save = f"Save {item.save}" if item.save and item.save not in item.text else ""
    return ". ".join(filter(None, (save, item.text)))


def _comes_with(play: Play, kind: FighterType, fighter: Fighter) -> Iterator[Entry]:
    if not kind.profile:
        yield Entry("Profile", "Not known: enter it with Edit")
    for choices in kind.equipment:
        if len(choices) > 1:
            yield Entry("A choice", listed(_names(play, choices), "or"))
    for item in fighter.items:
        if not item.profiles:
            yield Entry(item.name, _effect(item))
    yield from (Entry(skill.name, skill.text) for skill in fighter.skills)
    yield from (_rule(play, name) for name in kind.rules)
    yield from subtype_entries(play, fighter)
    if fighter.xp:
        yield Entry("Starting XP", str(fighter.xp))
    if kind.trade_points:
        yield Entry("Trade Points", f"{kind.trade_points} of its own, to spend as it is hired")
    if kind.weapons_only:
        yield Entry("May carry", f"only {listed(kind.weapons_only, 'or')} weapons")
    if kind.weapons_not:
        yield Entry("May not carry", f"{listed(kind.weapons_not, 'or')} weapons")
    if kind.free_skills:
        yield Entry("Starts with", f"{counted(kind.free_skills, 'Primary skill')} of your choice")
    known_sets = play.pack.catalogue.learnable_sets
    for title, sets in (("Primary", kind.primary_sets), ("Secondary", kind.secondary_sets)):
        if names := [known_sets[each].name for each in sets if each in known_sets]:
            yield Entry(f"{title} skills", ", ".join(names))
    if kind.weapon_types:
        any_kind = "all" in kind.weapon_types
        yield Entry(
            "May carry", "any weapon" if any_kind else f"{listed(kind.weapon_types)} weapons"
        )


def of_type(play: Play, gang: Gang, kind: FighterType) -> Particulars:
    """A recruit's or a pet's card, as it would be on joining."""
    fighter = hiring.new_fighter(play, gang, kind, kind.name)
    return Particulars(
        stats=tuple(own_stats(play, fighter).values()) if kind.profile else (),
        weapons=tuple(
            weapon_rows(
                play, (*fighter.items, *brought.brought_weapons(play, fighter, fighter.items))
            )
        ),
        notes=tuple(_comes_with(play, kind, fighter)),
    )


def _conditions(play: Play, goods: Goods) -> Iterator[Entry]:
    """What it needs, fits or rules out."""
    catalogue, rules, key = play.pack.catalogue, play.pack.roster, goods.item.source
    if goods.needs:
        yield Entry("Needs", _names(play, [goods.needs])[0])
    if goods.open_to:
        yield Entry("Only for", listed(_names(play, goods.open_to), "or"))
    if goods.weapon or goods.fits:
        yield Entry("Fits", listed(_names(play, goods.fits or [goods.weapon]), "or"))
    if goods.not_with:
        yield Entry("Not with", listed(_names(play, goods.not_with), "or"))
    if goods.one_of:
        alike = (each for each in catalogue.goods.values() if each.one_of == goods.one_of)
        if others := [each.item.name for each in alike if each.item.source != key]:
            yield Entry("Not with", listed(others, "or"))
    if opened := [each.item.name for each in catalogue.goods.values() if each.needs == key]:
        yield Entry("Opens", ", ".join(opened))
    if goods.item.category in rules.at_recruitment:
        yield Entry("When", "For a new recruit only")
    ammunition = (each.item for each in catalogue.goods.values() if each.weapon == key)
    if names := [profile.name for item in ammunition for profile in item.profiles]:
        yield Entry("Ammunition sold apart", ", ".join(names))


def of_goods(play: Play, gang: Gang, item: Item) -> Particulars:
    goods = play.pack.catalogue.goods.get(item.source)
    notes = [Entry("", _effect(item))] if _effect(item) else []
    notes += (Entry("", line) for line in vehicles.entry_lines(play, item))
    if item.repairs:
        names = (injury_name(play, each) for each in item.repairs)
        notes.append(Entry("Repairs", listed(names, "or")))
    notes += (_rule(play, name) for name in item.grants)
    if goods:
        notes += _conditions(play, goods)
    if item.kind == "pet":
        pet = of_type(play, gang, play.pack.catalogue.fighter_types[item.source])
        return Particulars(stats=pet.stats, weapons=pet.weapons, notes=(*pet.notes, *notes))
    catalogue = play.pack.catalogue
    notes += (Entry(key, f"becomes {value}") for key, value in item.becomes.items())
    notes += (Entry(each.name, each.text) for each in catalogue.known_subtypes(item.subtypes))
    brings = brought.brought_by(play, f"gear:{item.source}") or Brings()
    notes += (
        Entry(catalogue.skills[key].name, catalogue.skills[key].text) for key in brings.skills
    )
    weapons = (item, *(catalogue.goods[key].item for key in brings.weapons))
    return Particulars(weapons=tuple(weapon_rows(play, weapons)), notes=tuple(notes))
