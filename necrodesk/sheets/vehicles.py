"""A vehicle's hardpoints, slots and entry, in words."""

from collections.abc import Iterator

from necrodesk.model.roster import Fighter, Hardpoint, Item, Operator
from necrodesk.packs.vehicles import ARCS, UPGRADES, is_for_vehicles
from necrodesk.rules.common.vehicles import switch
from necrodesk.rules.common.vehicles.damage import known_damage
from necrodesk.rules.common.vehicles.parts import slots_used
from necrodesk.rules.engine.play import Play
from necrodesk.words import dotted, listed, tallied

OPERATORS: dict[Operator, str] = {"crew": "Crew Operated", "passenger": "Passenger Operated"}
_HOW_IT_FIRES = {
    "crew": "Fired in the vehicle's activation, with the crew's BS. Unwieldy is ignored",
    "passenger": 'Fired once a round by a fighter within 1", with their own BS',
}

_DRIVING = "driving"  # the skill set
_TABLES = (
    "body-hits", "drive-hits", "engine-hits", "crew-hits", "wounded-driver", "blacked-out-driver",
    "crew-injuries", "lasting-damage", "repairs", "removing-an-upgrade",
    "location-dice", "damage-dice", "control-dice",
)  # fmt: skip


def are_wanted(play: Play) -> bool:
    """They are in play, or some gang has one all the same."""
    owners = (switch.are_open_to(play, gang) for gang in play.gangs.values())
    return switch.are_in_play(play) or any(owners)


def unused_entries(play: Play) -> set[tuple[str | None, str]]:
    """The section and key of each that the Rules tab leaves out while nobody can have a vehicle."""
    pack = play.pack
    if not pack.edition.vehicle_characteristics or are_wanted(play):
        return set()
    catalogue = pack.catalogue
    found: set[tuple[str | None, str]] = set()
    found |= {("goods", k) for k, each in catalogue.goods.items() if is_for_vehicles(each.item)}
    crews = (key for key, each in catalogue.fighter_types.items() if switch.is_crew(play, each))
    found |= {("fighter_types", key) for key in crews}
    found |= {("injuries", each.id) for each in known_damage(play)}
    found |= {("tables", key) for key in _TABLES}
    found |= {("skills", each.source) for each in catalogue.skill_sets[_DRIVING].skills}
    return found


def hardpoint_words(hardpoint: Hardpoint) -> str:
    arcs = "all round" if len(hardpoint.arcs) == len(ARCS) else listed(hardpoint.arcs)
    return f"{OPERATORS[hardpoint.operator]}, {arcs}"


def hardpoint_lines(crew: Fighter) -> Iterator[tuple[str, str]]:
    """What is on each, and how it is fired."""
    weapons = {item.on_hardpoint: item.name for item in crew.items}
    for place, hardpoint in enumerate(crew.hardpoints, 1):
        name = weapons.get(place, "Empty")
        yield f"{name} ({hardpoint_words(hardpoint)})", _HOW_IT_FIRES[hardpoint.operator]


def slot_name(category: str) -> str:
    return category.split()[0].title()


def slots_in_words(play: Play, crew: Fighter) -> str:
    """Such as "Body 1 of 2 · Drive 0 of 2 · Engine 1 of 3"."""
    driven, used = crew.driven, slots_used(play, crew)
    slots = driven.vehicle.slots if driven and driven.vehicle else {}
    return dotted(*(f"{slot_name(each)} {used[each]} of {slots.get(each, 0)}" for each in UPGRADES))


def entry_lines(play: Play, item: Item) -> list[str]:
    """What the rules say of a vehicle. Other goods have nothing."""
    vehicle, catalogue = item.vehicle, play.pack.catalogue
    if vehicle is None:
        return []
    known = (
        each for each in play.pack.edition.vehicle_characteristics if each.id in vehicle.profile
    )
    rules = [catalogue.held_rule(each).name for each in item.grants]
    ways = [catalogue.held_rule(each).name for each in vehicle.locomotions or item.locomotion]
    hardpoints = ["chosen" if each.is_chosen else hardpoint_words(each) for each in item.hardpoints]
    fitted = tallied(catalogue.goods[key].item.name for key in vehicle.fitted)
    lines = [
        "   ".join(f"{each.id} {vehicle.profile[each.id]}{each.suffix}" for each in known),
        dotted(listed(ways, "or" if vehicle.locomotions else "and"), *rules),
        "Slots: " + ", ".join(f"{slot_name(key)} {count}" for key, count in vehicle.slots.items()),
        f"Hardpoints: {'; '.join(hardpoints) or 'none'}",
    ]
    if fitted:
        lines.append(f"Comes with: {', '.join(fitted)}")
    if vehicle.damage:
        lines.append(f"Lasting Damage: {', '.join(each.name for each in vehicle.damage)}")
    return lines
