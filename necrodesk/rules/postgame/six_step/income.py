"""Step 4: income, and what is left of it after upkeep."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from necrodesk.dice import Dice, parse
from necrodesk.model.asks import PASS, ChoiceAsk
from necrodesk.model.base import itemised, merged
from necrodesk.model.effects import GainTerritory
from necrodesk.model.game import Job
from necrodesk.model.roster import Fighter, Gang, Mishap, Territory
from necrodesk.model.work import Cause, Heading
from necrodesk.rules.asking import (
    NO,
    YES,
    Asking,
    at_least,
    fighter_options,
    number,
    passes,
    pick,
    pick_any,
    roll,
    roll_on,
    yes_or_no,
)
from necrodesk.rules.battle import spoils
from necrodesk.rules.effects import apply
from necrodesk.rules.play import Play
from necrodesk.rules.postgame.six_step.earnings import (
    forage_dice,
    income_dice,
    is_halved,
    rerolls_income,
)
from necrodesk.rules.postgame.six_step.experience import underdog_band
from necrodesk.rules.postgame.six_step.jobs import assign_jobs, territory_of
from necrodesk.rules.postgame.takings import add_income, push, roll_takings
from necrodesk.rules.roster.fates import leave_roster
from necrodesk.rules.roster.profile import describe_change, stats
from necrodesk.rules.roster.ranks import members, rank
from necrodesk.rules.roster.territories import add_territory, copy_territory, lose_territory
from necrodesk.rules.tasks import Task, all_done, effects_task, fighter_heading, gang_task, is_done
from necrodesk.words import counted, dotted, signed

_LOOT = "loot"  # the scored deed that a scenario gives for each piece


def _roll_once(territory: Territory, dice: Dice) -> Asking[tuple[int, Mishap | None]]:
    mishap = territory.mishap
    safe = mishap and mishap.only_if_pushed and dice.count == parse(territory.income).count
    return roll_takings(territory.name, dice, None if safe else mishap, territory.text)


def _roll_income(
    play: Play, gang_id: str, job: Job, territory: Territory
) -> Asking[tuple[int, Mishap | None]]:
    dice = income_dice(play, gang_id, territory)
    if territory.windfall:
        rows = at_least(6, f"Pays {territory.windfall}", f"Pays {territory.income}")
        dice = (
            parse(territory.windfall)
            if (yield from passes("windfall", territory.name, rows))
            else dice
        )
    dice = yield from push(dice, territory.most_dice, territory.text)
    credits, mishap = yield from _roll_once(territory, dice)
    fixer = rerolls_income(play, play.fighter(job.fighter_id))
    if fixer and dice.count:
        usual = YES if mishap or credits < dice.average else NO
        prompt, detail = f"{fixer}: roll the {credits} again?", "The new roll stands."
        if (yield from yes_or_no("again", prompt, detail, usual)):
            return (yield from _roll_once(territory, dice))
    return credits, mishap


def _work(play: Play, gang_id: str, job: Job) -> Asking[None]:
    territory = territory_of(play, gang_id, job)
    if territory is None:
        play.say("That territory is no longer held")
        return
    credits, mishap = yield from _roll_income(play, gang_id, job, territory)
    halved = is_halved(play.gangs[gang_id], territory) and credits > 0
    credits //= 2 if halved else 1
    add_income(play, gang_id, territory.name, credits)
    play.say(
        f"{territory.name} {'pays' if credits >= 0 else 'loses'} {abs(credits)}"
        + halved * " (half)"
    )
    if mishap:
        cause = Cause(territory.name, gang_id=gang_id, fighter_id=job.fighter_id)
        yield from apply(play, mishap.effects, cause)
        if mishap.becomes or mishap.destroys:
            lose_territory(play, gang_id, territory)
        if mishap.becomes:
            add_territory(play, gang_id, copy_territory(play, mishap.becomes))
        if play.gangs[gang_id].outlaw and not play.gangs[gang_id].territories:
            yield from apply(play, [GainTerritory()], Cause("New camp", gang_id=gang_id))


def _forage(play: Play, gang_id: str, fighter_id: str) -> Asking[None]:
    credits = 0
    for reason, dice in forage_dice(play, play.fighter(fighter_id)):
        credits += yield from roll("forage", reason, dice)
    add_income(play, gang_id, "Foraging", credits)
    play.say(f"Forages {credits}")


def _sell_loot(play: Play, gang_id: str, territory: Territory) -> Asking[None]:
    crew = {model.id for model in play.game.crew(gang_id)}
    noted = sum((d.kind, d.target) == ("scored", _LOOT) and d.by in crew for d in play.game.deeds)
    pieces = yield from number("loot", "Pieces of loot recovered", 0, 99, noted, territory.text)
    if pieces:
        add_income(play, gang_id, territory.name, pieces * territory.per_loot)
    play.say(f"Pays {pieces * territory.per_loot} for loot")


def _sell_the_dead(play: Play, gang_id: str, territory: Territory) -> Asking[None]:
    credits = yield from roll("body", territory.name, territory.per_dead)
    add_income(play, gang_id, territory.name, credits)
    play.say(f"{territory.name} pays {credits}")


def profit(play: Play, income: int, fighters: int) -> int:
    table = play.pack.six_step.income.profit
    row = max(0, bisect_right(table.income, income) - 1)
    return table.rows[row][max(0, bisect_right(table.fighters, fighters) - 1)]


def _band(starts: tuple[int, ...], value: int) -> str:
    place = max(0, bisect_right(starts, value) - 1)
    return (
        f"{starts[place]}–{starts[place + 1] - 1}" if starts[place + 1 :] else f"{starts[place]}+"
    )


def _place_in_table(play: Play, income: int, fighters: int) -> str:
    table = play.pack.six_step.income.profit
    return (
        f"profit table row {_band(table.income, income)}, column {_band(table.fighters, fighters)}"
    )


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
    ranks = {rank(play, each) for each in members(play, gang) if each.status != "captured"}
    for camp in gang.territories if hungry else ():
        if camp.feeds_with in ranks:
            play.say(f"{camp.name} feeds the rest")
            return tuple(each.id for each in hungry)
        if camp.grazing:
            prompt = f"Who eats at the {camp.name}?"
            eaters = yield from pick_any("graze", prompt, fighter_options(hungry), None, camp.text)
            for eater in eaters:
                table = play.pack.six_step.tables[camp.grazing]
                if (
                    yield from roll_on(replace(table, name=f"{play.fighter(eater).name} eats"))
                ).id != PASS:
                    play.tell(eater, "Poisoned")
                    leave_roster(play, eater, "dead", gang_keeps_gear=True)
            return eaters
    return ()


def _feed(play: Play, gang_id: str, income: int, working: str) -> Asking[None]:
    gang, food = play.gangs[gang_id], play.pack.six_step.income.food
    mouths = [each for each in members(play, gang) if each.status != "captured"]
    meals = min(len(mouths), max(0, gang.credits + income) // food)
    fed = tuple(each.id for each in mouths[:meals])
    if 0 < meals < len(mouths):
        fed = yield from pick(
            ChoiceAsk(
                key="eat",
                prompt="Who eats?",
                detail=f"There is food for {meals}, counting the Stash. The rest starve.",
                options=fighter_options(mouths),
                least=0,
                most=meals,
                none_label="Nobody",
            )
        )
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


def _bank(play: Play, gang_id: str) -> Asking[None]:
    loot = (each for each in play.scenario.credits if each.as_income)
    for part in (yield from spoils.rolled(play, gang_id, loot)):
        add_income(play, gang_id, part.reason, part.value)
    band = underdog_band(play, gang_id)
    if band and play.game.won(gang_id):
        add_income(play, gang_id, "Giant Killer", band.giant_killer)
    sources, gang = merged(play.game.side(gang_id).income), play.gangs[gang_id]
    income, working = sum(each.value for each in sources), itemised(sources)
    if gang.outlaw:
        yield from _feed(play, gang_id, income, working)
    elif income < 0:
        play.pay_in(gang_id, income, f"A loss: the Stash pays {-income}", working=working)
        if (debt := -play.gangs[gang_id].credits) > 0:
            play.say(f"Must sell gear to find {debt} more")
    else:
        size = len(members(play, gang))
        kept = profit(play, income, size)
        text = f"Income {income} for {counted(size, 'fighter')}: profit {kept}"
        working = dotted(working, _place_in_table(play, income, size))
        play.pay_in(gang_id, kept, text, working=working)


def _earning_tasks(play: Play, gang_id: str) -> Iterator[Task]:
    for job in play.game.side(gang_id).jobs:
        heading = partial(fighter_heading, play.fighter(job.fighter_id), gang_id)
        if job.kind == "work":
            rule = partial(_work, gang_id=gang_id, job=job)
            yield Task("work", job.fighter_id, heading("Income", "Works"), rule)
        elif job.kind == "forage":
            rule = partial(_forage, gang_id=gang_id, fighter_id=job.fighter_id)
            yield Task("forage", job.fighter_id, heading("Foraging", "Forages"), rule)
    if fence := next((each for each in play.gangs[gang_id].territories if each.per_loot), None):
        rule = partial(_sell_loot, gang_id=gang_id, territory=fence)
        yield Task("loot", gang_id, Heading(fence.name, "Loot", gang_id), rule)
    buyer = next((each for each in play.gangs[gang_id].territories if each.per_dead), None)
    for model in play.game.crew(gang_id):
        if buyer and model.charted and play.fighter(model.id).status == "dead":
            rule = partial(_sell_the_dead, gang_id=gang_id, territory=buyer)
            yield Task("body", model.id, fighter_heading(model.fighter, gang_id, buyer.name), rule)


def tasks(play: Play) -> Iterator[Task]:
    for side in play.kept_sides:
        gang_id = side.gang_id
        yield gang_task("jobs", side, "Jobs", assign_jobs)
        if not is_done(play, "jobs", gang_id):
            continue
        earning = list(_earning_tasks(play, gang_id))
        yield from earning
        if all_done(play, earning):
            yield gang_task("profit", side, "Profit", _bank)
        # After the profit, so that a free recruit adds nothing to this game's upkeep.
        for each in play.gangs[gang_id].territories if is_done(play, "profit", gang_id) else ():
            if each.after_game:
                heading, cause = Heading(each.name, gang_id=gang_id), Cause("", gang_id=gang_id)
                yield effects_task("special", each.id, heading, each.after_game, cause)
