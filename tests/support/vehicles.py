"""Putting a built vehicle of the 2023 edition on a gang.

The card is the crew's, a `Fighter` whose category is "vehicle". The vehicle and its parts are items
on it, so their abilities are `gear:ID`. See `Fighter.driven`, `.locomotion` (also `rule:wheeled`
and so on), `.hardpoints`, `.hardpoint_of(weapon)` and `.lasting_damage` (`injury:ID`).
"""

from msgspec.structs import replace

from necrodesk.rules.common.roster import hiring
from necrodesk.rules.common.vehicles import damage
from tests.support.campaigns import League


def add_vehicle(
    table, gang="A", name="AV", vehicle="ridgerunner", crew="scum-racer", parts=(), weapons=()
):
    """Before the battle starts. Its id is its name. `weapons` go on its hardpoints in order.

    Give the crew a pistol with `table.give`. Nothing is paid, and everything has its list price.
    """
    play, catalogue = table.play, table.play.pack.catalogue
    listed = catalogue.vehicle_lists[vehicle]

    def bought(key):
        price = listed[key].price if key in listed else catalogue.goods[key].price
        return hiring.copy_item(play, key, price or 0)

    items = [bought(vehicle)]
    fitted = [hiring.copy_item(play, key, 0) for key in items[0].vehicle.fitted]
    items += [replace(each, fitted_to=items[0].id) for each in (*fitted, *map(bought, parts))]
    items += [replace(bought(key), on_hardpoint=place) for place, key in enumerate(weapons, 1)]
    card = hiring.new_fighter(play, play.gangs[gang], catalogue.fighter_types[crew], name)
    hiring.enlist(play, gang, replace(card, id=name, items=(*items, *card.items)))
    return table


def damage_vehicle(table, *ids, name="AV"):
    """Gives it these results of the Lasting Damage table."""
    known = {each.id: each for each in damage.known_damage(table.play)}
    gang = table.play.gang_of(name).id
    for key in ids:
        damage.note_damage(table.play, gang, table.fighter(name).driven.id, known[key])
    return table


def wastes(cycle=1):
    """A Dominion campaign with vehicles, and a scenario that lets them in."""
    table = League(cycle=cycle, options=("vehicles",))
    table.scenario = "looters"
    return table
