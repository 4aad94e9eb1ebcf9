"""The seven-step post-battle sequence, which several systems share."""

from functools import cache

from necrodesk.rules.common.system import Parts


@cache
def parts() -> Parts:
    from necrodesk.rules.systems.seven_step import advancement, guilders, lasting, steps, update

    return Parts(
        steps.STEPS, {"guilders": guilders.Guilders()}, handlers=(advancement, lasting, update)
    )
