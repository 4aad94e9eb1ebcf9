"""A campaign in which each gang builds a settlement, and raids the others'."""

from functools import cache

from necrodesk.rules.common.system import Needs, PartGroup, Parts


@cache
def calendar_parts() -> Parts:
    """They are a group apart, so that the Campaign tab loads none of the others."""
    from necrodesk.rules.systems.outlands.news import SettlementNews

    return Parts(features={"settlement-news": SettlementNews()})


@cache
def parts() -> Parts:
    from necrodesk.rules.systems.outlands import materials, raids, settling, steps

    features = {"settlements": settling.Settlements(), "raids": raids.Raids()}
    return Parts(steps.STEPS, features, handlers=(materials,))


_SETTLEMENTS = Needs(
    ("modern",),
    data=("outlander",),
    resources=("power", "sustenance", "salvage"),
    settings=(
        "flat-income", "second-copies", "own-place", "halves", "maintenance", "any-material",
        "raid-losses", "outpost", "gaol", "bullet-hall",
    ),
)  # fmt: skip
_RAIDS = Needs(
    settings=("raid-attacker", "barred-raid"),
    optional_settings=("stealth-reinforcements", "big-score-defences", "empty-market"),
    parts=("settlements",),
)

GROUPS = (
    PartGroup(
        load=calendar_parts,
        calendar_features=("settlement-news",),
        needs={"settlement-news": Needs(parts=("settlements",))},
    ),
    PartGroup(
        load=parts,
        after_battle=("count-result", "collect-materials"),
        features=("settlements", "raids"),
        needs={"settlements": _SETTLEMENTS, "raids": _RAIDS},
    ),
)
