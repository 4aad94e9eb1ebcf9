"""Vehicles and their parts, which are goods on the card of a crew."""

from typing import get_args

import msgspec

from necrodesk.model.roster import Arc, Hardpoint, Item, Vehicle
from necrodesk.packs.cells import Cells, parts_of

# Categories of goods.
VEHICLE = "vehicle"
UPGRADES = ("body upgrade", "drive upgrade", "engine upgrade")
WARGEAR = "vehicle wargear"
CARGO = "cargo"
FIRING_ARC = "firing arc"
PARTS = (*UPGRADES, WARGEAR, CARGO, FIRING_ARC)

ARCS: tuple[Arc, ...] = get_args(Arc)
_PROFILE = ("M", "Front", "Side", "Rear", "HP", "Hnd", "Sv")


def is_for_vehicles(item: Item) -> bool:
    """A vehicle, or anything that only a vehicle can have."""
    return item.vehicle is not None or item.category in PARTS


def hardpoints_in(cell: str) -> tuple[Hardpoint, ...]:
    """Such as `crew:front+left;passenger:all;choose`."""
    found = []
    for written in parts_of(cell):
        operator, _, arcs = written.partition(":")
        if written == "choose":
            found.append(Hardpoint(is_chosen=True))
        else:
            fields = {"operator": operator, "arcs": ARCS if arcs == "all" else arcs.split("+")}
            found.append(msgspec.convert(fields, Hardpoint))
    return tuple(found)


def vehicle_item(row: Cells) -> Item:
    """A bar between locomotions leaves the choice to the buyer."""
    locomotions = tuple(row["locomotion"].split("|"))
    vehicle = Vehicle(
        profile={key: int(row[key].rstrip("+")) for key in _PROFILE},
        slots={category: int(row[category.split()[0]]) for category in UPGRADES},
        fitted=parts_of(row["fitted"]),
        locomotions=locomotions if len(locomotions) > 1 else (),
        is_custom=row["custom"] == "yes",
    )
    return Item(row["name"], "wargear", category=VEHICLE, vehicle=vehicle)
