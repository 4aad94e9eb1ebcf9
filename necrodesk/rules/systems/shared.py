"""The parts that any system may pick."""

from functools import cache

from necrodesk.rules.common.system import Parts


@cache
def parts() -> Parts:
    from necrodesk.rules.common.campaign import cycle_steps
    from necrodesk.rules.common.prebattle import steps

    return Parts((*steps.STEPS, *cycle_steps.STEPS))
