"""A campaign for Territories."""

from necrodesk.rules.common.system import System
from necrodesk.rules.systems import seven_step

SYSTEM = System("dominion", seven_step.procedures)
