"""Whether a campaign has vehicles, and which battles they may join."""

from necrodesk.model.packs import FighterType, Goods
from necrodesk.model.roster import Fighter, Gang
from necrodesk.packs.vehicles import FIRING_ARC, is_for_vehicles
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play

# Ids of optional rules.
VEHICLES = "vehicles"
IN_ANY_SCENARIO = "vehicles-anywhere"


def are_in_play(play: Play) -> bool:
    """The Arbitrator has switched them on, or the campaign's system always has them."""
    is_on = VEHICLES in play.campaign.options or system_of(play).has_vehicles
    return is_on and bool(play.pack.edition.vehicle_characteristics)


def are_open_to(play: Play, gang: Gang) -> bool:
    """A gang that has brought one from elsewhere can look after it in any campaign."""
    owns_one = any(each.driven for each in gang.roster) or any(i.vehicle for i in gang.stash)
    return owns_one or are_in_play(play)


def goods_in_play(play: Play, gang: Gang) -> dict[str, Goods]:
    """For a list of loose goods. It has no whole vehicle, and parts only for a gang that may."""
    found = {}
    may_have_parts = are_open_to(play, gang)
    for key, goods in play.pack.catalogue.goods.items():
        is_built = goods.item.vehicle or goods.item.category == FIRING_ARC
        if not is_for_vehicles(goods.item) or (may_have_parts and not is_built):
            found[key] = goods
    return found


def is_crew(play: Play, fighter: Fighter | FighterType) -> bool:
    """It stays one while it has no vehicle."""
    return fighter.category == "vehicle" and bool(play.pack.edition.vehicle_characteristics)


def why_off_the_road(play: Play, fighter: Fighter) -> str:
    if not is_crew(play, fighter):
        return ""
    if fighter.driven is None:
        return "No vehicle"
    return "In Repair" if fighter.in_repair else ""


def _is_underhive(play: Play) -> bool:
    scenario = play.game.scenario
    is_open = scenario is None or scenario.vehicles or scenario.blank
    return not (is_open or IN_ANY_SCENARIO in play.game.options)


def why_kept_out(play: Play, fighter: Fighter) -> str:
    """Of the game in hand."""
    if is_crew(play, fighter) and _is_underhive(play):
        return "No vehicles"
    return why_off_the_road(play, fighter)


def mount_note(play: Play, fighter: Fighter) -> str:
    """For the list of a crew. The rider may still fight, on foot."""
    rides = any(item.category == "mount" for item in fighter.items)
    return (
        "No mount in this scenario" if rides and are_in_play(play) and _is_underhive(play) else ""
    )
