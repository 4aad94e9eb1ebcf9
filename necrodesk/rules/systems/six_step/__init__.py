"""The classic six-step post-game, for gangs of either edition."""

from functools import cache

from necrodesk.rules.common.system import Needs, PartGroup, Parts


@cache
def parts() -> Parts:
    from necrodesk.rules.common.roster.menus import RosterMenu
    from necrodesk.rules.systems.six_step import (
        captive_trade,
        capture,
        experience,
        injuries,
        outlaws,
        remarks,
        steps,
        territory,
        territory_boons,
        trading,
    )

    return Parts(
        steps.STEPS,
        {
            "captive-trade": captive_trade.CaptiveTrade(),
            "repairs": territory_boons.Repairs(),
            "remarks": remarks.Remarks(),
            "outlawing": RosterMenu(for_gang=outlaws.menu_entries),
        },
        handlers=(capture, experience, injuries, outlaws, territory, territory_boons, trading),
    )


_STEPS = ("injuries", "experience", "territory", "income", "trading", "update-roster")
_NEEDS = Needs(editions=("modern", "classic"), data=("six-step",), owned_holdings=True)

GROUPS = (
    PartGroup(
        load=parts,
        after_battle=_STEPS,
        features=("captive-trade", "repairs", "remarks"),
        menus=("outlawing",),
        needs=dict.fromkeys((*_STEPS, "repairs", "remarks", "outlawing"), _NEEDS),
    ),
)
