"""Cost, rating and wealth. They are worked out whenever wanted, and never stored on a roster."""

from necrodesk.model.base import Amount
from necrodesk.model.roster import Fighter, Gang, Totals
from necrodesk.rules.play import Play


def cost_parts(fighter: Fighter) -> list[Amount]:
    return [
        Amount(fighter.type_name, fighter.base_cost),
        *(Amount(item.name, item.value) for item in fighter.items if item.value),
        *fighter.cost_changes,
    ]


def cost(fighter: Fighter) -> int:
    return sum(part.value for part in cost_parts(fighter))


def plays_six_step(play: Play) -> bool:
    return play.campaign.system == "six-step"


def totals(play: Play, gang: Gang) -> Totals:
    value = sum(map(cost, gang.roster))
    xp = sum(fighter.xp for fighter in gang.roster)
    return Totals(
        fighters=len(gang.roster),
        value=value,
        xp=xp,
        rating=value + (xp if plays_six_step(play) else 0),
        credits=gang.credits,
        wealth=value + gang.credits + sum(item.value for item in gang.stash),
        reputation=gang.reputation,
        territories=len(gang.territories),
    )
