"""Single games, which change no roster."""

from functools import cache

from necrodesk.rules.common.system import System, SystemProcedures


@cache
def _procedures() -> SystemProcedures:
    from necrodesk.rules.common.prebattle import steps as prebattle

    return SystemProcedures(prebattle.STEPS)


SYSTEM = System("skirmish", _procedures)
