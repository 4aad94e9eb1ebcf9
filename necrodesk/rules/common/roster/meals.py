"""Fighters who have missed meals, and feeding them between games."""

from necrodesk.errors import Refused
from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.common.roster.profile import describe_change, stats
from necrodesk.rules.common.roster.totals import cost
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play
from necrodesk.words import dotted


def meal_price(play: Play) -> int:
    return system_of(play).casualties.meal_price


def meals_from_death(play: Play, fighter: Fighter) -> int:
    now = stats(play, fighter)
    values = (now[key].value for key in system_of(play).casualties.starvation)
    return min((value for value in values if value is not None), default=1)


def hungriest_first(play: Play, fighters: list[Fighter]) -> list[Fighter]:
    """Whoever would die comes before all. Among equals, the dearest eats."""

    def need(fighter: Fighter) -> tuple[bool, int, int]:
        return meals_from_death(play, fighter) <= 1, fighter.missed_meals, cost(fighter)

    return sorted(fighters, key=need, reverse=True)


def starving(play: Play, gang: Gang) -> list[Fighter]:
    """Those whom a meal would help, the hungriest first."""
    return hungriest_first(play, [each for each in gang.at_home if each.missed_meals])


@command("feed")
def feed(play: Play, fighter_id: str) -> str:
    """A meal bought at any time ends all of a fighter's starvation."""
    fighter, gang = play.fighter(fighter_id), play.gang_of(fighter_id)
    credits = meal_price(play)
    if fighter not in starving(play, gang):
        raise Refused(f"{fighter.name} is not starving, or is not with the gang.")
    if gang.credits < credits:
        raise Refused(f"A meal costs {credits} credits, and {gang.name} has {gang.credits}.")
    play.update_fighter(fighter_id, missed_meals=0)
    change = describe_change(play, fighter, play.fighter(fighter_id))
    play.pay_in(gang.id, -credits, dotted(f"Fed for {credits} credits", change), fighter.name)
    return f"Feed {fighter.name}"


@command("feed-the-starving")
def feed_the_starving(play: Play, gang_id: str) -> str:
    """As many as the Stash can pay for."""
    hungry = starving(play, play.gangs[gang_id])
    meals = play.gangs[gang_id].credits // meal_price(play)
    # With no money the first is tried anyway, so that the refusal gives the figures.
    for fighter in hungry[: max(1, meals)]:
        feed(play, fighter.id)
    return "Feed the starving"
