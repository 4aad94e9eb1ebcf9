"""The rules that a vehicle's card breaks, in words. They advise, and never block."""

from collections import Counter
from collections.abc import Container, Iterator

from necrodesk.model.packs import Goods
from necrodesk.model.roster import Fighter, Gang, Item
from necrodesk.packs.vehicles import CARGO, FIRING_ARC, UPGRADES
from necrodesk.rules.common.vehicles import parts
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted, listed, with_article


def _names(play: Play, keys: tuple[str, ...]) -> str:
    """Each is a vehicle or a locomotion."""
    catalogue = play.pack.catalogue
    names = []
    for key in keys:
        is_locomotion = key in catalogue.special_rules
        names.append(
            catalogue.held_rule(key).name if is_locomotion else catalogue.goods[key].item.name
        )
    return listed(names, "or")


def why_not_driven(play: Play, gang: Gang, crew_type: str, goods: Goods) -> str:
    """Why this gang, or this type of crew, should not have this vehicle."""
    catalogue = play.pack.catalogue
    if gang.is_any(play.pack.roster.vehicles.not_for_gangs):
        return f"{gang.type_name} have no vehicles"
    if goods.gang and not gang.is_any((goods.gang,)):
        return f"it is only for {catalogue.gang_types[goods.gang].name} gangs"
    if goods.open_to and crew_type not in goods.open_to:
        crews = (catalogue.fighter_types[key].name for key in goods.open_to)
        return f"it takes {with_article(listed(crews, 'or'))} as its crew"
    return ""


def unsuitable_part(
    play: Play, gang: Gang, crew: Fighter, goods: Goods, listed_goods: Container[str]
) -> str:
    """Why this card should not have this vehicle or part. `listed_goods` is its own list."""
    item, driven = goods.item, crew.driven
    if not crew.is_vehicle:
        return "it is only for a vehicle"
    if item.vehicle:
        return why_not_driven(play, gang, crew.type_id, goods)
    if driven is None or driven.vehicle is None:
        return "no vehicle to take it"
    if item.category == FIRING_ARC or item.source in driven.vehicle.fitted:
        return ""
    if goods.fits and {driven.source, *crew.locomotion}.isdisjoint(goods.fits):
        return f"it is for {with_article(_names(play, goods.fits))} vehicle only"
    if wrong := tuple(each for each in crew.locomotion if each in goods.never_on):
        return f"it does not suit {with_article(_names(play, wrong))}"
    if item.source in listed_goods:
        return ""
    is_sold = goods.availability != "E" and (
        item.category not in UPGRADES or driven.vehicle.is_custom
    )
    if not is_sold:
        return f"it is not on the {driven.name}'s list"
    if gang.stage == "founding" and play.is_campaign:
        return "a new gang buys only from each vehicle's own list"
    return ""


def _part_breaches(play: Play, crew: Fighter, driven: Item) -> Iterator[str]:
    rules, whose = play.pack.roster.vehicles, f"{crew.name}'s {driven.name}"
    for category, used in parts.slots_used(play, crew).items():
        room = driven.vehicle.slots.get(category, 0) if driven.vehicle else 0
        if used > room:
            yield f"{whose} has {counted(used, category.capitalize())}; the limit is {room}."
    fitted = parts.parts_among(crew.items)
    held = Counter(item.source for item in fitted)
    for source, name in {item.source: item.name for item in fitted if item.source}.items():
        most = rules.most_of_each.get(source, 1)
        if held[source] > most:
            yield f"{whose} has {held[source]} of {name}; the limit is {most}."
        needed = rules.needs_one_of.get(source, ())
        if needed and held.keys().isdisjoint(needed):
            yield f"{crew.name}'s {name} needs {with_article(_names(play, needed))}."
    loads = [i for i in fitted if i.category == CARGO and i.source not in rules.trailers]
    room = 1 + sum(held[each] for each in rules.trailers)
    if len(loads) > room:
        yield f"{whose} has {counted(len(loads), 'load')}; it has room for {room}."


def _weapon_breaches(play: Play, crew: Fighter) -> Iterator[str]:
    own_list = play.pack.catalogue.lists.get(crew.type_id, {})
    weapons = [item for item in crew.items if item.kind == "weapon" and not item.fitted_to]
    in_hand = [item for item in weapons if crew.hardpoint_of(item) is None]
    for item in weapons:
        is_big = parts.suits_a_hardpoint(play, item)
        if item not in in_hand and not is_big:
            yield f"{crew.name}'s {item.name} is no weapon for a hardpoint."
        elif item in in_hand and is_big and item.source not in own_list:
            yield f"{crew.name}'s {item.name} needs a hardpoint."
    most = play.pack.roster.vehicles.crew_weapons
    if len(in_hand) > most:
        yield f"{crew.name} has {len(in_hand)} weapons in hand; a crew's limit is {most}."


def crew_breaches(play: Play, crew: Fighter) -> Iterator[str]:
    driven = crew.driven
    if driven is None:
        yield f"{crew.name} has no vehicle. A crew must get one, or retire."
        return
    yield from _part_breaches(play, crew, driven)
    yield from _weapon_breaches(play, crew)
