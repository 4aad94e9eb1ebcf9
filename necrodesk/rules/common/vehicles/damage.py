"""Lasting Damage: suffering it, repairing it, and selling a vehicle for scrap."""

from math import ceil

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.asks import Option
from necrodesk.model.effects import Injure, NegotiateRepairs, Row, Table, TakeOffUpgrade
from necrodesk.model.roster import Fighter, Gang, Injury, Item
from necrodesk.model.work import Cause
from necrodesk.packs.vehicles import UPGRADES
from necrodesk.rules.common.campaign import settings
from necrodesk.rules.common.roster import gear
from necrodesk.rules.common.roster.injuries import injury_from
from necrodesk.rules.common.vehicles import building, parts
from necrodesk.rules.engine import abilities, off_the_table
from necrodesk.rules.engine.asking import NO, YES, Asking, choose, roll_on, yes_or_no
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted

_ROUNDED_UP_TO = 5

BLOWN_UP = "blown-up"  # among the ways of being Wrecked, for a wreck that then exploded


def damage_table(play: Play) -> Table:
    return play.pack.edition.tables["lasting-damage"]


def known_damage(play: Play) -> list[Injure]:
    rows = damage_table(play).rows
    return [each for row in rows for each in row.effects if isinstance(each, Injure)]


def damage_of(vehicle: Item) -> tuple[Injury, ...]:
    return vehicle.vehicle.damage if vehicle.vehicle else ()


def damaged_vehicles(gang: Gang) -> list[Item]:
    """With a crew or in the Stash."""
    items = [*(item for each in gang.at_home for item in each.items), *gang.stash]
    return [item for item in items if damage_of(item)]


def find_vehicle(play: Play, gang_id: str, vehicle_id: str) -> tuple[str, Item]:
    found = gear.find_item(play, gang_id, vehicle_id)
    if found is None or found[1].vehicle is None:
        raise Refused("The gang no longer has that vehicle.")
    return found


def _set_damage(play: Play, gang_id: str, vehicle_id: str, damage: tuple[Injury, ...]) -> None:
    bearer, item = find_vehicle(play, gang_id, vehicle_id)
    assert item.vehicle is not None
    gear.update_item(play, gang_id, bearer, item.id, vehicle=replace(item.vehicle, damage=damage))


def _log(play: Play, gang_id: str, vehicle_id: str, text: str) -> None:
    bearer, item = find_vehicle(play, gang_id, vehicle_id)
    play.log(f"{item.name}: {text}", gear.bearer_name(play, bearer), gang_id)


def _add(play: Play, gang_id: str, vehicle_id: str, damage: Injure) -> None:
    had = damage_of(find_vehicle(play, gang_id, vehicle_id)[1])
    _set_damage(play, gang_id, vehicle_id, (*had, injury_from(play, damage)))
    _log(play, gang_id, vehicle_id, damage.name)


def suffer(play: Play, gang_id: str, vehicle_id: str, row: Row) -> Asking[None]:
    """An injury in the row is the vehicle's. Anything that a house rule adds is its crew's."""
    for effect in row.effects:
        if isinstance(effect, Injure):
            named = replace(effect, name=effect.name or row.name, text=effect.text or row.text)
            had = damage_of(find_vehicle(play, gang_id, vehicle_id)[1])
            is_repeat = any(each.name == named.name for each in had)
            if is_repeat and settings.is_chosen(play, "repeated-damage", "ignored"):
                _log(play, gang_id, vehicle_id, f"{named.name} again, which does nothing more")
            else:
                _add(play, gang_id, vehicle_id, named)
        else:
            crew_id = find_vehicle(play, gang_id, vehicle_id)[0]
            yield from apply(play, [effect], Cause(row.name, row.text, gang_id, crew_id))


@command("note-lasting-damage")
def note_damage(play: Play, gang_id: str, vehicle_id: str, damage: Injure) -> str:
    _add(play, gang_id, vehicle_id, damage)
    return f"Note {damage.name}"


@command("remove-lasting-damage")
def remove_damage(play: Play, gang_id: str, vehicle_id: str, damage_id: str) -> str:
    had = damage_of(find_vehicle(play, gang_id, vehicle_id)[1])
    gone = next((each for each in had if each.id == damage_id), None)
    if gone is None:
        raise Refused("The vehicle no longer has that damage.")
    _set_damage(play, gang_id, vehicle_id, tuple(each for each in had if each is not gone))
    _log(play, gang_id, vehicle_id, f"{gone.name} taken back")
    return f"Take back {gone.name}"


def base_value(play: Play, gang_id: str, vehicle_id: str) -> int:
    """The vehicle and its upgrades, without weapons, wargear or crew."""
    bearer, vehicle = find_vehicle(play, gang_id, vehicle_id)
    fitted = (item for item in gear.carried(play, gang_id, bearer) if item.fitted_to == vehicle_id)
    return vehicle.value + sum(item.value for item in fitted if item.category in UPGRADES)


def _share(value: int, per_cent: int) -> int:
    return ceil(value * per_cent / (100 * _ROUNDED_UP_TO)) * _ROUNDED_UP_TO


def negotiate_repairs(play: Play, gang_id: str, vehicle_id: str) -> Asking[None]:
    """The id of each row of the table is a share of the base value, in per cent."""
    vehicle, base = (
        find_vehicle(play, gang_id, vehicle_id)[1],
        base_value(play, gang_id, vehicle_id),
    )
    row = yield from roll_on(play.pack.edition.tables["repairs"])
    rules = abilities.look_up(play, [(f"rule:{each}", "", vehicle.id) for each in vehicle.grants])
    modifiers = off_the_table.among(play, rules, "repair-price")
    per_cent = int(row.id) if row.id.isdecimal() else 0
    rounding = f", rounded up to {_ROUNDED_UP_TO}"
    factors = "".join(f", {each.name} ×{each.modifier.times}" for each in modifiers)
    if settings.is_chosen(play, "repair-rounding", "last"):
        price = _share(modifiers.number(base), per_cent)
        working = f"{per_cent}% of {base}{factors}{rounding}"
    else:
        price = modifiers.number(_share(base, per_cent))
        working = f"{per_cent}% of {base}{rounding}{factors}"
    held = play.gangs[gang_id].credits
    detail = f"{working}. {row.text} The gang has {counted(held, 'credit')}."
    prompt = f"Pay {price} to repair the {vehicle.name}?"
    if not (yield from yes_or_no("pay", prompt, detail, YES if price <= held else NO)):
        _log(play, gang_id, vehicle_id, f"repairs at {price} refused")
        return
    play.pay_in(gang_id, -price, f"Repaired the {vehicle.name} for {price}", working=working)
    _set_damage(play, gang_id, vehicle_id, ())
    yield from suffer(play, gang_id, vehicle_id, row)


def choose_and_repair(play: Play, gang_id: str) -> Asking[None]:
    options = []
    for item in damaged_vehicles(play.gangs[gang_id]):
        whose = gear.bearer_name(play, find_vehicle(play, gang_id, item.id)[0])
        damage = ", ".join(each.name for each in damage_of(item))
        options.append(Option(item.id, f"{item.name} ({whose})", damage))
    chosen = yield from choose("vehicle", "Which vehicle?", options, options[0].id)
    yield from negotiate_repairs(play, gang_id, chosen)


@command("negotiate-repairs")
def seek_repairs(play: Play, gang_id: str, vehicle_id: str) -> str:
    """Outside the post-battle sequence, where the players keep count of actions themselves."""
    vehicle = find_vehicle(play, gang_id, vehicle_id)[1]
    if not damage_of(vehicle):
        raise Refused(f"The {vehicle.name} has no Lasting Damage.")
    play.queue(Cause("Repairs", gang_id=gang_id, thing_id=vehicle_id), NegotiateRepairs())
    return f"Repair the {vehicle.name}"


@handles(NegotiateRepairs)
def _negotiate(play: Play, effect: NegotiateRepairs, cause: Cause) -> Asking[None]:
    if gear.find_item(play, cause.gang_id, cause.thing_id):
        yield from negotiate_repairs(play, cause.gang_id, cause.thing_id)


def scrap_price(play: Play, gang_id: str, vehicle_id: str) -> int:
    return _share(base_value(play, gang_id, vehicle_id), play.pack.roster.vehicles.scrap_share)


@command("scrap-vehicle")
def scrap(play: Play, gang_id: str, vehicle_id: str) -> str:
    """Its upgrades are lost with it. Its weapons and wargear go to the Stash."""
    bearer, vehicle = find_vehicle(play, gang_id, vehicle_id)
    if not damage_of(vehicle):
        raise Refused(f"The {vehicle.name} has no Lasting Damage, so it cannot be sold for scrap.")
    price = scrap_price(play, gang_id, vehicle_id)
    for item in gear.carried(play, gang_id, bearer):
        is_loose_part = item.fitted_to == vehicle_id and not parts.why_it_stays(item)
        if item.on_hardpoint or is_loose_part:
            gear.stow(play, gang_id, bearer, item.id)
    gear.give_up(play, gang_id, bearer, vehicle_id)
    play.pay_in(gang_id, price, f"Sold the {vehicle.name} as scrap for {counted(price, 'credit')}")
    return f"Scrap the {vehicle.name}"


def removable_upgrades(crew: Fighter) -> list[Item]:
    return [item for item in parts.bought_parts(crew) if item.category in UPGRADES]


@command("take-off-upgrade")
def take_off_upgrade(play: Play, crew_id: str, item_id: str) -> str:
    found = [each for each in removable_upgrades(play.fighter(crew_id)) if each.id == item_id]
    if not found:
        raise Refused("The vehicle no longer has that upgrade.")
    gang_id = play.gang_of(crew_id).id
    play.queue(
        Cause(f"Removing {found[0].name}", gang_id=gang_id, thing_id=item_id), TakeOffUpgrade()
    )
    return f"Take off {found[0].name}"


@handles(TakeOffUpgrade)
def _take_off(play: Play, effect: TakeOffUpgrade, cause: Cause) -> Asking[None]:
    gang_id = cause.gang_id
    found = gear.find_item(play, gang_id, cause.thing_id)
    if found is None or not found[0]:
        return
    crew_id, item = found
    row = yield from roll_on(play.pack.edition.tables["removing-an-upgrade"])
    if row.id == "destroyed":
        gear.give_up(play, gang_id, crew_id, item.id)
    else:
        gear.stow(play, gang_id, crew_id, item.id)
    play.log_fighter(crew_id, f"{item.name}: {row.name}")
    for weapon in play.fighter(crew_id).items:
        if weapon.on_hardpoint > len(play.fighter(crew_id).hardpoints):
            gear.stow(play, gang_id, crew_id, weapon.id)
    building.pay_for_arcs(play, gang_id, crew_id)
