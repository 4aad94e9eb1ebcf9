"""The classic six-step post-game, for gangs of either edition."""

from functools import cache

from necrodesk.rules.common.system import System, SystemProcedures


@cache
def _procedures() -> SystemProcedures:
    from necrodesk.rules.common.prebattle import steps as prebattle
    from necrodesk.rules.systems.six_step import (
        capture,
        experience,
        injuries,
        outlaws,
        steps,
        territory,
        trading,
    )

    return SystemProcedures(
        prebattle.STEPS, steps.STEPS, (capture, experience, injuries, outlaws, territory, trading)
    )


SYSTEM = System("six-step", _procedures)
