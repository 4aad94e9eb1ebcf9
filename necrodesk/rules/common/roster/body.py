"""What is part of a fighter's body, and so never reaches a Stash, a captor or a sale."""

from necrodesk.model.roster import Fighter, Gang, Item
from necrodesk.rules.engine.abilities import gang_rules
from necrodesk.rules.engine.play import Play


def is_never_loose(play: Play, item: Item) -> bool:
    """Talons and gene-smithing exist only on a fighter, whereas a bionic is goods until fitted."""
    return item.kind == "upgrade" or item.category in play.pack.roster.body.natural


def is_fixed_on_hiring(play: Play, gang: Gang, item: Item) -> bool:
    """By a rule of the gang's, it is fitted to a recruit for good."""
    fixed = play.pack.roster.carrying.fixed_on_hiring
    return bool(fixed) and any(item.category in fixed.get(r, ()) for r in gang_rules(play, gang))


def _is_bonded(play: Play, fighter: Fighter, item: Item) -> bool:
    kind = play.pack.catalogue.fighter_types.get(fighter.type_id)
    if kind and play.pack.roster.body.bonded_by in fighter.rule_ids and not item.value:
        return any(item.source in choices for choices in kind.equipment)
    for gang in play.gangs.values():
        if gang.stage == "playing" and is_fixed_on_hiring(play, gang, item):
            members = {each.id for each in gang.fighters}
            if fighter.id in members:
                return True
    return False


def _is_built_in(play: Play, fighter: Fighter, item: Item) -> bool:
    """A beast's or a machine's weapons and armour are the thing itself, whatever their names."""
    catalogue = play.pack.catalogue
    kind, body = catalogue.fighter_types.get(fighter.type_id), play.pack.roster.body
    if fighter.category == "pet":
        return kind is None or not kind.equipment_lists
    if kind is None or not (
        kind.id in body.beasts_and_machines or kind.category in body.all_built_in
    ):
        return False
    starts_with = kind.equipment
    if any(item.source in choices for choices in starts_with):
        return True
    return item.source in catalogue.lists.get(fighter.type_id, {})


def is_body_part(play: Play, fighter: Fighter, item: Item) -> bool:
    """The item is one that the fighter carries."""
    rules = play.pack.roster
    if is_never_loose(play, item) or _is_built_in(play, fighter, item):
        return True
    if _is_bonded(play, fighter, item):
        return True
    if item.category in rules.body.implants or item.source in rules.body.implants:
        return True
    # Ammunition and craftsmanship stay with their weapon. A sight comes off.
    if item.fitted_to and (item.kind == "ammo" or item.source in rules.weapon_upgrades):
        weapons = (each for each in fighter.items if each.id == item.fitted_to)
        return any(not each.fitted_to and is_body_part(play, fighter, each) for each in weapons)
    return False
