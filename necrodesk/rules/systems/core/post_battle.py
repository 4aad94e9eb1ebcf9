"""The steps after the Wrap-up. Income, Advancements and shopping wait for the cycle's end."""

from collections.abc import Iterator

from msgspec.structs import replace

from necrodesk.rules.common.aftermath import leaders, rewards_step, stake
from necrodesk.rules.common.aftermath.story import close_the_books
from necrodesk.rules.common.campaign.triumphs import enemies_out
from necrodesk.rules.common.roster.fates import keeps_its_gear, leave_roster
from necrodesk.rules.common.sidelines import occasions
from necrodesk.rules.engine.asking import Asking, fighter_options, pick_any
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Step, Task, all_done, gang_task
from necrodesk.words import counted, listed


def _clean_house(play: Play, gang_id: str) -> Asking[None]:
    """The dead left the roster in the Wrap-up, so here they are only named."""
    gang, side = play.gangs[gang_id], play.game.side(gang_id)
    dead = [each.name for each in gang.fallen if each.id in side.on_roster]
    if dead:
        play.log(f"Struck off: {listed(dead)}")
    detail = "Their gear goes to the Stash, unless it is of a kind that leaves with them."
    options = fighter_options(gang.at_home)
    retiring = yield from pick_any("retire", "Does anybody retire?", options, (), detail)
    for fighter_id in retiring:
        leave_roster(play, fighter_id, "retired", gang_keeps_gear=True)
        if keeps_its_gear(play, play.fighter(fighter_id)):
            play.log_fighter(fighter_id, "Retires, with all gear")
        else:
            play.log_fighter(fighter_id, "Retires. Gear to the Stash")
    if not retiring:
        play.log("Nobody retires")


def _house_tasks(play: Play) -> Iterator[Task]:
    for side in play.kept_sides:
        yield from occasions.tasks(play, side, occasions.AFTER_BATTLE)
        yield from occasions.loss_tasks(play, side)
        cleaning = gang_task("clean-house", side, "Retirements", _clean_house)
        yield cleaning
        if all_done(play, [cleaning]):
            yield from leaders.succession_tasks(play, side)


def _report(play: Play, gang_id: str) -> None:
    play.log(f"Took {counted(enemies_out(play.game, gang_id), 'enemy', 'enemies')} Out of Action")


def _report_tasks(play: Play) -> Iterator[Task]:
    for side in play.kept_sides:
        yield gang_task("report", side, "Report", _report)


STEPS = (
    replace(stake.STEP, id="reassign-territory", title="Reassign Territory"),
    Step(
        "receive-rewards",
        "Receive rewards",
        rewards_step.tasks,
        lambda play: "The credits and Reputation that this phase pays, and each model's XP.",
    ),
    Step(
        "clear-the-roster",
        "Clean house",
        _house_tasks,
        lambda play: "The dead are struck off, and anybody may retire.",
    ),
    Step(
        "report-results",
        "Report results",
        _report_tasks,
        lambda play: "Each gang before and after. Income and shopping come as the cycle ends.",
        sums_up=True,
        on_leaving=close_the_books,
        pauses=True,
    ),
)
