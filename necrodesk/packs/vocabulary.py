"""Checking that rule data uses effects that are open to it, each where it has what it needs."""

from collections.abc import Iterable

from msgspec import Struct

from necrodesk.errors import Refused
from necrodesk.model.effects import BaseEffect, When, Who
from necrodesk.model.effects.needs import BATTLE, FIGHTER, GANG, ITEM, MODEL, TABLE, Needs, in_words
from necrodesk.model.scenario import Count
from necrodesk.packs import EditionPack
from necrodesk.packs.places import Place, placed_entry
from necrodesk.packs.tables import values_in

Placed = Iterable[tuple[Struct, Place]]


def _fault(place: Place, text: str) -> Refused:
    return Refused(f"in {place.name}, {text}" if place.name else text)


def _check_supplied(what: str, needs: Needs, supplies: Needs, place: Place) -> None:
    missing = needs - supplies
    if not missing:
        return
    text = f"{what} needs {in_words(missing)}, and has none there."
    if what.startswith("“") and supplies >= BATTLE and missing <= MODEL:
        text += " Put it inside “each” or “pick”, which say whom it concerns."
    raise _fault(place, text)


def _needs_of(value: Struct) -> list[tuple[str, Needs]]:
    """What to call each thing in this value that needs something, and what it needs."""
    if isinstance(value, BaseEffect):
        return [(f"“{value.label}”", value.all_needs())]
    if isinstance(value, When):
        return [("a “when”", value.needs())]
    if isinstance(value, Count):
        return [("a count", who.needs()) for who in (value.fighters, value.doers) if who]
    return []


def _at_best(supplies: Needs) -> Needs:
    """Whatever concerns a gang may come up in a post-game, and its fighter may have fought."""
    if supplies >= FIGHTER:
        return supplies | MODEL
    if supplies >= GANG:
        return supplies | BATTLE
    return supplies


def _lacks_its_id(effect: BaseEffect, place: Place) -> bool:
    """The only such id that rule data can supply is that of an item which is being used."""
    has_its_item = effect.needs == ITEM and place.supplies in (ITEM, ITEM | TABLE)
    return effect.access == "internal" and not has_its_item


def _lacks_its_rules(pack: EditionPack, effect: BaseEffect) -> bool:
    return bool(effect.needs_table) and effect.needs_table not in pack.as_shipped.tables


def check_it_can_run(pack: EditionPack, key: str, entry: object) -> None:
    """Refuses an effect that would fail every time. This holds for every house rule."""
    for value, place in placed_entry(pack, key, entry):
        if isinstance(value, BaseEffect) and _lacks_its_id(value, place):
            raise _fault(place, f"“{value.label}” needs an id that only the app can supply.")
        if place.supplies is None:
            continue
        for what, needs in _needs_of(value):
            if isinstance(value, BaseEffect):
                needs -= value.idle_without
            _check_supplied(what, needs, _at_best(place.supplies), place)
        if isinstance(value, BaseEffect) and _lacks_its_rules(pack, value):
            raise _fault(place, f"“{value.label}” needs rules that this edition does not have.")


def check_needs(values: Placed) -> None:
    """Refuses an effect that would not always have all that it needs."""
    for value, place in values:
        if place.supplies is not None:
            for what, needs in _needs_of(value):
                _check_supplied(what, needs, place.supplies, place)
        elif isinstance(value, BaseEffect):
            raise _fault(place, f"“{value.label}” would never happen: the result is only read.")
        if isinstance(value, BaseEffect) and not value.aimed and value.who != Who():
            raise _fault(place, f"“{value.label}” takes no “who”. Put it inside “each”.")


def check_it_is_public(pack: EditionPack, key: str, entry: object, in_the_book: object) -> None:
    """What a pack's author is held to. `in_the_book` is the entry that this replaces, if any."""
    usual = {type(each) for each in values_in(in_the_book)}
    for value, place in placed_entry(pack, key, entry):
        if isinstance(value, BaseEffect) and value.access != "public" and type(value) not in usual:
            raise _fault(place, f"“{value.label}” is not one of the effects that a pack may use.")
    check_needs(placed_entry(pack, key, entry))
