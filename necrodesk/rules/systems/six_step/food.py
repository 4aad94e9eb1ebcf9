"""Feeding Outlaws, who pay for each mouth in place of the profit table."""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.asks import PASS, ChoiceAsk, Option
from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.common.roster.fates import leave_roster
from necrodesk.rules.common.roster.profile import describe_change, stats
from necrodesk.rules.common.roster.ranks import members, rank
from necrodesk.rules.common.roster.totals import cost
from necrodesk.rules.engine.asking import Asking, pick, pick_any, roll_on
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted, dotted, signed


def _meals_from_death(play: Play, fighter: Fighter) -> int:
    now = stats(play, fighter)
    values = (now[key].value for key in play.pack.six_step.income.starvation)
    return min((value for value in values if value is not None), default=1)


def _hungriest_first(play: Play, fighters: list[Fighter]) -> list[Fighter]:
    """Whoever would die comes before all. Among equals, the dearest eats."""

    def need(fighter: Fighter) -> tuple[bool, int, int]:
        return _meals_from_death(play, fighter) <= 1, fighter.missed_meals, cost(fighter)

    return sorted(fighters, key=need, reverse=True)


def _options(play: Play, fighters: list[Fighter]) -> tuple[Option, ...]:
    options = []
    for fighter in fighters:
        hunger = ""
        if _meals_from_death(play, fighter) <= 1:
            hunger = "dies if not fed"
        elif fighter.missed_meals:
            hunger = f"{counted(fighter.missed_meals, 'meal')} missed"
        note = dotted(hunger, fighter.type_name)
        options.append(Option(fighter.id, fighter.name, note, fighter.number))
    return tuple(options)


def _starve(play: Play, fighter_id: str) -> None:
    before = play.fighter(fighter_id)
    play.update_fighter(fighter_id, missed_meals=before.missed_meals + 1)
    now = stats(play, play.fighter(fighter_id))
    if any(now[key].value == 0 for key in play.pack.six_step.income.starvation):
        play.tell(fighter_id, "Starves to death")
        leave_roster(play, fighter_id, "dead", gang_keeps_gear=True)
    else:
        play.tell(
            fighter_id, f"Starving: {describe_change(play, before, play.fighter(fighter_id))}"
        )


def _live_off_the_land(play: Play, gang: Gang, hungry: list[Fighter]) -> Asking[tuple[str, ...]]:
    """Those whom the camp itself feeds."""
    if not hungry:
        return ()
    ranks = {rank(play, each) for each in members(play, gang) if each.status != "captured"}
    for camp in gang.territories:
        if camp.feeds_with in ranks:
            play.say(f"{camp.name} feeds the rest")
            return tuple(each.id for each in hungry)
        if camp.grazing:
            # It can poison, so by default only those with nothing to lose eat here.
            dying = tuple(each.id for each in hungry if _meals_from_death(play, each) <= 1)
            prompt = f"Who eats at the {camp.name}?"
            eaters = yield from pick_any("graze", prompt, _options(play, hungry), dying, camp.text)
            table = play.pack.six_step.tables[camp.grazing]
            for eater in eaters:
                row = yield from roll_on(replace(table, name=f"{play.fighter(eater).name} eats"))
                if row.id != PASS:
                    play.tell(eater, "Poisoned")
                    leave_roster(play, eater, "dead", gang_keeps_gear=True)
            return eaters
    return ()


def _who_eats(play: Play, mouths: list[Fighter], meals: int) -> Asking[tuple[str, ...]]:
    neediest = _hungriest_first(play, mouths)[:meals]
    usual = tuple(each.id for each in mouths if each in neediest)
    if not 0 < meals < len(mouths):
        return usual
    ask = ChoiceAsk(
        key="eat",
        prompt="Who eats?",
        detail=f"There is food for {meals}, counting the Stash. The hungriest are ticked, and "
        "the rest starve.",
        options=_options(play, mouths),
        least=0,
        most=meals,
        default=usual,
        none_label="Nobody",
    )
    return (yield from pick(ask))


def feed_the_gang(play: Play, gang_id: str, income: int, working: str) -> Asking[None]:
    """Banks the income, less the food."""
    gang, food = play.gangs[gang_id], play.pack.six_step.income.food
    mouths = [each for each in members(play, gang) if each.status != "captured"]
    fed = yield from _who_eats(play, mouths, max(0, gang.credits + income) // food)
    left = income - len(fed) * food
    text = f"Income {income}, less {len(fed) * food} for food: Stash {signed(left)}"
    play.pay_in(gang_id, left, text, working=working)
    hungry = [each for each in mouths if each.id not in fed]
    fed += yield from _live_off_the_land(play, gang, hungry)
    for fighter in (each for each in mouths if play.fighter(each.id).on_roster):
        if fighter.id in fed:
            play.update_fighter(fighter.id, missed_meals=0)
        else:
            _starve(play, fighter.id)


def starving(play: Play, gang: Gang) -> list[Fighter]:
    """Those whom a meal would help, the hungriest first."""
    return _hungriest_first(play, [each for each in gang.at_home if each.missed_meals])


def feed(play: Play, fighter_id: str) -> str:
    """A meal bought at any time ends all of a fighter's starvation."""
    fighter, gang = play.fighter(fighter_id), play.gang_of(fighter_id)
    price = play.pack.six_step.income.food
    if fighter not in starving(play, gang):
        raise Refused(f"{fighter.name} is not starving, or is not with the gang.")
    if gang.credits < price:
        raise Refused(f"A meal costs {price} credits, and {gang.name} has {gang.credits}.")
    play.update_fighter(fighter_id, missed_meals=0)
    change = describe_change(play, fighter, play.fighter(fighter_id))
    play.pay_in(gang.id, -price, dotted(f"Fed for {price} credits", change), fighter.name)
    return f"Feed {fighter.name}"


def feed_the_starving(play: Play, gang_id: str) -> str:
    """As many as the Stash can pay for."""
    hungry = starving(play, play.gangs[gang_id])
    meals = play.gangs[gang_id].credits // play.pack.six_step.income.food
    # With no money the first is tried anyway, so that the refusal gives the figures.
    for fighter in hungry[: max(1, meals)]:
        feed(play, fighter.id)
    return "Feed the starving"
