"""What a sketch of the table says of a scenario's deployment zones."""

from typing import NamedTuple

from necrodesk.model.scenario import Scenario, Zone
from necrodesk.rules.engine.play import Play

_HOW = {
    "centre": 'within {}"',
    "edge": 'within {}" of one edge',
    "edges": 'within {}"',
    "corners": 'within {}" of a corner',
    "half": '{}" from the centre line',
    "quarter": '{}" from the centre',
    "outside": '{}" or more from the centre',
}


class OwnedZone(NamedTuple):
    zone: Zone
    name: str
    colour: int | None  # its gang's


def zone_in_words(zone: Zone) -> str:
    if zone.around == "half" and not zone.inches:
        return "one half"
    return _HOW[zone.around].format(zone.inches) if zone.inches else "touching any edge"


def owned_zones(play: Play, scenario: Scenario) -> list[OwnedZone]:
    """Until the roles are settled, the zones are nobody's."""
    sides = play.game.sides if play.game_in_hand else ()
    found = []
    for zone in scenario.zones:
        gangs = [play.gangs[side.gang_id] for side in sides if side.role == zone.role]
        name = gangs[0].name if len(gangs) == 1 else zone.role.title()
        # Where the roles have crews of their own, a lone zone is only that role's.
        if len(scenario.zones) == 1 and "any" in scenario.crews:
            name, gangs = "Both gangs", []
        elif not scenario.roles:
            name = "One gang" if zone.role == "attacker" else "The other"
        found.append(OwnedZone(zone, name, gangs[0].colour if gangs else None))
    return found


def legend(has_objectives: bool) -> str:
    return "Drawn at 4' by 4'" + (". ● is an objective" if has_objectives else "")
