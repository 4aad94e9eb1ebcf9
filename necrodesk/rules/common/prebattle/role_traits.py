"""What binds a gang to attack or to defend, whoever challenged."""

from necrodesk.model.roster import Gang
from necrodesk.rules.common.roster.captives import rescuable
from necrodesk.rules.engine.play import Play

HAS_A_VEHICLE = "has-a-vehicle"  # A scenario's `role_traits` may name it as it would a trait.


def has_a_vehicle(gang: Gang) -> bool:
    """One that is fit to fight."""
    crews = (each for each in gang.roster if each.is_vehicle and each.status == "active")
    return any(each.driven and not each.in_repair for each in crews)


def has_trait(gang: Gang, trait: str) -> bool:
    return has_a_vehicle(gang) if trait == HAS_A_VEHICLE else trait in gang.traits


def would_be_rescuer(play: Play) -> str:
    """The first gang of this game with a Captive in its rival's hands, or nothing."""
    for side in play.game.sides:
        if rescuable(play, side.gang_id, play.game.rival_ids(side.gang_id)[0]):
            return side.gang_id
    return ""
