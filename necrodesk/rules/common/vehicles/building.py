"""Building a vehicle with its crew, refitting one, and changing vehicles."""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.base import Value
from necrodesk.model.packs import FighterType, Goods
from necrodesk.model.roster import Arc, Fighter, Gang, Hardpoint, Item, Operator
from necrodesk.packs.vehicles import ARCS, FIRING_ARC
from necrodesk.rules.common.roster import gear, hiring, selling, shop
from necrodesk.rules.common.vehicles import parts
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play


class Arming(Value, frozen=True):
    """What is wanted of one hardpoint. The operator and arcs count only where they are chosen."""

    weapon: str = ""  # the id of an item that the crew or the Stash has, or of goods to buy
    operator: Operator = "crew"
    arcs: tuple[Arc, ...] = ("front",)


class Design(Value, frozen=True):
    crew: str  # the id of one of the gang's crews, or of a type to hire
    vehicle: str  # the id of one of the gang's vehicles, or of goods to buy
    name: str = ""  # of a new crew
    locomotion: str = ""  # of a new vehicle that has a choice
    parts: tuple[str, ...] = ()  # ids of goods to buy, or of loose parts in the Stash
    hardpoints: tuple[Arming, ...] = ()  # any that are left out stay as they are


def crew_types(play: Play, gang: Gang) -> list[FighterType]:
    """The gang's own first."""
    kinds = play.pack.catalogue.fighter_types.values()
    crews = [
        each for each in kinds if each.category == "vehicle" and each.gang in (gang.type_id, "")
    ]
    return sorted(crews, key=lambda each: not each.gang)


def vehicles_for_sale(play: Play, gang: Gang) -> list[Goods]:
    found = [each for each in play.pack.catalogue.goods.values() if each.item.vehicle]
    return [each for each in found if not each.gang or gang.is_any((each.gang,))]


def with_locomotion(play: Play, vehicle: Item, locomotion: str) -> Item:
    """Only a vehicle that leaves the choice to its buyer is changed."""
    if vehicle.vehicle is None or locomotion not in vehicle.vehicle.locomotions:
        return vehicle
    changes = play.pack.roster.vehicles.locomotion_changes.get(locomotion, {})
    return replace(vehicle, locomotion=(locomotion,), changes=changes)


def _take_vehicle(play: Play, gang_id: str, bearer: str, vehicle_id: str) -> list[Item]:
    """Off its card or out of the Stash, with all that is on it."""
    held = gear.carried(play, gang_id, bearer)
    if bearer:
        leaving = parts.with_the_vehicle(play.fighter(bearer))
    else:
        leaving = [item for item in held if vehicle_id in (item.id, item.fitted_to)]
    gear.set_carried(play, gang_id, bearer, tuple(item for item in held if item not in leaving))
    return leaving


def _put_vehicle(play: Play, gang_id: str, bearer: str, items: list[Item]) -> None:
    if not bearer:
        items = [replace(item, on_hardpoint=0) for item in items]
    gear.set_carried(play, gang_id, bearer, (*gear.carried(play, gang_id, bearer), *items))


def _buy_vehicle(play: Play, gang_id: str, crew_id: str, design: Design) -> None:
    goods = play.pack.catalogue.goods.get(design.vehicle)
    if goods is None or goods.item.vehicle is None:
        raise Refused("The gang no longer has that vehicle.")
    vehicle = hiring.copy_item(play, design.vehicle, goods.price or 0)
    paid = hiring.charge(
        play, gang_id, vehicle.value, f"Bought {vehicle.name}", play.fighter(crew_id).name
    )
    vehicle = with_locomotion(play, replace(vehicle, paid=paid), design.locomotion)
    gear.receive(play, gang_id, crew_id, vehicle)
    for key in goods.item.vehicle.fitted:
        gear.receive(play, gang_id, crew_id, hiring.copy_item(play, key, 0))


def _seat(play: Play, gang_id: str, crew_id: str, design: Design) -> None:
    """The crew's old vehicle goes to wherever the new one was: the Stash, or another crew."""
    old, found = play.fighter(crew_id).driven, gear.find_item(play, gang_id, design.vehicle)
    if old and old.id == design.vehicle:
        return
    given_up = _take_vehicle(play, gang_id, crew_id, old.id) if old else []
    source = found[0] if found else gear.STASH
    if found:
        _put_vehicle(play, gang_id, crew_id, _take_vehicle(play, gang_id, source, design.vehicle))
        play.log_fighter(
            crew_id, f"Takes the {found[1].name} from {gear.bearer_name(play, source)}"
        )
    else:
        _buy_vehicle(play, gang_id, crew_id, design)
    if old:
        _put_vehicle(play, gang_id, source, given_up)
        play.log_fighter(crew_id, f"The {old.name} goes to {gear.bearer_name(play, source)}")


def _acquire(play: Play, gang_id: str, crew_id: str, key: str) -> str:
    """From the card itself, the Stash or the shop. Gives the item's id."""
    found = gear.find_item(play, gang_id, key)
    if found is None:
        shop.buy(play, gang_id, crew_id, key)
        return play.fighter(crew_id).items[-1].id
    if found[0] != crew_id:
        gear.hand_over(play, gang_id, found[0], key, crew_id)
    return key


def extra_arcs(hardpoints: tuple[Hardpoint, ...]) -> int:
    return sum(len(each.arcs) - 1 for each in hardpoints if each.is_chosen)


def aimed(crew: Fighter, wanted: tuple[Arming, ...]) -> Fighter:
    """With the operators and arcs of the hardpoints that leave those to the buyer."""
    waiting, changed = list(wanted), {}
    for item in sorted(crew.items, key=lambda item: item.vehicle is None):
        hardpoints = []
        for hardpoint in item.hardpoints:
            arming = waiting.pop(0) if waiting else None
            if arming and hardpoint.is_chosen:
                arcs = tuple(arc for arc in ARCS if arc in arming.arcs)
                if not arcs:
                    raise Refused("A hardpoint needs at least one arc.")
                hardpoint = replace(hardpoint, operator=arming.operator, arcs=arcs)
            hardpoints.append(hardpoint)
        changed[item.id] = replace(item, hardpoints=tuple(hardpoints))
    return replace(crew, items=tuple(changed[item.id] for item in crew.items))


def pay_for_arcs(play: Play, gang_id: str, crew_id: str) -> None:
    """Each further arc is an item on the vehicle. One that is given up refunds only at founding."""
    crew = play.fighter(crew_id)
    held = [item for item in crew.items if item.category == FIRING_ARC]
    wanted = extra_arcs(crew.hardpoints)
    for item in held[wanted:]:
        if play.gangs[gang_id].stage == "playing":
            gear.give_up(play, gang_id, crew_id, item.id)
        else:
            selling.take_back(play, gang_id, crew_id, item.id)
    key = play.pack.roster.vehicles.further_arc
    for _ in range(wanted - len(held)):
        price = play.pack.catalogue.goods[key].price or 0
        shop.purchase(play, gang_id, crew_id, hiring.copy_item(play, key, price))


def _arm(play: Play, gang_id: str, crew_id: str, wanted: tuple[Arming, ...]) -> None:
    wanted = wanted[: len(play.fighter(crew_id).hardpoints)]
    play.put_fighter(aimed(play.fighter(crew_id), wanted))
    pay_for_arcs(play, gang_id, crew_id)
    keys = [each.weapon for each in wanted if each.weapon]
    for item in (*play.fighter(crew_id).items, *play.gangs[gang_id].stash):
        if keys.count(item.id) > 1:
            raise Refused(f"The {item.name} can be on only one hardpoint.")
    for item in play.fighter(crew_id).items:
        if 0 < item.on_hardpoint <= len(wanted) and item.id not in keys:
            gear.stow(play, gang_id, crew_id, item.id)
    for place, arming in enumerate(wanted, 1):
        if arming.weapon:
            item_id = _acquire(play, gang_id, crew_id, arming.weapon)
            gear.update_item(play, gang_id, crew_id, item_id, on_hardpoint=place)


def crew_for(play: Play, gang_id: str, design: Design) -> Fighter:
    """Once it has been built."""
    fighters = play.gangs[gang_id].fighters
    return next((each for each in fighters if each.id == design.crew), fighters[-1])


@command("build-vehicle")
def build(play: Play, gang_id: str, design: Design) -> str:
    """It pays for whatever the gang does not have already."""
    is_new = all(each.id != design.crew for each in play.gangs[gang_id].fighters)
    if is_new and design.crew not in play.pack.catalogue.fighter_types:
        raise Refused("The gang no longer has that crew.")
    if is_new:
        hiring.hire(play, gang_id, design.crew, design.name)
    crew = crew_for(play, gang_id, design)
    gear.refuse_the_fallen(play, crew.id)
    _seat(play, gang_id, crew.id, design)
    for key in design.parts:
        _acquire(play, gang_id, crew.id, key)
    _arm(play, gang_id, crew.id, design.hardpoints)
    return f"Hire {crew.name}" if is_new else f"Refit {crew.name}"
