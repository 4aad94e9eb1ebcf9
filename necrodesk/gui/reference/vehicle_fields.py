"""What the editor of goods adds for a vehicle, or for one of a vehicle's parts."""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.gui.reference.lines import Line, Lines
from necrodesk.gui.widgets.basics import Label, Part
from necrodesk.gui.widgets.fields import DropDown, Labelled, comma_list, headed, spin, text_field
from necrodesk.model.packs import EditionData
from necrodesk.model.roster import Hardpoint, Item, Operator
from necrodesk.packs.vehicles import ARCS, is_for_vehicles
from necrodesk.sheets.vehicles import OPERATORS, slot_name

_MOST = 20


def _hardpoint_line(hardpoint: Hardpoint | None, name: str) -> Line[Hardpoint]:
    old = hardpoint or Hardpoint()
    labels: dict[Operator | None, str] = {None: "The buyer picks operator and arcs"}
    labels |= OPERATORS.items()
    operator = DropDown(f"Operator of {name}", labels, None if old.is_chosen else old.operator)
    arcs = text_field(f"Arcs of {name}", ", ".join(old.arcs), ", ".join(ARCS))

    def value() -> Hardpoint:
        if operator.key is None:
            return Hardpoint(is_chosen=True)
        typed = {each.casefold() for each in comma_list(arcs.text())}
        if not typed or not typed <= set(ARCS):
            raise Refused(f"A hardpoint's arcs are any of {', '.join(ARCS)}, with commas between.")
        return Hardpoint(operator.key, tuple(arc for arc in ARCS if arc in typed))

    return Line((operator, arcs), value)


class VehicleFields:
    """Other goods have none of these fields, and are left as they are."""

    def __init__(self, edition: EditionData, item: Item) -> None:
        self.parts: list[Part] = []
        if not is_for_vehicles(item):
            return
        vehicle = item.vehicle
        figures, least = (vehicle.profile, 1) if vehicle else (item.changes, -_MOST)
        self._figures = {
            each.id: spin(each.id, least, _MOST, figures.get(each.id, 0))
            for each in edition.vehicle_characteristics
        }
        self._slots = {
            key: spin(f"{slot_name(key)} slots", 0, _MOST, count)
            for key, count in (vehicle.slots if vehicle else {}).items()
        }
        shares = {"Hardpoint": 1, "Arcs": 1}
        self._hardpoints = Lines("hardpoint", shares, _hardpoint_line, item.hardpoints)
        caption = "Profile" if vehicle else "What it makes better, in steps"
        self.parts = [Label(caption, "caption"), headed(self._figures)]
        self.parts += [Labelled(*self._slots.values(), across=3), self._hardpoints]

    def applied_to(self, item: Item) -> Item:
        if not self.parts:
            return item
        figures = {key: box.value() for key, box in self._figures.items()}
        item = replace(item, hardpoints=self._hardpoints.values())
        if item.vehicle is None:
            return replace(item, changes={key: steps for key, steps in figures.items() if steps})
        slots = {key: box.value() for key, box in self._slots.items()}
        return replace(item, vehicle=replace(item.vehicle, profile=figures, slots=slots))
