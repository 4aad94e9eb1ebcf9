"""Cost, rating and wealth. They are worked out whenever wanted, and never stored on a roster."""

from necrodesk.model.base import Amount
from necrodesk.model.roster import Fighter, Gang, Totals
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play


def cost_parts(fighter: Fighter) -> list[Amount]:
    return [
        Amount(fighter.type_name, fighter.base_cost),
        *(Amount(item.name, item.value) for item in fighter.items if item.value),
        *(
            Amount(f"Advance: {a.characteristic or a.skill}", a.credits)
            for a in fighter.advances
            if a.credits
        ),
        *fighter.cost_changes,
    ]


def cost(fighter: Fighter) -> int:
    return sum(part.value for part in cost_parts(fighter))


def reputation(gang: Gang) -> int:
    """What it has earned, and what its Territories add. A guest states the whole."""
    return gang.reputation + sum(each.reputation for each in gang.territories if not gang.guest)


def totals(play: Play, gang: Gang) -> Totals:
    structures = len(gang.settlement.structures) if gang.settlement else 0
    if guest := gang.guest:
        wealth = guest.rating + gang.credits if guest.wealth is None else guest.wealth
        held = len(gang.territories)
        return Totals(
            fighters=guest.crew_size,
            value=guest.rating,
            rating=guest.rating,
            wealth=wealth,
            reputation=gang.reputation,
            territories=held,
            resources=gang.resources,
            structures=structures,
        )
    # A pet's price is on its line in the Stash, and its advances are on its own card.
    kennelled = {item.pet_id for item in gang.stash}
    serving = [fighter for fighter in gang.roster if fighter.id not in kennelled]
    stash = sum(item.value for item in gang.stash)
    stash += sum(cost(fighter) for fighter in gang.roster if fighter.id in kennelled)
    value = sum(map(cost, serving))
    xp = sum(fighter.xp for fighter in serving)
    hired = sum(cost(fighter) for fighter in gang.roster if fighter.category == "hired gun")
    # Reading the roster rules is left out of start-up unless a Hired Gun needs them.
    hired_extra = hired and hired * (play.pack.roster.hired_gun_rating - 1)
    return Totals(
        fighters=len(gang.roster),
        value=value,
        xp=xp,
        rating=value + hired_extra + (xp if system_of(play).rating.counts_xp else 0),
        credits=gang.credits,
        wealth=value + gang.credits + stash,
        reputation=reputation(gang),
        territories=len(gang.territories),
        resources=gang.resources,
        structures=structures,
    )
