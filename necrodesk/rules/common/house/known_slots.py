"""The tables that no source gives, and that this campaign may come to roll on."""

from necrodesk.model.packs import Slot
from necrodesk.rules.common.prebattle.tactics import tactics_slot
from necrodesk.rules.common.which_system import plays_six_step
from necrodesk.rules.engine.play import Play
from necrodesk.rules.systems.six_step.experience import advance_slot


def known_slots(play: Play) -> list[Slot]:
    edition, catalogue = play.pack.edition, play.pack.catalogue
    has_table = f"{play.campaign.system}-scenarios" in edition.tables
    found = [slot for key, slot in edition.slots.items() if key == "scenario" and not has_table]
    if "tactics" in edition.slots:
        found += (tactics_slot(play, kind.id, kind.name) for kind in catalogue.gang_types.values())
    for way in play.pack.six_step.ways if plays_six_step(play) else ():
        gangs = {g.id for g in catalogue.gang_types.values() if {g.id, *g.traits} & set(way.gangs)}
        kinds = (kind for kind in catalogue.fighter_types.values() if kind.gang in gangs)
        found += (advance_slot(k.id, k.name, way.own_advances) for k in kinds if way.own_advances)
    return found
