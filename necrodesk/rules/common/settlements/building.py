"""Building and scrapping Structures, and putting a settlement right by hand."""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.roster import Gang
from necrodesk.model.settlements import Materials, Settlement, Structure, StructureType
from necrodesk.rules.common.campaign import calendar, settings
from necrodesk.rules.common.campaign.resources import set_resource
from necrodesk.rules.common.roster.corrections import by_hand
from necrodesk.rules.common.settlements.structures import (
    benefit,
    in_words,
    lacks,
    limits,
    locations,
    own_settlement,
    places_taken,
    settlement_of,
    standing,
    structure_types,
    working,
)
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play
from necrodesk.words import dotted

# The ids of the system's settings.
COPIES = "second-copies"
OWN_PLACE = "own-place"
HALVES = "halves"
MAINTENANCE = "maintenance"


def _half(play: Play, materials: Materials) -> Materials:
    odd_one = 1 if settings.choice(play, HALVES) == "up" else 0
    return {key: (count + odd_one) // 2 for key, count in materials.items()}


def _type_called(play: Play, source: str) -> StructureType:
    if source not in structure_types(play):
        raise Refused(f"These rules have no Structure called “{source}”.")
    return structure_types(play)[source]


def _built(play: Play, gang_id: str, structure_id: str) -> Structure:
    for structure in own_settlement(play, gang_id).structures:
        if structure.id == structure_id:
            return structure
    raise Refused(f"{play.gangs[gang_id].name} no longer has that Structure.")


def _put_up(play: Play, gang_id: str, source: str, paid: Materials) -> None:
    settlement = own_settlement(play, gang_id)
    new = Structure(play.new_id(), source, _type_called(play, source).name, paid)
    structures = (*settlement.structures, new)
    play.update_gang(gang_id, settlement=replace(settlement, structures=structures))


def _pull_down(play: Play, gang_id: str, structure_id: str) -> None:
    settlement = own_settlement(play, gang_id)
    left = tuple(each for each in settlement.structures if each.id != structure_id)
    play.update_gang(gang_id, settlement=replace(settlement, structures=left))


def settle_at(play: Play, gang_id: str, location_id: str) -> None:
    """A new settlement, with the Structures that each has for nothing."""
    play.update_gang(gang_id, settlement=Settlement(location_id))
    for source, kind in structure_types(play).items():
        if kind.at_founding:
            _put_up(play, gang_id, source, kind.materials)
    play.log(f"Settles at {locations(play)[location_id].name}", play.gangs[gang_id].name, gang_id)


# Building


def price(play: Play, gang: Gang, kind: StructureType) -> Materials:
    if any(each.halves == kind.kind for _, each in working(play, gang)):
        return _half(play, kind.materials)
    return kind.materials


def is_maintenance(play: Play) -> bool:
    return calendar.phase(play).rests and not play.campaign.over


def _is_a_second_copy(play: Play, gang: Gang, source: str) -> bool:
    is_there = any(each.source == source for each, _ in standing(play, gang))
    return is_there and not _type_called(play, source).repeatable


def why_not_build(play: Play, gang: Gang, source: str) -> str:
    """A guest keeps its own Materials, and its own count of Downtime's work."""
    kind = _type_called(play, source)
    taken, most = places_taken(play, gang)[kind.kind], limits(play, gang)[kind.kind]
    brought = kind.raises.get(kind.kind, 0) if settings.choice(play, OWN_PLACE) == "yes" else 0
    if missing := lacks(play, gang, kind):
        return f"Needs {missing}"
    if taken >= most + brought:
        return f"{kind.kind.title()} is {taken} of {most}"
    if _is_a_second_copy(play, gang, source) and settings.choice(play, COPIES) == "refused":
        return "It has one already"
    if gang.guest:
        return ""
    allowed = settings.number(play, MAINTENANCE)
    if is_maintenance(play) and own_settlement(play, gang.id).built >= allowed:
        return f"At most {allowed} are built in Downtime"
    short = {key: max(0, n - gang.resource(key)) for key, n in price(play, gang, kind).items()}
    return f"Short of {in_words(play, short)}" if any(short.values()) else ""


def caution(play: Play, gang: Gang, source: str) -> str:
    """Why it may be a mistake to build this. It blocks nothing."""
    if _is_a_second_copy(play, gang, source) and settings.choice(play, COPIES) == "warned":
        return "It has one already"
    return ""


def out_of_turn(play: Play, gang: Gang) -> str:
    """A warning for a gang that builds at a time when the rules do not let it."""
    games = [game for game in play.open_games if game.has(gang.id) and game.result_is_in]
    has_fought = calendar.member(play, gang.id).tallies.get("battles")
    if games or gang.shopping is not None or gang.guest or is_maintenance(play) or not has_fought:
        return ""
    return "Structures are built after a battle, or in Downtime"


@command("build-structure")
def build(play: Play, gang_id: str, source: str) -> str:
    gang, kind = play.gangs[gang_id], _type_called(play, source)
    if reason := why_not_build(play, gang, source):
        raise Refused(f"{kind.name} cannot be built. {reason}.")
    paid = price(play, gang, kind)
    _put_up(play, gang_id, source, paid)
    if gang.guest:
        play.log(f"Builds {kind.name}", gang.name, gang_id)
        return f"Build {kind.name}"
    for key, count in paid.items():
        set_resource(play, gang_id, key, gang.resource(key) - count)
    if is_maintenance(play):
        settlement = own_settlement(play, gang_id)
        play.update_gang(gang_id, settlement=replace(settlement, built=settlement.built + 1))
    text = f"Builds {kind.name}, for {in_words(play, paid) or 'nothing'}"
    play.log(dotted(text, caution(play, gang, source), out_of_turn(play, gang)), gang.name, gang_id)
    return f"Build {kind.name}"


# Scrapping


def refund(play: Play, structure: Structure) -> Materials:
    return _half(play, structure.paid)


def is_idle(play: Play, gang: Gang, structure: Structure) -> bool:
    return all(each.id != structure.id for each, _ in working(play, gang))


def why_not_scrap(play: Play, gang: Gang, structure: Structure) -> str:
    allowed = settings.number(play, MAINTENANCE)
    if not is_maintenance(play):
        return "Structures are scrapped only in Downtime"
    if own_settlement(play, gang.id).scrapped >= allowed:
        return f"At most {allowed} are scrapped in Downtime"
    trial = play.fork()
    _pull_down(trial, gang.id, structure.id)
    without = trial.gangs[gang.id]
    for other, _ in standing(trial, without):
        if is_idle(trial, without, other) and not is_idle(play, gang, other):
            return f"{other.name} needs it"
    before, after = limits(play, gang), limits(trial, without)
    for name, count in places_taken(trial, without).items():
        if after[name] < before[name] and count > after[name]:
            return f"{name.title()} would be {count} of {after[name]}"
    return ""


@command("scrap-structure")
def scrap(play: Play, gang_id: str, structure_id: str) -> str:
    gang, structure = play.gangs[gang_id], _built(play, gang_id, structure_id)
    if reason := why_not_scrap(play, gang, structure):
        raise Refused(f"{structure.name} cannot be scrapped. {reason}.")
    _pull_down(play, gang_id, structure_id)
    settlement = own_settlement(play, gang_id)
    play.update_gang(gang_id, settlement=replace(settlement, scrapped=settlement.scrapped + 1))
    back = {} if gang.guest else refund(play, structure)
    for key, count in back.items():
        set_resource(play, gang_id, key, gang.resource(key) + count)
    text = f"Scraps {structure.name}, for {in_words(play, back) or 'nothing'}"
    play.log(text, gang.name, gang_id)
    return f"Scrap {structure.name}"


def begin_maintenance(play: Play, gang_id: str) -> None:
    """A calendar may have more than one Downtime."""
    if settlement := settlement_of(play, play.gangs[gang_id]):
        play.update_gang(gang_id, settlement=replace(settlement, scrapped=0, built=0))


# By hand


@command("delete-structure")
def delete(play: Play, gang_id: str, structure_id: str, reason: str = "") -> str:
    """Nothing comes back. It is for one that has lost what it needs, or that has been destroyed."""
    gang, structure = play.gangs[gang_id], _built(play, gang_id, structure_id)
    why = "which was idle" if is_idle(play, gang, structure) and not reason else by_hand(reason)
    _pull_down(play, gang_id, structure_id)
    play.log(f"Loses {structure.name}, {why}", gang.name, gang_id)
    return f"Delete {structure.name}"


@command("give-structure")
def give(play: Play, gang_id: str, source: str, reason: str = "") -> str:
    kind = _type_called(play, source)
    _put_up(play, gang_id, source, kind.materials)
    play.log(f"Gains {kind.name}, {by_hand(reason)}", play.gangs[gang_id].name, gang_id)
    return f"Add {kind.name}"


@command("move-settlement")
def move(play: Play, gang_id: str, location_id: str, reason: str = "") -> str:
    """A gang with no settlement is given one there."""
    gang = play.gangs[gang_id]
    if location_id not in locations(play):
        raise Refused(f"These rules have no location called “{location_id}”.")
    if gang.settlement is None:
        settle_at(play, gang_id, location_id)
        return f"Settle {gang.name}"
    play.update_gang(gang_id, settlement=replace(gang.settlement, location=location_id))
    play.log(f"Moves to {locations(play)[location_id].name}, {by_hand(reason)}", gang.name, gang_id)
    return f"Move {gang.name}"


def offer_in_words(play: Play, gang: Gang, kind: StructureType) -> str:
    """What it costs this gang, and what it gives."""
    cost = in_words(play, price(play, gang, kind))
    return dotted(f"Costs {cost or 'nothing'}", benefit(play, kind))
