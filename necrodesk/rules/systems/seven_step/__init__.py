"""The seven-step post-battle sequence, which several systems share."""

from functools import cache

from necrodesk.rules.common.system import Needs, PartGroup, Parts


@cache
def parts() -> Parts:
    from necrodesk.rules.common.roster.menus import RosterMenu
    from necrodesk.rules.systems.seven_step import (
        advancement,
        alliance_clauses,
        ally_menus,
        ally_trade,
        allying,
        delegations,
        favours,
        guilders,
        next_battle,
        promotions,
        spyrers,
        steps,
    )

    return Parts(
        steps.STEPS,
        {
            "favours": favours.Favours(),
            "promotions": promotions.Promotions(),
            "alliances": alliance_clauses.Alliances(),
            "allies": RosterMenu(ally_menus.for_gang, ally_menus.for_fighter),
            "spyrers": spyrers.Spyrers(),
            "omens": next_battle.Omens(),
            "guilders": guilders.Guilders(),
        },
        handlers=(advancement, ally_trade, allying, delegations, next_battle),
    )


_STEPS = ("assign-territory", "rewards", "collect-income", "actions", "trading-post", "report")
_FEATURES = ("promotions", "alliances", "spyrers", "omens", "guilders")
_NEEDS = Needs(editions=("modern",), data=("seven-step",), owned_holdings=False)

GROUPS = (
    PartGroup(
        load=parts,
        after_battle=_STEPS,
        features=("favours", *_FEATURES),
        menus=("allies",),
        needs=dict.fromkeys((*_STEPS, *_FEATURES, "allies"), _NEEDS),
    ),
)
