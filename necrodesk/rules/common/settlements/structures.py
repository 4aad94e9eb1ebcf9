"""What a settlement has, what it has room for, and which of its Structures are working."""

from collections import Counter

from necrodesk.errors import Refused
from necrodesk.model.roster import Gang
from necrodesk.model.settlements import (
    Location,
    Materials,
    Settlement,
    Structure,
    StructureType,
)
from necrodesk.rules.common.campaign import settings
from necrodesk.rules.common.campaign.resources import resource_called
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.system_data import own_data
from necrodesk.rules.engine.abilities import Carried, look_up
from necrodesk.rules.engine.play import Play
from necrodesk.words import dotted, with_article


def structure_types(play: Play) -> dict[str, StructureType]:
    return {key: each for data in own_data(play) for key, each in data.structures.items()}


def locations(play: Play) -> dict[str, Location]:
    return {key: each for data in own_data(play) for key, each in data.locations.items()}


def settlement_of(play: Play, gang: Gang) -> Settlement | None:
    """One from a file may lie somewhere that these rules do not know, and then it is not played."""
    if gang.settlement and gang.settlement.location in locations(play):
        return gang.settlement
    return None


def own_settlement(play: Play, gang_id: str) -> Settlement:
    settlement = settlement_of(play, play.gangs[gang_id])
    if settlement is None:
        raise Refused(f"{play.gangs[gang_id].name} has no settlement yet.")
    return settlement


def standing(play: Play, gang: Gang) -> list[tuple[Structure, StructureType]]:
    known, settlement = structure_types(play), settlement_of(play, gang)
    built = settlement.structures if settlement else ()
    return [(each, known[each.source]) for each in built if each.source in known]


def requirement(play: Play, kind: StructureType) -> str:
    """What it needs, in words."""
    if kind.requires:
        return structure_types(play)[kind.requires].name
    if kind.staff:
        return with_article(play.pack.catalogue.fighter_types[kind.staff].name)
    return ""


def lacks(play: Play, gang: Gang, kind: StructureType) -> str:
    """What it needs and the gang does not have. A guest's roster is not known."""
    if kind.requires and all(each.source != kind.requires for each, _ in standing(play, gang)):
        return requirement(play, kind)
    if kind.staff and not gang.guest and all(each.type_id != kind.staff for each in gang.roster):
        return requirement(play, kind)
    return ""


def working(play: Play, gang: Gang) -> list[tuple[Structure, StructureType]]:
    """One that has lost what it needs does nothing until that is replaced."""
    return [(each, kind) for each, kind in standing(play, gang) if not lacks(play, gang, kind)]


def limits(play: Play, gang: Gang) -> Counter[str]:
    found = Counter(locations(play)[own_settlement(play, gang.id).location].limits)
    for _, kind in working(play, gang):
        found.update(kind.raises)
    return found


def places_taken(play: Play, gang: Gang) -> Counter[str]:
    return Counter(kind.kind for _, kind in standing(play, gang))


def faults(play: Play, gang: Gang) -> list[str]:
    """What its player has to put right."""
    found = []
    for structure, kind in standing(play, gang):
        if missing := lacks(play, gang, kind):
            found.append(f"{structure.name} is idle without {missing}: replace that, or delete it.")
    if settlement_of(play, gang):
        most = limits(play, gang)
        for name, count in places_taken(play, gang).items():
            if count > most[name]:
                found.append(f"{name.title()} is {count} of {most[name]}, which is too many.")
    return found


def in_words(play: Play, materials: Materials) -> str:
    """Such as "10 Power, 5 Sustenance"."""
    return ", ".join(resource_called(play, key).counted(n) for key, n in materials.items() if n)


def limits_in_words(location: Location) -> str:
    return dotted(*(f"{name.title()} {most}" for name, most in location.limits.items()))


def benefit(play: Play, kind: StructureType) -> str:
    """Its figures are put into words here, so that a house rule cannot leave the text behind."""
    paid = [in_words(play, kind.yields)]
    if kind.yields_any:
        paid.append(f"{kind.yields_any} of any Material")
    said = []
    if any(paid):
        said.append(
            f"Yields {', '.join(filter(None, paid))} each {system_of(play).calendar.cycle}."
        )
    said += (f"The {name.title()} limit is {by} higher." for name, by in kind.raises.items())
    return " ".join(filter(None, (*said, kind.text)))


def abilities_of(play: Play, gang_id: str) -> list[Carried]:
    """A second Structure of a type adds nothing to the first."""
    names = {}
    for structure, kind in working(play, play.gangs[gang_id]):
        key = f"structure:{structure.source}"
        if kind.setting:
            key += f"/{settings.choice(play, kind.setting)}"
        names[key] = key, kind.name, structure.id
    return look_up(play, names.values(), gang_id)
