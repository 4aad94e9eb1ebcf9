"""The seven-step post-battle sequence, which several systems share."""

from functools import cache

from necrodesk.rules.common.system import Parts


@cache
def parts() -> Parts:
    from necrodesk.rules.systems.seven_step import (
        advancement,
        favours,
        guilders,
        lasting,
        promotions,
        steps,
    )

    return Parts(
        steps.STEPS,
        {
            "favours": favours.Favours(),
            "promotions": promotions.Promotions(),
            "guilders": guilders.Guilders(),
        },
        handlers=(advancement, lasting),
    )
