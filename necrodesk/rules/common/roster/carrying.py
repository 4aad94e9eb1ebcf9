"""The limits under `carrying` in an edition's roster rules, and the words for breaking each."""

from collections.abc import Iterator

from necrodesk.model.roster import Fighter, Gang, Item
from necrodesk.packs.lists import OPTION
from necrodesk.rules.engine.play import Play
from necrodesk.words import listed, with_article


def _traits(item: Item) -> set[str]:
    return {trait for profile in item.profiles for trait in profile.trait_ids}


def slots_filled(play: Play, items: tuple[Item, ...]) -> int:
    lightening = play.pack.roster.carrying.one_slot_with
    lightened = {item.fitted_to for item in items if item.fitted_to and item.source in lightening}
    weapons = (item for item in items if not item.fitted_to)
    return sum(min(item.slots, 1) if item.id in lightened else item.slots for item in weapons)


def has_hands_full(play: Play, items: tuple[Item, ...]) -> bool:
    free = play.pack.roster.carrying.hands_free_on
    return any(item.category == "mount" and item.source not in free for item in items)


def card_breaches(play: Play, items: tuple[Item, ...], whose: str) -> Iterator[str]:
    """Of the items of one equipment set. `whose` is such as "Vex's"."""
    rules, catalogue = play.pack.roster.carrying, play.pack.catalogue
    for trait, most in rules.most_with_trait.items():
        if (count := sum(trait in _traits(item) for item in items)) > most:
            name = catalogue.traits[trait].name
            yield f"{whose} card has {count} {name} weapons; the limit is {most}."
    mount = next((item for item in items if item.category == "mount"), None)
    its_guns = rules.mount_weapons.get(mount.source, ()) if mount else ()
    if mount and its_guns and sum(item.source in its_guns for item in items) != 1:
        names = listed((catalogue.goods[key].item.name for key in its_guns), "or")
        yield f"{whose} {mount.name} needs one gun: {names}."
    for item in items:
        is_awkward = not _traits(item).isdisjoint(rules.not_while_mounted)
        is_awkward = is_awkward and item.source not in its_guns and has_hands_full(play, items)
        is_awkward = is_awkward and _traits(item).isdisjoint(rules.fit_for_riders)
        if mount and (is_awkward or item.source in rules.not_with_mounts):
            yield f"{whose} {item.name} cannot be on the same card as the {mount.name}."
        goods = catalogue.goods.get(item.source)
        for other in items:
            if goods and other.source in goods.not_with:
                yield f"{whose} {item.name} and {other.name} cannot be used together."


def _weapon_counts(play: Play, fighter: Fighter) -> Iterator[str]:
    goods = play.pack.catalogue.goods
    for rule in play.pack.roster.carrying.weapon_counts:
        if fighter.type_id not in rule.types:
            continue
        # Starting equipment has no value of its own.
        bought = [goods[i.source] for i in fighter.items if i.value and i.source in goods]
        count = sum(
            each.item.kind == "weapon" and rule.kind in ("", each.wielded) for each in bought
        )
        text = f"{with_article(fighter.type_name)} buys {rule.text}."
        if count < rule.least:
            yield f"{fighter.name} has too few weapons: {text}"
        elif count > rule.most:
            yield f"{fighter.name} has too many weapons: {text}"


def owning_breaches(play: Play, gang: Gang, fighter: Fighter) -> Iterator[str]:
    """Of all that the fighter has, in any set."""
    yield from _weapon_counts(play, fighter)
    if not play.pack.roster.carrying.one_in_a_gang:
        return
    others = [item for each in gang.roster if each.id != fighter.id for item in each.items]
    for item in fighter.items:
        held = sum(each.source == item.source for each in (*fighter.items, *others))
        if held > 1 and item.source in play.pack.roster.carrying.one_in_a_gang:
            yield f"{fighter.name} has {with_article(item.name)}, and a gang may have only one."


def emplacement_breaches(play: Play, gang: Gang) -> Iterator[str]:
    """What lives in the Stash, as a sentry gun does, must have just one of its options."""
    for item in gang.stash:
        if item.category not in play.pack.roster.carrying.stash_only:
            continue
        options = (
            each for each in play.pack.catalogue.goods.values() if each.weapon == item.source
        )
        names = [each.item.name for each in options if each.item.category == OPTION]
        fitted = sum(each.fitted_to == item.id for each in gang.stash)
        if names and fitted != 1:
            yield f"The {item.name} needs one gun: {listed(names, 'or')}."
