"""Roads that gangs hold, the routes that they make, and the ground and the weather of a battle."""

from functools import cache

from necrodesk.rules.common.system import Needs, PartGroup, Parts


@cache
def calendar_parts() -> Parts:
    """They are a group apart, so that the Campaign tab loads none of the others."""
    from necrodesk.rules.systems.roads.overview import RoadOverview

    return Parts(features={"road-map": RoadOverview()})


@cache
def route_parts() -> Parts:
    from necrodesk.rules.systems.roads import regional_scenarios, sections, trade

    features = {
        "trade-routes": trade.TradeRoutes(),
        "regional-scenarios": regional_scenarios.RegionalScenarios(),
    }
    return Parts((sections.STEP,), features, handlers=(trade, regional_scenarios))


@cache
def battle_parts() -> Parts:
    from necrodesk.rules.systems.roads import conditions, hazards

    features = {"battlefield-conditions": conditions.BattlefieldConditions()}
    return Parts(features=features, handlers=(conditions, hazards))


def _needs(*settings: str, optional: tuple[str, ...] = (), parts: tuple[str, ...] = ()) -> Needs:
    return Needs(
        ("modern",), ("ash-wastes",), settings=settings, optional_settings=optional, parts=parts
    )


GROUPS = (
    PartGroup(
        load=calendar_parts,
        calendar_features=("road-map",),
        needs={"road-map": _needs("raiders", "longest-road", "kills")},
    ),
    PartGroup(
        load=route_parts,
        cycle_start=("road-pool",),
        features=("trade-routes", "regional-scenarios"),
        needs={
            "road-pool": _needs("sections-in-play", optional=("income-multiplier",)),
            "trade-routes": _needs(
                "raiders",
                "shared-sections",
                "route-gifts",
                "starting-sections",
                optional=("payday",),
            ),
            "regional-scenarios": _needs(
                "unplayable-scenario",
                optional=(
                    "region",
                    "needless-rescue",
                    "table-attacker",
                    "encounter-tactics",
                    "roadside-repair",
                ),
                parts=("battlefield-conditions",),
            ),
        },
    ),
    PartGroup(
        load=battle_parts,
        features=("battlefield-conditions",),
    ),
)
