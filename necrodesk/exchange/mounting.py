"""Which weapon each accessory is on, where a file lists the two apart."""

from msgspec.structs import replace

from necrodesk.exchange.findings import Choice, Findings
from necrodesk.model.roster import Item
from necrodesk.rules.common.roster.fittings import takes
from necrodesk.rules.common.roster.gear import weapons_among
from necrodesk.rules.engine.play import Play


def _has_room(play: Play, weapon: Item, accessory: Item, items: list[Item]) -> bool:
    """A gun has one sight, and no use for two of anything."""
    goods = play.pack.catalogue.goods
    group = goods[accessory.source].one_of
    on_it = [each.source for each in items if each.fitted_to == weapon.id and each.source in goods]
    if accessory.source in on_it:
        return False
    return not group or all(goods[source].one_of != group for source in on_it)


def with_accessories_fitted(
    play: Play, items: list[Item], meant_for: dict[str, str], whose: str, findings: Findings
) -> list[Item]:
    """`meant_for` has, by an accessory's id, the kind of weapon that the file names with it."""
    rules = play.pack.roster
    items = list(items)
    weapons = weapons_among(tuple(items))
    takers: dict[int, list[Item]] = {}
    for place, item in enumerate(items):
        is_accessory = item.category in rules.accessory_categories
        if not item.fitted_to and (is_accessory or item.source in rules.weapon_upgrades):
            named = [w for w in weapons if w.source and w.source == meant_for.get(item.id)]
            goods = play.pack.catalogue.goods[item.source]
            takers[place] = named or [each for each in weapons if takes(each, goods)]
    # What fits the fewest weapons chooses first.
    for place in sorted(takers, key=lambda place: len(takers[place])):
        item = items[place]
        free = [each for each in takers[place] if _has_room(play, each, item, items)]
        candidates = free or takers[place]
        if not candidates:
            continue
        # People write an accessory straight after its weapon.
        before = [each for each in items[:place] if each.kind == "weapon"][-1:]
        chosen = next((each for each in before if each in candidates), candidates[0])
        if len({each.name for each in takers[place]}) > 1:
            by_number = {str(number): each for number, each in enumerate(takers[place])}
            choices = [Choice(key, f"taken to be on the {w.name}") for key, w in by_number.items()]
            usual = str(takers[place].index(chosen))
            key = f"fitted {whose} {place}"
            subject = f"{whose}'s {item.name}"
            chosen = by_number[findings.ask("inferred", key, subject, choices, usual)]
        items[place] = replace(item, fitted_to=chosen.id)
    return items
