"""A campaign of Order and Chaos, which ends in Damnation."""

from necrodesk.packs.systems import FOLDER
from necrodesk.rules.common.system import Parts, system_from
from necrodesk.rules.systems import seven_step, shared


def parts() -> Parts:
    from necrodesk.rules.common.roster.menus import RosterMenu
    from necrodesk.rules.systems.uprising import hunger

    return Parts(features={"butchering": RosterMenu(for_fighter=hunger.menu_entries)})


SYSTEM = system_from(FOLDER / "uprising.toml", shared.parts, seven_step.parts, parts)
