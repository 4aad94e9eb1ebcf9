"""The credits that a new gang has only for vehicles and mounts."""

from necrodesk.model.roster import Fighter, Gang, Item
from necrodesk.packs.vehicles import is_for_vehicles
from necrodesk.rules.common.vehicles.switch import are_in_play
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted


def grant(play: Play, gang_id: str) -> None:
    """As a gang is founded on a budget."""
    if are_in_play(play) and (credits := play.pack.roster.vehicles.budget):
        play.update_gang(gang_id, vehicle_budget=credits)
        play.pay_in(gang_id, credits, f"{credits:,} more for vehicles and mounts")


def _qualifies(item: Item) -> bool:
    return item.category == "mount" or is_for_vehicles(item)


def _spent_on(fighter: Fighter) -> int:
    if fighter.is_vehicle:
        return fighter.paid + sum(item.paid for item in fighter.items)
    mounts = [item for item in fighter.items if _qualifies(item)]
    comes_mounted = any(not item.value for item in mounts)
    return fighter.paid if comes_mounted else sum(item.paid for item in mounts)


def unspent(gang: Gang) -> int:
    """They are spent before the gang's other credits."""
    if not gang.vehicle_budget:
        return 0
    spent = sum(map(_spent_on, gang.roster)) + sum(i.paid for i in gang.stash if _qualifies(i))
    return max(0, gang.vehicle_budget - spent)


def overdrawn(gang: Gang) -> str:
    """A warning, if other things have been bought with them."""
    short = unspent(gang) - gang.credits
    if unspent(gang) and short > 0:
        return f"{counted(short, 'credit')} meant for vehicles and mounts went on other things."
    return ""


def forfeit(play: Play, gang_id: str) -> None:
    """As the founding is finished."""
    lost = unspent(play.gangs[gang_id])
    if lost:
        play.pay_in(gang_id, -lost, f"{counted(lost, 'credit')} for vehicles unspent, and lost")
    play.update_gang(gang_id, vehicle_budget=0)
