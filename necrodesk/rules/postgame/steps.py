"""The six steps in order."""

from collections.abc import Iterator

from necrodesk.rules.play import Play
from necrodesk.rules.postgame import experience, income, injuries, territory, trading
from necrodesk.rules.roster.totals import plays_six_step
from necrodesk.rules.tasks import Step, Task, gang_task


def _end_recovery(play: Play, gang_id: str) -> None:
    for fighter_id in play.game.side(gang_id).recovering:
        if play.fighter(fighter_id).status == "recovery":
            play.update_fighter(fighter_id, status="active", recovering_from=())
            play.tell(fighter_id, "Back from Recovery")


def _roster_tasks(play: Play) -> Iterator[Task]:
    for side in play.kept_sides:
        if side.recovering:
            yield gang_task("recovery", side, "Recovery", _end_recovery)


STEPS = (
    Step(
        "injuries",
        "Injuries",
        injuries.tasks,
        lambda play: "Filled in from the battle.",
        nothing_due="Nobody needs to roll.",
        applies=plays_six_step,
    ),
    Step(
        "experience",
        "Experience",
        experience.tasks,
        lambda play: "A D6 for each survivor, with what the battle paid.",
        nothing_due="Nobody earns XP.",
        applies=plays_six_step,
    ),
    Step(
        "territory",
        "Territory",
        territory.tasks,
        lambda play: "The stake changes hands, and Reputation with it.",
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
        pauses=True,
        applies=plays_six_step,
    ),
    Step(
        "update-roster",
        "Update roster",
        _roster_tasks,
        lambda play: "Rating is the fighters' value plus their XP.",
        pauses=True,
        applies=plays_six_step,
    ),
)
