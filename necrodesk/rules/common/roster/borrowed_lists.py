"""The equipment that a gang's or a fighter's choices open, such as a House's by a Legacy."""

from necrodesk.model.choices import ChoiceOption
from necrodesk.model.packs import Listing
from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.common.roster import choices
from necrodesk.rules.engine.play import Play

# Grenades, traps and a beast's own weapons are open to all.
LISTED_WEAPON_TYPES = ("pistol", "basic", "special", "heavy", "close combat")


def _lists_of(play: Play, option: ChoiceOption, fighter: Fighter) -> list[dict[str, Listing]]:
    catalogue = play.pack.catalogue
    if option.lists:
        is_open = not option.lists_for or fighter.category in option.lists_for
        return [catalogue.shared_lists[key] for key in option.lists] if is_open else []
    lenders = [option.list_of]
    if option.house and not option.list_of:
        wanted = option.house, fighter.category
        lenders = [k.id for k in catalogue.fighter_types.values() if (k.gang, k.category) == wanted]
    named = {}
    for key in option.sells:
        price = option.prices.get(key, catalogue.goods[key].price)
        if price is None:
            price = catalogue.usual_prices.get(key)
        if price is not None:
            named[key] = Listing(price)
    return [named, *(catalogue.lists.get(key, {}) for key in lenders)]


def _suits(play: Play, fighter: Fighter, key: str) -> bool:
    """Another's list does not lift the limits of the fighter's own rank."""
    catalogue = play.pack.catalogue
    goods, kind = catalogue.goods.get(key), catalogue.fighter_types.get(fighter.type_id)
    if goods is None or kind is None:
        return True
    item = goods.item
    if item.kind == "pet" or item.category == "status item":
        return fighter.category in play.pack.roster.status_items
    if item.kind == "weapon" and item.category in LISTED_WEAPON_TYPES:
        return bool({"all", item.category} & set(kind.weapon_types))
    return True


def is_for(listing: Listing, fighter: Fighter) -> bool:
    """Some lines of a list are only for certain types, subtypes or specialisations."""
    if not listing.only:
        return True
    marks = [fighter.type_id, *(f"subtype:{each}" for each in fighter.subtypes)]
    marks += (f"{choice}:{option}" for choice, option in fighter.choices.items())
    return any(each in listing.only for each in marks)


def borrowed_list(play: Play, gang: Gang, fighter: Fighter) -> dict[str, Listing]:
    """Where several lists have one thing, the lowest price holds."""
    made = choices.made(play, gang, fighter)
    if fighter.category not in ("brute", "pet", "hanger-on", "hired gun"):
        made += choices.made(play, gang)
    found: dict[str, Listing] = {}
    for each in made:
        for listings in _lists_of(play, each.option, fighter):
            for key, listing in listings.items():
                is_cheaper = key not in found or listing.price < found[key].price
                if is_cheaper and is_for(listing, fighter) and _suits(play, fighter, key):
                    found[key] = listing
    return found
