"""The six steps in order."""

from collections.abc import Iterator

from necrodesk.rules.play import Play
from necrodesk.rules.postgame import (
    experience,
    income,
    injuries,
    leaders,
    outlaws,
    territory,
    trading,
)
from necrodesk.rules.roster.totals import plays_six_step
from necrodesk.rules.tasks import Step, Task, all_done, gang_task


def end_recovery(play: Play, gang_id: str) -> None:
    for fighter_id in play.game.side(gang_id).recovering:
        if play.fighter(fighter_id).status == "recovery":
            play.update_fighter(fighter_id, status="active", recovering_from=())
            play.tell(fighter_id, "Back from Recovery")


def _roster_tasks(play: Play) -> Iterator[Task]:
    for side in play.kept_sides:
        if side.recovering:
            yield gang_task("recovery", side, "Recovery", end_recovery)
        # Hunger, a sale or a bad day's work may have cost the gang its leader since step 1.
        yield from leaders.succession_tasks(play, side)


def _experience_tasks(play: Play) -> Iterator[Task]:
    tasks = list(experience.tasks(play))
    yield from tasks
    for side in play.kept_sides:
        if all_done(play, (task for task in tasks if task.heading.gang_id == side.gang_id)):
            yield from leaders.dispute_tasks(play, side)


STEPS = (
    Step(
        "injuries",
        "Injuries",
        injuries.tasks,
        lambda play: "Filled in from the battle. Type your dice, or let the app roll.",
        columns=("At the end", "Out on 4+; D66"),
        aside=injuries.aside,
        nothing_due="Nobody needs to roll.",
        applies=plays_six_step,
    ),
    Step(
        "experience",
        "Experience",
        _experience_tasks,
        lambda play: "A D6 for each survivor, with what the battle paid.",
        nothing_due="Nobody earns XP.",
        applies=plays_six_step,
    ),
    Step(
        "territory",
        "Territory",
        territory.tasks,
        lambda play: "The stake changes hands, and Outlaws see to their camp.",
        nothing_due="Nothing is won or lost.",
        extras=outlaws.extras,
        applies=plays_six_step,
    ),
    Step(
        "income",
        "Income",
        income.tasks,
        lambda play: "Gangers who stayed on their feet work the territories.",
        applies=plays_six_step,
    ),
    Step(
        "trading",
        "Trading",
        trading.tasks,
        lambda play: "Roll the rare offers, then buy, sell and recruit.",
        shops=True,
        pauses=True,
        applies=plays_six_step,
    ),
    Step(
        "update-roster",
        "Update roster",
        _roster_tasks,
        lambda play: "Rating is the fighters' value plus their XP.",
        sums_up=True,
        pauses=True,
        applies=plays_six_step,
    ),
)
