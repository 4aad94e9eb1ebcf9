"""The equipment rules that a fighter breaks."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from necrodesk.model.roster import Fighter, Gang, Item
from necrodesk.rules.common.roster import carrying, trade_points
from necrodesk.rules.common.roster.card_modifiers import card_modifiers
from necrodesk.rules.common.roster.shop import own_list, unissued
from necrodesk.rules.common.roster.suitability import bought_at_the_post, unsuitable
from necrodesk.rules.common.vehicles.limits import crew_breaches
from necrodesk.rules.common.vehicles.switch import is_crew
from necrodesk.rules.engine.play import Play
from necrodesk.words import with_article


def _too_bulky(play: Play, fighter: Fighter, whose: str) -> Iterator[str]:
    """Some gear rules out any weapon that is Unwieldy, or fills two slots."""
    for item in fighter.items:
        is_bulky = item.slots > 1 or any("unwieldy" in each.trait_ids for each in item.profiles)
        if is_bulky and (bar := card_modifiers(play, "", fighter, "bulky-weapons").ignored_by):
            yield f"{whose} {item.name} is too bulky to go with the {bar}."


def _set_breaches(
    play: Play, fighter: Fighter, items: tuple[Item, ...], whose: str
) -> Iterator[str]:
    rules, goods = play.pack.roster, play.pack.catalogue.goods
    mounted = carrying.has_hands_full(play, items)
    room = rules.mounted_slots if mounted else rules.weapon_slots
    if room is not None and fighter.category not in ("brute", "hired gun", "vehicle"):
        room += rules.extra_slot_rule in fighter.rule_ids
        room += sum(item.source in rules.carrying.extra_slot_with for item in items)
        room = card_modifiers(play, "", replace(fighter, items=items), "weapon-slots").number(room)
        if (used := carrying.slots_filled(play, items)) > room:
            yield f"{whose} weapons fill {used} slots; the usual limit is {room}."
    yield from _too_bulky(play, replace(fighter, items=items), whose)
    yield from carrying.card_breaches(play, items, whose)
    heavy = sum(item.category == "heavy" for item in items)
    if rules.most_heavy_weapons is not None and heavy > rules.most_heavy_weapons:
        yield f"{fighter.name} carries {heavy} heavy weapons, which is too many."
    groups: dict[tuple[str, str], list[str]] = {}
    for item in items:
        if item.source in goods and goods[item.source].one_of:
            groups.setdefault((goods[item.source].one_of, item.fitted_to), []).append(item.name)
    for names in groups.values():
        if len(names) > 1:
            yield f"{whose} {' and '.join(names)} cannot be used together."


def _count_breaches(play: Play, gang: Gang, fighter: Fighter) -> Iterator[str]:
    catalogue, own = play.pack.catalogue, own_list(play, gang, fighter)
    held = Counter(item.source for item in fighter.items)
    groups = {catalogue.goods[source].one_of for source in held if source in catalogue.goods}
    had = {
        *held,
        *(k for k in play.pack.roster.taken_as_had if catalogue.goods[k].one_of not in groups),
    }
    for source, count in held.items():
        goods, pet = catalogue.goods.get(source), catalogue.fighter_types.get(source)
        limit = own[source].limit if source in own else None
        limit = pet.limit if pet and limit is None else limit
        if goods and limit is not None and count > limit:
            yield f"{fighter.name} has {count} of {goods.item.name}; the limit is {limit}."
        if goods and goods.needs and goods.needs not in had:
            needed = catalogue.goods[goods.needs].item.name
            yield f"{fighter.name}'s {goods.item.name} is only for the {needed}."
    for source, left in unissued(play, gang, fighter).items():
        if left < 0:
            name = catalogue.goods[source].item.name
            yield f"{fighter.name} has swapped the {name} for more than one thing."
    for category, rule in play.pack.roster.upgrade_limits.items():
        count = sum(item.category == category for item in fighter.items)
        most = rule.by_category.get(fighter.category, rule.most)
        if count > most and (gang.stage == "founding" or not rule.founding):
            when = " at founding" if rule.founding else ""
            yield f"{fighter.name} has {count} of {category}; the limit{when} is {most}."


def trade_points_used(play: Play, gang: Gang, fighter: Fighter) -> int:
    """Of the fighter's own. At founding that is all that the card needs, whoever bought it."""
    if gang.stage != "founding":
        return trade_points.own_points_spent(fighter)
    return sum(goods.trade_points or 0 for goods in bought_at_the_post(play, gang, fighter))


def fighter_breaches(play: Play, gang: Gang, fighter: Fighter) -> Iterator[str]:
    for item in fighter.items:
        if reason := unsuitable(play, gang, fighter, item):
            yield f"{fighter.name} has {item.name}, but {reason}."
    for name in sorted(fighter.sets) or [""]:
        whose = f"In set {name}, {fighter.name}'s" if name else f"{fighter.name}'s"
        yield from _set_breaches(play, fighter, fighter.carried_in(name), whose)
    yield from _count_breaches(play, gang, fighter)
    yield from carrying.owning_breaches(play, gang, fighter)
    if is_crew(play, fighter):
        yield from crew_breaches(play, fighter)
    points = trade_points.own_points(play, gang, fighter)
    if points and (used := trade_points_used(play, gang, fighter)) > points:
        yield f"{fighter.name}'s gear takes {used} Trade Points; the limit is {points}."
    rules = play.pack.roster
    allowed = fighter.category in rules.several_sets or gang.is_any(rules.several_sets)
    if fighter.sets and not allowed:
        allowed = card_modifiers(play, gang.id, fighter, "equipment-sets").happens(False)
    if fighter.sets and (not allowed or gang.is_any(rules.one_set_gangs)):
        kind = with_article(fighter.type_name)
        yield f"{fighter.name} has several equipment sets, but {kind} has only one."
