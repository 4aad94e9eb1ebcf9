"""Who carries what. An empty bearer is the Stash."""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.asks import Option
from necrodesk.model.base import FieldOf
from necrodesk.model.effects import PickChange, Recruited
from necrodesk.model.roster import Item
from necrodesk.model.work import Cause
from necrodesk.packs.vehicles import is_for_vehicles
from necrodesk.rules.common.roster.augmentations import unaugmented
from necrodesk.rules.common.roster.body import is_body_part, is_fixed_on_hiring
from necrodesk.rules.common.roster.course import next_place
from necrodesk.rules.common.roster.fittings import takes
from necrodesk.rules.common.roster.hiring import enlist, new_fighter, on_recruitment
from necrodesk.rules.common.roster.profile import within_limits
from necrodesk.rules.common.vehicles import parts
from necrodesk.rules.engine.asking import Asking, choose
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.naming import made_up_name
from necrodesk.rules.engine.play import Play

STASH = ""


def carried(play: Play, gang_id: str, bearer: str) -> tuple[Item, ...]:
    return play.fighter(bearer).items if bearer else play.gangs[gang_id].stash


def set_carried(play: Play, gang_id: str, bearer: str, items: tuple[Item, ...]) -> None:
    if bearer:
        play.update_fighter(bearer, items=items)
    else:
        play.update_gang(gang_id, stash=items)


def bearer_name(play: Play, bearer: str) -> str:
    return play.fighter(bearer).name if bearer else "the Stash"


def brings_own_gear(play: Play, bearer: str) -> bool:
    """A classic Hired Gun's gear comes with the fee, and is not the gang's."""
    return (
        bool(bearer)
        and play.fighter(bearer).category == "hired gun"
        and play.pack.roster.keeps_hired_guns
    )


def weapons_among(items: tuple[Item, ...]) -> list[Item]:
    """Guns first, since they are what most accessories are for."""
    weapons = (item for item in items if item.kind == "weapon" and not item.fitted_to)
    return sorted(weapons, key=lambda item: item.category in ("close combat", "grenade"))


def fitted(play: Play, item: Item, items: tuple[Item, ...]) -> Item:
    goods = play.pack.catalogue.goods.get(item.source)
    if is_for_vehicles(item):
        is_fitted = item.fitted_to in {each.id for each in items}
        return item if is_fitted else replace(item, fitted_to="")
    if item.kind != "ammo" or goods is None:
        if item.fitted_to in {each.id for each in items}:
            return item
        accessory = item.fitted_to or item.category in play.pack.roster.accessory_categories
        takers = (
            w.id for w in weapons_among(items) if accessory and (not goods or takes(w, goods))
        )
        return replace(item, fitted_to=next(takers, ""))
    weapons = [each.id for each in items if each.source == goods.weapon]
    loaded = {each.fitted_to for each in items if each.source == item.source}
    if item.fitted_to in weapons:
        return item
    return replace(item, fitted_to=min(weapons, key=lambda each: each in loaded, default=""))


def receive(play: Play, gang_id: str, bearer: str, item: Item) -> None:
    items = carried(play, gang_id, bearer)
    if item.kind == "pet" and not item.pet_id:
        kind = play.pack.catalogue.fighter_types[item.source]
        name = made_up_name(play, kind.name)
        # A pet is paid for as its owner's wargear, so its own card costs nothing.
        pet = replace(new_fighter(play, play.gangs[gang_id], kind, name), base_cost=0)
        enlist(play, gang_id, pet)
        item = replace(item, pet_id=pet.id)
        if on_recruitment(play, gang_id, pet):
            play.queue(Cause(pet.type_name, gang_id=gang_id, fighter_id=pet.id), Recruited())
    if item.tier and not bearer:
        item = unaugmented(play, item)
    is_on_every_card = is_fixed_on_hiring(play, play.gangs[gang_id], item)
    if bearer and item.slots and not item.left_out_of and not is_on_every_card:
        # A weapon joins only the equipment set that is in use.
        item = replace(item, left_out_of=play.fighter(bearer).sets[1:])
    if bearer and item.repairs:
        item = replace(item, place=next_place(play.fighter(bearer)))
    if item.pet_id:
        play.update_fighter(item.pet_id, owner_id=bearer)
    item = parts.placed(play, play.fighter(bearer) if bearer else None, item)
    # In the Stash, an accessory stays only on the weapon that it came with.
    own_weapon = tuple(each for each in items if each.id == item.fitted_to)
    takers = items if bearer or item.kind == "ammo" else own_weapon
    set_carried(play, gang_id, bearer, (*items, fitted(play, item, takers)))


def give_up(play: Play, gang_id: str, bearer: str, item_id: str) -> list[Item]:
    """The item, then anything fitted to it."""
    items = carried(play, gang_id, bearer)
    leaving = [each for each in items if each.id == item_id]
    if not leaving:
        raise Refused(f"That is no longer with {bearer_name(play, bearer)}.")
    leaving += [each for each in items if each.fitted_to == item_id]
    set_carried(play, gang_id, bearer, tuple(each for each in items if each not in leaving))
    return leaving


def stow(play: Play, gang_id: str, bearer: str, item_id: str) -> None:
    """Takes it off whatever it is on, and puts it in the Stash with all that is fitted to it."""
    item, *fittings = give_up(play, gang_id, bearer, item_id)
    for each in (replace(item, fitted_to=""), *fittings):
        receive(play, gang_id, STASH, replace(each, left_out_of=()))


def _relisted(play: Play, item: Item, bearer: str) -> Item:
    """An item on the receiver's own list adds the list's price to their cost."""
    own = play.pack.catalogue.lists.get(play.fighter(bearer).type_id, {}) if bearer else {}
    if item.source in own and not item.hand_priced:
        return replace(item, value=own[item.source].price)
    return item


def is_part_of(play: Play, bearer: str, item: Item) -> bool:
    return bool(bearer) and is_body_part(play, play.fighter(bearer), item)


def _why_it_stays(play: Play, gang_id: str, bearer: str, item: Item, receiver: str) -> str:
    if is_part_of(play, bearer, item):
        return f"it is part of {bearer_name(play, bearer)}"
    if reason := parts.why_it_stays(item):
        return reason
    if item.source in play.pack.roster.weapon_upgrades:
        return "it is part of its weapon"
    if brings_own_gear(play, bearer) or brings_own_gear(play, receiver):
        return "a Hired Gun neither gives nor takes gear"
    if (
        play.gangs[gang_id].stage == "founding"
        and bearer
        and not item.value
        and not item.hand_priced
    ):
        return "while founding, free gear stays with its fighter"
    return ""


def refuse_the_fallen(play: Play, fighter_id: str) -> None:
    """The window offers them nothing, but an amended roll can kill one who has shopped since."""
    if fighter_id != STASH and not (fighter := play.fighter(fighter_id)).on_roster:
        raise Refused(f"{fighter.name} is {fighter.status}.")


@command("hand-over")
def hand_over(play: Play, gang_id: str, bearer: str, item_id: str, receiver: str) -> str:
    refuse_the_fallen(play, receiver)
    items = give_up(play, gang_id, bearer, item_id)
    if reason := _why_it_stays(play, gang_id, bearer, items[0], receiver):
        raise Refused(f"{items[0].name} cannot be moved: {reason}.")
    for item in items:
        receive(play, gang_id, receiver, replace(_relisted(play, item, receiver), left_out_of=()))
    text = f"{items[0].name} went from {bearer_name(play, bearer)} to {bearer_name(play, receiver)}"
    play.log(text, play.gangs[gang_id].name, gang_id)
    return f"Move {items[0].name}"


def update_item(
    play: Play, gang_id: str, bearer: str, item_id: str, **changes: FieldOf[Item]
) -> None:
    items = carried(play, gang_id, bearer)
    changed = tuple(replace(item, **changes) if item.id == item_id else item for item in items)
    set_carried(play, gang_id, bearer, changed)


def find_item(play: Play, gang_id: str, item_id: str) -> tuple[str, Item] | None:
    """Its bearer, and the item, wherever in the gang it now is."""
    gang = play.gangs[gang_id]
    places = ((STASH, gang.stash), *((each.id, each.items) for each in gang.fighters))
    return next(((b, item) for b, items in places for item in items if item.id == item_id), None)


@handles(PickChange)
def _pick_change(play: Play, effect: PickChange, cause: Cause) -> Asking[None]:
    found = find_item(play, cause.gang_id, cause.thing_id)
    if found is None:
        return
    bearer, item = found
    options = []
    for key in effect.among:
        if key not in item.changes:
            has_room = not bearer or within_limits(play, play.fighter(bearer), {key: effect.steps})
            name = play.pack.edition.characteristic(key).name
            options.append(Option(key, name, barred="" if has_room else "At its limit"))
    if all(option.barred for option in options):
        play.log("Every characteristic is at its limit")
        return
    prompt = f"Which is {abs(effect.steps)} {'better' if effect.steps > 0 else 'worse'}?"
    key = yield from choose("change", prompt, options)
    update_item(play, cause.gang_id, bearer, item.id, changes=item.changes | {key: effect.steps})
