"""Step 4: working territories, foraging and selling loot."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from necrodesk.dice import Dice, parse
from necrodesk.model.effects import GainTerritory
from necrodesk.model.game import Job
from necrodesk.model.territories import Mishap, Territory
from necrodesk.model.work import Cause, Heading
from necrodesk.rules.common.aftermath.territory_dice import push, roll_takings
from necrodesk.rules.common.roster.territories import add_territory, copy_territory, lose_territory
from necrodesk.rules.engine import off_the_table
from necrodesk.rules.engine.asking import (
    NO,
    YES,
    Asking,
    at_least,
    number,
    passes,
    roll,
    yes_or_no,
)
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import (
    Task,
    all_done,
    effects_task,
    fighter_heading,
    gang_task,
    is_done,
)
from necrodesk.rules.systems.six_step.expected_income import (
    forage_dice,
    forage_helps,
    income_dice,
    is_halved,
    rerolls_income,
)
from necrodesk.rules.systems.six_step.jobs import assign_jobs, territory_of
from necrodesk.rules.systems.six_step.profit import PROFIT, add_income, bank, bank_what_is_known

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
    if fixer and dice.count and (yield from off_the_table.counts(play, fixer)):
        usual = YES if mishap or credits < dice.average else NO
        prompt, detail = f"{fixer.name}: roll the {credits} again?", "The new roll stands."
        if (yield from yes_or_no("again", prompt, detail, usual)):
            if not fixer.modifier.has_provisos:  # Settling those has used it already.
                fixer.spend(play)
            return (yield from _roll_once(territory, dice))
    return credits, mishap


def _work(play: Play, gang_id: str, job: Job) -> Asking[None]:
    territory = territory_of(play, gang_id, job)
    if territory is None:
        play.log("That territory is no longer held")
        return
    credits, mishap = yield from _roll_income(play, gang_id, job, territory)
    halved = is_halved(play.gangs[gang_id], territory) and credits > 0
    credits //= 2 if halved else 1
    add_income(play, gang_id, territory.name, credits)
    play.log(
        f"{territory.name} {'pays' if credits >= 0 else 'loses'} {abs(credits)}"
        + (" (half)" if halved else "")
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
    helps = yield from off_the_table.used(play, forage_helps(play, play.fighter(fighter_id)))
    for reason, dice in forage_dice(helps):
        credits += yield from roll("forage", reason, dice)
    add_income(play, gang_id, "Foraging", credits)
    play.log(f"Forages {credits}")


def _sell_loot(play: Play, gang_id: str, territory: Territory) -> Asking[None]:
    crew = {model.id for model in play.game.crew(gang_id)}
    noted = sum((d.kind, d.target) == ("scored", _LOOT) and d.by in crew for d in play.game.deeds)
    pieces = yield from number("loot", "Pieces of loot recovered", 0, 99, noted, territory.text)
    if pieces:
        add_income(play, gang_id, territory.name, pieces * territory.per_loot)
    play.log(f"Pays {pieces * territory.per_loot} for loot")


def _sell_the_dead(play: Play, gang_id: str, territory: Territory) -> Asking[None]:
    credits = yield from roll("body", territory.name, territory.per_dead)
    add_income(play, gang_id, territory.name, credits)
    play.log(f"{territory.name} pays {credits}")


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
            task = gang_task(PROFIT, side, "Profit", bank)
            yield replace(task, if_skipped=partial(bank_what_is_known, gang_id=gang_id))
        # After the profit, so that a free recruit adds nothing to this game's upkeep.
        if not is_done(play, PROFIT, gang_id):
            continue
        for each in play.gangs[gang_id].territories:
            if each.after_game:
                heading, cause = Heading(each.name, gang_id=gang_id), Cause("", gang_id=gang_id)
                yield effects_task("special", each.id, heading, each.after_game, cause)
