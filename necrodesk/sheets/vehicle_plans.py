"""What the form for building a vehicle offers, and what a design would come to."""

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.roster import Fighter, Gang, Item
from necrodesk.packs.vehicles import FIRING_ARC, PARTS, UPGRADES
from necrodesk.rules.common.roster import cautions, gear, market, shop
from necrodesk.rules.common.roster.loadout import fighter_breaches
from necrodesk.rules.common.roster.suitability import unsuitable
from necrodesk.rules.common.vehicles import allowance, building, parts
from necrodesk.rules.common.vehicles.building import Design
from necrodesk.rules.common.vehicles.switch import is_crew
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.card import Card, card
from necrodesk.sheets.gang import availability
from necrodesk.sheets.rows import Chip, ListRow
from necrodesk.sheets.vehicles import slot_name, slots_in_words
from necrodesk.words import dotted


class Plan(Struct, frozen=True):
    crew: Fighter
    card: Card
    price: int  # of all that must be bought
    slots: str
    warnings: list[str]
    part_rows: list[ListRow]
    weapons: dict[str, str]  # that a hardpoint could take, by their keys in an `Arming`


def crew_choices(play: Play, gang: Gang) -> dict[str, str]:
    found = {each.id: f"{each.name}, {each.cost}" for each in building.crew_types(play, gang)}
    hired = (each for each in gang.roster if is_crew(play, each))
    return found | {each.id: f"{each.name} (hired)" for each in hired}


def vehicle_choices(play: Play, gang: Gang) -> dict[str, str]:
    found = {}
    for goods in building.vehicles_for_sale(play, gang):
        found[goods.item.source] = f"{goods.item.name}, {goods.price or 0}"
    for crew in gang.roster:
        if crew.driven:
            found[crew.driven.id] = f"{crew.name}'s {crew.driven.name}"
    return found | {item.id: f"{item.name} in the Stash" for item in gang.stash if item.vehicle}


def _part_row(play: Play, gang: Gang, crew: Fighter, key: str, item: Item, price: str) -> ListRow:
    why = unsuitable(play, gang, crew, item)
    note = (
        slot_name(item.category) if item.category in UPGRADES else item.category.split()[-1].title()
    )
    chips = (Chip("Not allowed", "warn"),) if why else ()
    return ListRow(key, item.name, note, None, chips, price, help=dotted(item.text, why))


def _on_offer(
    play: Play, gang: Gang, crew: Fighter, stash: tuple[Item, ...]
) -> tuple[list[ListRow], dict[str, str]]:
    """The parts and the weapons. What the gang has comes first, and then what is on the list."""
    rows = []
    weapons = {"": "Empty"}
    for item in stash:
        if item.category in PARTS and not item.fitted_to:
            rows.append(_part_row(play, gang, crew, item.id, item, "Stash"))
        elif parts.suits_a_hardpoint(play, item) and not item.fitted_to:
            weapons[item.id] = f"{item.name}, from the Stash"
    deals = market.bargains(play, gang)
    for sale in shop.for_sale(play, gang.id, crew.id):
        item = sale.goods.item
        if sale.price is None or sale.fits or sale.counterfeit_by:
            continue
        price = market.price_to_pay(deals, item, sale.price, sale.own_list)
        rarity = "" if sale.own_list else availability(sale.goods)
        if item.category in PARTS and item.category != FIRING_ARC:
            row = _part_row(play, gang, crew, item.source, item, str(price))
            rows.append(replace(row, chips=(*row.chips, Chip(rarity))) if rarity else row)
        elif parts.suits_a_hardpoint(play, item) and (sale.own_list or sale.goods.price):
            weapons[item.source] = f"{item.name}, {price}" + (f" ({rarity})" if rarity else "")
    return rows, weapons


def plan(play: Play, gang_id: str, design: Design) -> Plan:
    """Builds it on a copy of the books, so that the form can never disagree with the rules."""
    before, trial = play.gangs[gang_id], play.fork()
    building.build(trial, gang_id, design)
    gang, crew = trial.gangs[gang_id], building.crew_for(trial, gang_id, design)
    rows, weapons = _on_offer(trial, gang, crew, before.stash)
    # Guns that the crew has now, and those that come with another crew's vehicle.
    had = [item for each in before.roster if each.id == crew.id for item in each.items]
    had += (item for item in crew.items if gear.find_item(play, gang_id, item.id))
    for item in had:
        if parts.suits_a_hardpoint(play, item):
            weapons.setdefault(item.id, item.name)
    price = before.credits - gang.credits
    warnings = [*fighter_breaches(trial, gang, crew)]
    warnings += (each.text for each in cautions.of_price(before, price))
    if price > 0 and (closed := market.why_closed(play, before)):
        warnings.append(f"{closed}.")
    return Plan(
        crew, card(trial, gang, crew), price, slots_in_words(trial, crew), warnings, rows, weapons
    )


def budget_words(gang: Gang) -> str:
    spare = allowance.unspent(gang)
    return f"{spare} of the gang's credits are only for vehicles and mounts." if spare else ""
