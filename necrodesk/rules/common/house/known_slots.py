"""The tables that no source gives, and that this campaign may come to roll on."""

from necrodesk.model.packs import UnknownTable
from necrodesk.rules.common.prebattle.tactics import tactics_slot
from necrodesk.rules.common.roster.ranks import advance_slot
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.system_data import scenario_table
from necrodesk.rules.engine.play import Play


def _advance_slots(play: Play) -> list[UnknownTable]:
    catalogue, found = play.pack.catalogue, []
    for way in play.pack.roster.ways:
        gangs = {g.id for g in catalogue.gang_types.values() if {g.id, *g.traits} & set(way.gangs)}
        for kind in catalogue.fighter_types.values():
            if way.own_advances and kind.gang in gangs:
                found.append(advance_slot(kind.id, kind.name, way.own_advances))
    return found


def known_slots(play: Play) -> list[UnknownTable]:
    edition, system, found = play.pack.edition, system_of(play), []
    if "scenario" in edition.slots and scenario_table(play) is None:
        found.append(edition.slots["scenario"])
    if "tactics" in edition.slots:
        for kind in play.pack.catalogue.gang_types.values():
            found.append(tactics_slot(play, kind.id, kind.name))
    if system.advancement.free_roll:
        found += _advance_slots(play)
    return found
