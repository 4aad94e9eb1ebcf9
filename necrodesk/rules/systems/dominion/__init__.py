"""A campaign for Territories."""

from necrodesk.packs.systems import FOLDER
from necrodesk.rules.common.system import system_from
from necrodesk.rules.systems import seven_step, shared

SYSTEM = system_from(FOLDER / "dominion.toml", shared.parts, seven_step.parts)
