"""What is on a vehicle, and where a new thing goes.

A part is fitted to its vehicle, and so goes wherever that goes. A weapon only names its hardpoint.
"""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from necrodesk.model.packs import Listing
from necrodesk.model.roster import Fighter, Gang, Item
from necrodesk.packs.vehicles import CARGO, PARTS, UPGRADES, WARGEAR
from necrodesk.rules.engine.play import Play


def vehicle_list(play: Play, gang: Gang, vehicle_id: str) -> dict[str, Listing]:
    """The vehicle's own list, with what the gang's type adds. The lower price holds."""
    lists = play.pack.catalogue.vehicle_lists
    found = dict(lists.get(vehicle_id, {}))
    for key, listing in lists.get(f"{gang.type_id}-vehicles", {}).items():
        if key not in found or listing.price < found[key].price:
            found[key] = listing
    return found


def parts_among(items: Iterable[Item]) -> list[Item]:
    return [item for item in items if item.category in PARTS]


def bought_parts(crew: Fighter) -> list[Item]:
    """Without those that the vehicle came with."""
    driven = crew.driven
    came_with = Counter(driven.vehicle.fitted if driven and driven.vehicle else ())
    found = []
    for item in parts_among(crew.items):
        if came_with[item.source] and not item.value:
            came_with[item.source] -= 1
        else:
            found.append(item)
    return found


def slots_used(play: Play, crew: Fighter) -> Counter[str]:
    """By the category of upgrade."""
    free = play.pack.roster.vehicles.fill_no_slot
    upgrades = (item for item in bought_parts(crew) if item.category in UPGRADES)
    return Counter(item.category for item in upgrades if item.source not in free)


def with_the_vehicle(crew: Fighter) -> list[Item]:
    """The vehicle, its parts, and the weapons on its hardpoints with all that is on those."""
    mounted = {item.id for item in crew.items if item.vehicle or item.on_hardpoint}
    return [item for item in crew.items if item.id in mounted or item.fitted_to in mounted]


def suits_a_hardpoint(play: Play, item: Item) -> bool:
    return item.kind == "weapon" and item.category in play.pack.roster.vehicles.hardpoint_weapons


def placed(play: Play, bearer: Fighter | None, item: Item) -> Item:
    """As this bearer would have it: a part on the vehicle, and a big gun on a free hardpoint."""
    driven = bearer.driven if bearer else None
    if bearer is None or driven is None:
        return replace(item, on_hardpoint=0) if item.on_hardpoint else item
    if item.category in PARTS:
        return replace(item, fitted_to=driven.id)
    is_personal = item.source in play.pack.catalogue.lists.get(bearer.type_id, {})
    if item.fitted_to or not suits_a_hardpoint(play, item):
        return item
    taken = {each.on_hardpoint for each in bearer.items}
    free = [place for place in range(1, len(bearer.hardpoints) + 1) if place not in taken]
    if item.on_hardpoint in free:
        return item
    return replace(item, on_hardpoint=free[0] if free and not is_personal else 0)


def why_it_stays(item: Item) -> str:
    """Why it cannot simply be handed over."""
    if item.vehicle:
        return "a crew changes vehicle under Vehicle…, on the Gangs tab"
    if item.fitted_to and item.category not in (WARGEAR, CARGO) and parts_among([item]):
        return "it is built into its vehicle. Vehicle…, on the Gangs tab, can take an upgrade off"
    return ""
