"""A campaign of Order and Chaos, which ends in Damnation."""

from necrodesk.packs.systems import FOLDER
from necrodesk.rules.common.system import system_from
from necrodesk.rules.systems import seven_step, shared

SYSTEM = system_from(FOLDER / "uprising.toml", shared.parts, seven_step.parts)
