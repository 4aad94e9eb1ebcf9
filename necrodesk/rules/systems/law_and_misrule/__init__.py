"""A campaign of linked holdings, secret Intrigues and two sides of the law."""

from functools import cache

from necrodesk.rules.common.system import Needs, PartGroup, Parts


@cache
def calendar_parts() -> Parts:
    """They are a group apart, so that the Campaign tab loads none of the others."""
    from necrodesk.rules.systems.law_and_misrule.balance import Balance

    return Parts(features={"balance": Balance()})


@cache
def parts() -> Parts:
    from necrodesk.rules.common.roster.menus import RosterMenu
    from necrodesk.rules.systems.law_and_misrule import (
        alignment,
        alignment_check,
        claims,
        dealt_holdings,
        drawing,
        loans,
        perks,
        resurrection,
    )

    features = {
        "alignment": alignment.Alignment(),
        "intrigues": claims.Intrigues(),
        "dealt-holdings": dealt_holdings.DealtHoldings(),
        "loans": loans.Loans(),
        "changing-sides": RosterMenu(for_gang=alignment.menu_entries),
        "resurrection": RosterMenu(for_fighter=resurrection.menu_entries),
    }
    steps = drawing.STEP, alignment_check.STEP, dealt_holdings.STEP
    return Parts(steps, features, handlers=(alignment, drawing, loans, perks, resurrection))


_MODERN = ("modern",)
_DATA = ("seven-step", "law-and-misrule")

GROUPS = (
    PartGroup(load=calendar_parts, calendar_features=("balance",)),
    PartGroup(
        load=parts,
        before_battle=("draw-intrigues",),
        after_battle=("alignment-check",),
        cycle_start=("every-holding",),
        features=("alignment", "intrigues", "dealt-holdings", "loans"),
        menus=("changing-sides", "resurrection"),
        needs={
            "draw-intrigues": Needs(
                _MODERN,
                _DATA,
                parts=("scenario", "intrigues"),
                optional_settings=("intrigues-drawn", "intrigue-deck"),
            ),
            "alignment-check": Needs(
                _MODERN,
                _DATA,
                parts=("wrap-up", "alignment"),
                optional_settings=("check-dice", "illegal-items", "failure-costs", "check-is-paid"),
            ),
            "every-holding": Needs(optional_settings=("copies",)),
            "alignment": Needs(
                _MODERN,
                _DATA,
                optional_settings=(
                    "change-costs",
                    "unknown-alignments",
                    "turning-lawful-again",
                    "reputation-rewards",
                ),
            ),
            "intrigues": Needs(_MODERN, _DATA, optional_settings=("intrigue-deck",)),
            "dealt-holdings": Needs(
                _MODERN, ("seven-step",), optional_settings=("starting-holdings",)
            ),
            "loans": Needs(_MODERN, optional_settings=("free-weapons",)),
            "changing-sides": Needs(_MODERN, _DATA, parts=("alignment",)),
            "resurrection": Needs(_MODERN, _DATA),
        },
    ),
)
