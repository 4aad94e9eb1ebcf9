"""Feeding Outlaws, who pay for each mouth in place of the profit table."""

from msgspec.structs import replace

from necrodesk.model.asks import PASS, ChoiceAsk, Option
from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.common.roster.fates import leave_roster
from necrodesk.rules.common.roster.meals import hungriest_first, meal_price, meals_from_death
from necrodesk.rules.common.roster.profile import describe_change, stats
from necrodesk.rules.common.roster.ranks import members, rank
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.asking import Asking, pick, pick_any, roll_on
from necrodesk.rules.engine.play import Play
from necrodesk.rules.systems.six_step.data import table_called
from necrodesk.words import counted, dotted, signed


def _options(play: Play, fighters: list[Fighter]) -> tuple[Option, ...]:
    options = []
    for fighter in fighters:
        hunger = ""
        if meals_from_death(play, fighter) <= 1:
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
    if any(now[key].value == 0 for key in system_of(play).casualties.starvation):
        play.log_fighter(fighter_id, "Starves to death")
        leave_roster(play, fighter_id, "dead", gang_keeps_gear=True)
    else:
        play.log_fighter(
            fighter_id, f"Starving: {describe_change(play, before, play.fighter(fighter_id))}"
        )


def _live_off_the_land(play: Play, gang: Gang, hungry: list[Fighter]) -> Asking[tuple[str, ...]]:
    """Those whom the camp itself feeds."""
    if not hungry:
        return ()
    ranks = {rank(play, each) for each in members(play, gang) if each.status != "captured"}
    for camp in gang.territories:
        if camp.feeds_with in ranks:
            play.log(f"{camp.name} feeds the rest")
            return tuple(each.id for each in hungry)
        if camp.grazing:
            # It can poison, so by default only those with nothing to lose eat here.
            dying = tuple(each.id for each in hungry if meals_from_death(play, each) <= 1)
            prompt = f"Who eats at the {camp.name}?"
            eaters = yield from pick_any("graze", prompt, _options(play, hungry), dying, camp.text)
            table = table_called(play, camp.grazing)
            for eater in eaters:
                row = yield from roll_on(replace(table, name=f"{play.fighter(eater).name} eats"))
                if row.id != PASS:
                    play.log_fighter(eater, "Poisoned")
                    leave_roster(play, eater, "dead", gang_keeps_gear=True)
            return eaters
    return ()


def _who_eats(play: Play, mouths: list[Fighter], meals: int) -> Asking[tuple[str, ...]]:
    neediest = hungriest_first(play, mouths)[:meals]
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
    gang, food = play.gangs[gang_id], meal_price(play)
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
