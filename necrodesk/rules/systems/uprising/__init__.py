"""A campaign of Order and Chaos, which ends in Damnation."""

from functools import cache

from necrodesk.rules.common.system import Needs, PartGroup, Parts


@cache
def calendar_parts() -> Parts:
    """They are a group apart, so that the Campaign tab loads none of the others."""
    from necrodesk.rules.systems.uprising.ascendancy import Ascendancy

    return Parts(features={"ascendancy": Ascendancy()})


@cache
def parts() -> Parts:
    from necrodesk.rules.common.roster.menus import RosterMenu
    from necrodesk.rules.systems.uprising import allegiances, damnation, hunger

    features = {
        "allegiances": allegiances.Allegiances(),
        "damnation": damnation.Damnation(),
        "butchering": RosterMenu(for_fighter=hunger.menu_entries),
    }
    return Parts(features=features, handlers=(allegiances, damnation))


_NEEDS = Needs(("modern",), data=("seven-step", "uprising"), resources=("meat", "scavenging"))

GROUPS = (
    PartGroup(load=calendar_parts, calendar_features=("ascendancy",), needs={"ascendancy": _NEEDS}),
    PartGroup(
        load=parts,
        features=("allegiances", "damnation"),
        menus=("butchering",),
        needs=dict.fromkeys(("allegiances", "damnation", "butchering"), _NEEDS),
    ),
)
