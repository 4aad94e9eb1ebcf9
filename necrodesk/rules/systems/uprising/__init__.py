"""A campaign of Order and Chaos, which ends in Damnation."""

from necrodesk.rules.common.system import System
from necrodesk.rules.systems import seven_step

SYSTEM = System("uprising", seven_step.procedures)
