"""Vehicles in spreadsheets and other tools' files, which list them as names among a crew's gear.

An export adds what names alone would lose, as more entries under Wargear: the locomotion, and a
line such as "Hardpoint 1 (Heavy stubber / crew / front + left)" for each hardpoint.
"""

import re
from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.exchange.entries import FighterEntry, GangEntry
from necrodesk.exchange.findings import Findings
from necrodesk.model.effects import Injure
from necrodesk.model.packs import Goods
from necrodesk.model.roster import Fighter, Gang, Item, Operator
from necrodesk.packs.vehicles import ARCS, PARTS, is_for_vehicles
from necrodesk.rules.common.roster.hiring import copy_item
from necrodesk.rules.common.roster.injuries import injury_from
from necrodesk.rules.common.vehicles import building, damage, parts
from necrodesk.rules.common.vehicles.building import Arming
from necrodesk.rules.engine.play import Play
from necrodesk.words import id_from, with_article

_HARDPOINT = re.compile(r"Hardpoint (\d{1,2}) \((.*) / (crew|passenger) / ([a-z +]+)\)", re.I)
# As YakTribe names one, such as "Crew Front/Left/Rear".
_BARE_HARDPOINT = re.compile(r"(crew|passenger) ((?:front|left|right|rear|/){1,7})", re.I)
_BETWEEN_NAMES = re.compile(r"[()/,·–]| - ")
_NO_WEAPON = "empty"

T = TypeVar("T")


class Written(Struct, frozen=True):
    """What a file says of a vehicle, beyond the names of goods."""

    locomotion: str = ""
    hardpoints: dict[int, Arming] = {}  # each `weapon` is a name
    damage: tuple[Injure, ...] = ()


def more_wargear(crew: Fighter) -> list[str]:
    """For an export."""
    driven = crew.driven
    if driven is None or driven.vehicle is None:
        return []
    found = [each.title() for each in driven.locomotion if driven.vehicle.locomotions]
    weapons = {item.on_hardpoint: item.name for item in crew.items}
    for place, each in enumerate(crew.hardpoints, 1):
        weapon = weapons.get(place, _NO_WEAPON)
        found.append(f"Hardpoint {place} ({weapon} / {each.operator} / {' + '.join(each.arcs)})")
    return found


def _vehicle_called(play: Play, name: str) -> Goods | None:
    vehicles = (each for each in play.pack.catalogue.goods.values() if each.item.vehicle)
    return next((each for each in vehicles if id_from(each.item.name) == id_from(name)), None)


def _with_a_crew(play: Play, gang: Gang, entry: FighterEntry, findings: Findings) -> FighterEntry:
    """Some tools give the vehicle as the card's type, alone or beside its crew's."""
    names = [each.strip() for each in _BETWEEN_NAMES.split(entry.type) if each.strip()]
    for name in names:
        if goods := _vehicle_called(play, name):
            crew = " ".join(each for each in names if each != name)
            if not crew:
                kinds = building.crew_types(play, gang)
                crew = next((k for k in kinds if k.id in goods.open_to), kinds[0]).name
                findings.note("inferred", entry.name, f"names no crew, so has {with_article(crew)}")
            held = [*(entry.equipment or []), *(each.name for each in entry.gear)]
            more = [] if any(_vehicle_called(play, each) for each in held) else [goods.item.name]
            return replace(entry, type=crew, equipment=[*more, *(entry.equipment or [])])
    return entry


def _vehicle_held(play: Play, entry: FighterEntry) -> Goods | None:
    names = [*(entry.equipment or []), *(each.name for each in entry.gear)]
    return next(filter(None, (_vehicle_called(play, each) for each in names)), None)


def _crew_for(play: Play, cards: dict[int, FighterEntry], place: int, goods: Goods) -> int | None:
    """Its owner; or else the nearest crew that lists this vehicle, or that lists none."""
    kinds = play.pack.catalogue.fighter_types.values()
    crews = {id_from(each.name) for each in kinds if each.category == "vehicle"}
    owner, ranked = cards[place].owner.casefold(), []
    for at, card in cards.items():
        held = _vehicle_held(play, card)
        is_a_crew = any(id_from(card.type).endswith(each) for each in crews)
        if _vehicle_called(play, card.type) or not (held is goods or (is_a_crew and not held)):
            continue
        ranked.append((card.name.casefold() != owner, held is None, abs(at - place), at))
    return min(ranked)[-1] if ranked else None


def _both(crew: list[T] | None, vehicle: list[T] | None) -> list[T] | None:
    return crew if vehicle is None else [*(crew or []), *vehicle]


def _as_one(play: Play, crew: FighterEntry, card: FighterEntry, goods: Goods) -> FighterEntry:
    """A crew that lists its vehicle has that in its cost already."""
    equipment, cost = _both(crew.equipment, card.equipment), crew.cost
    if not _vehicle_held(play, crew):
        if not _vehicle_held(play, card):
            equipment = [goods.item.name, *(equipment or [])]
        cost = None if cost is None or card.cost is None else cost + card.cost
    return replace(
        crew,
        cost=cost,
        equipment=equipment,
        weapons=[*crew.weapons, *card.weapons],
        gear=[*crew.gear, *card.gear],
        rules=[*crew.rules, *card.rules],
        injuries=_both(crew.injuries, card.injuries),
        weapon_profiles=card.weapon_profiles | crew.weapon_profiles,
    )


def joined_to_crews(play: Play, gang: GangEntry, findings: Findings) -> GangEntry:
    """Some tools give a vehicle a card of its own, beside its crew's. Here the two are one."""
    if not play.pack.edition.vehicle_characteristics:
        return gang
    cards = dict(enumerate(gang.fighters))
    free = dict(cards)
    for place, card in enumerate(gang.fighters):
        goods = _vehicle_called(play, card.type)
        at = _crew_for(play, free, place, goods) if goods else None
        if goods and at is not None:
            cards[at] = _as_one(play, free.pop(at), cards.pop(place), goods)
            findings.note("inferred", cards[at].name, f"drives {card.name}, and shares its card")
    return replace(gang, fighters=list(cards.values()))


def _arming(weapon: str, operator: str, arcs: str) -> Arming:
    who: Operator = "crew" if operator.casefold() == "crew" else "passenger"
    return Arming(weapon, who, tuple(arc for arc in ARCS if arc in arcs.casefold()) or ("front",))


def split_off(
    play: Play, gang: Gang, entry: FighterEntry, findings: Findings
) -> tuple[FighterEntry, Written | None]:
    """The entry as a crew with gear, and the rest. A card with no vehicle is left as it is."""
    if not play.pack.edition.vehicle_characteristics:
        return entry, None
    entry = _with_a_crew(play, gang, entry, findings)
    names = [*(entry.equipment or []), *(each.name for each in entry.gear)]
    goods = _vehicle_held(play, entry)
    if goods is None or goods.item.vehicle is None:
        return entry, None
    ways = goods.item.vehicle.locomotions
    locomotion = next(
        (id_from(each) for each in (*names, *entry.rules) if id_from(each) in ways), ""
    )
    hardpoints: dict[int, Arming] = {}
    equipment = []
    for name in entry.equipment or []:
        if found := _HARDPOINT.fullmatch(name):
            hardpoints[int(found[1])] = _arming(found[2], found[3], found[4])
        elif found := _BARE_HARDPOINT.fullmatch(name):
            hardpoints[len(hardpoints) + 1] = _arming("", found[1], found[2])
        elif id_from(name) not in ways:
            equipment.append(name)
    known = {id_from(each.name): each for each in damage.known_damage(play)}
    suffered = tuple(
        known[id_from(each)] for each in entry.injuries or [] if id_from(each) in known
    )
    entry = replace(
        entry,
        equipment=entry.equipment and equipment,
        gear=[each for each in entry.gear if id_from(each.name) not in ways],
        rules=[each for each in entry.rules if id_from(each) not in (*ways, *goods.item.grants)],
        injuries=entry.injuries and [each for each in entry.injuries if id_from(each) not in known],
    )
    return entry, Written(locomotion, hardpoints, suffered)


def _rebuilt(play: Play, gang: Gang, crew: Fighter, stated: Iterable[str]) -> list[Item]:
    """Each part as the catalogue has it, at the vehicle's own prices where the file gives none."""
    driven, goods = crew.driven, play.pack.catalogue.goods
    assert driven is not None
    assert driven.vehicle is not None
    came_with, listed = (
        Counter(driven.vehicle.fitted),
        parts.vehicle_list(play, gang, driven.source),
    )
    items = []
    for item in crew.items:
        if is_for_vehicles(item):
            item = replace(item, changes=goods[item.source].item.changes)
        if came_with[item.source]:
            came_with[item.source] -= 1
            item = replace(item, value=0, paid=0)
        elif item.source in listed and item.name not in stated:
            item = replace(item, value=listed[item.source].price, paid=listed[item.source].price)
        items.append(item)
    items += (copy_item(play, key, 0) for key in came_with.elements())
    return [replace(i, fitted_to=driven.id) if i.category in PARTS else i for i in items]


def _armed(play: Play, crew: Fighter, wanted: dict[int, Arming]) -> Fighter:
    """Where the file does not say which gun is where, they fill the hardpoints in order."""
    places = range(1, len(crew.hardpoints) + 1)
    crew = building.aimed(crew, tuple(wanted.get(place, Arming()) for place in places))
    free = [place for place in places if place in wanted]
    for at, item in enumerate(crew.items):
        place = next((each for each in free if wanted[each].weapon == item.name), 0)
        if place:
            free.remove(place)
            item = replace(item, on_hardpoint=place)
        elif not any(each.weapon for each in wanted.values()):
            item = parts.placed(play, crew, item)
        crew = replace(crew, items=(*crew.items[:at], item, *crew.items[at + 1 :]))
    return crew


def assembled(
    play: Play, gang: Gang, crew: Fighter, entry: FighterEntry, written: Written
) -> Fighter:
    """Puts the vehicle together. Its profile then follows from its parts, and not from the file."""
    if crew.driven is None or (crew.type_id and not crew.is_vehicle):
        return crew
    items = _rebuilt(play, gang, crew, {each.name for each in entry.gear if each.price is not None})
    for at, item in enumerate(items):
        if item.vehicle:
            suffered = tuple(injury_from(play, each) for each in written.damage)
            item = replace(item, vehicle=replace(item.vehicle, damage=suffered))
            items[at] = building.with_locomotion(play, item, written.locomotion)
    its_vehicles = {each.id for each in play.pack.edition.vehicle_characteristics}
    profile = {key: value for key, value in crew.profile.items() if key not in its_vehicles}
    crew = replace(crew, category="vehicle", items=tuple(items), profile=profile)
    return _armed(play, crew, written.hardpoints)


def parked(stash: list[Item]) -> list[Item]:
    """The parts that follow a vehicle in the Stash are on it."""
    found, vehicle_id = [], ""
    for item in stash:
        if item.vehicle:
            vehicle_id = item.id
        elif item.category in PARTS:
            item = replace(item, fitted_to=vehicle_id)
        found.append(item)
    return found
