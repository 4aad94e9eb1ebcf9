"""The seven-step post-battle sequence, which several systems share."""

from functools import cache

from necrodesk.rules.common.system import SystemProcedures


@cache
def procedures() -> SystemProcedures:
    from necrodesk.rules.common.prebattle import steps as prebattle
    from necrodesk.rules.systems.seven_step import advancement, lasting, steps, update

    return SystemProcedures(prebattle.STEPS, steps.STEPS, (advancement, lasting, update))
