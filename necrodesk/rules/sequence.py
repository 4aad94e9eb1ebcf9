"""The order of a game's steps."""

from collections.abc import Iterable

from necrodesk.errors import Refused
from necrodesk.model.game import Stage
from necrodesk.model.roster import Market
from necrodesk.rules import queues
from necrodesk.rules.battle import rounds
from necrodesk.rules.play import Play
from necrodesk.rules.postgame import leaving
from necrodesk.rules.postgame.seven_step import steps as seven_step
from necrodesk.rules.postgame.six_step import steps as six_step
from necrodesk.rules.postgame.story import story
from necrodesk.rules.prebattle import steps as prebattle
from necrodesk.rules.prebattle.hired_guns import refund_hires
from necrodesk.rules.roster.totals import totals
from necrodesk.rules.tasks import Step, Task

STEPS: dict[Stage, tuple[Step, ...]] = {
    "prebattle": prebattle.STEPS,
    "battle": (*rounds.STEPS, rounds.RESULT),
    "postgame": (*six_step.STEPS, *seven_step.STEPS),
    "finished": (Step("finished", "Finished", pauses=True),),
}


def steps_of(play: Play, stage: Stage) -> list[Step]:
    return [step for step in STEPS[stage] if step.applies(play)]


def current_step(play: Play) -> Step:
    return next(step for step in STEPS[play.game.stage] if step.id == play.game.step)


def tasks_now(play: Play) -> Iterable[Task]:
    step = current_step(play)
    return () if play.game.outcome and step in rounds.STEPS else step.tasks(play)


def waits(play: Play) -> bool:
    """Whether the players must say when to move on. A battle that is decided goes to its result."""
    step = current_step(play)
    return step.waits and not (play.game.outcome and step in rounds.STEPS)


def pauses(play: Play) -> bool:
    """A gang that is leaving does its shopping later."""
    return current_step(play).pauses and not play.game.leaving


def following(play: Play) -> tuple[Stage, Step]:
    game, step = play.game, current_step(play)
    if game.stage == "battle" and step is not rounds.RESULT:
        if game.outcome:
            return "battle", rounds.RESULT
        return "battle", rounds.STEPS[(rounds.STEPS.index(step) + 1) % len(rounds.STEPS)]
    if leaving.others_wait(play) and step is steps_of(play, "postgame")[-1]:
        return "postgame", next(each for each in STEPS["postgame"] if each.id == game.resume_at)
    every = [(stage, each) for stage in STEPS for each in steps_of(play, stage)]
    later = every[every.index((game.stage, step)) + 1 :]
    if not later:
        raise Refused("This game is over.")
    return later[0]


def move_on(play: Play) -> None:
    stage, step = following(play)
    if not leaving.others_wait(play):
        current_step(play).on_leaving(play)
    if play.game.leaving and current_step(play) is steps_of(play, "postgame")[-1]:
        leaving.send_home(play)
    for side in play.game.sides if stage == "postgame" != play.game.stage else ():
        play.update_side(
            side.gang_id, on_roster=tuple(f.id for f in play.gangs[side.gang_id].roster)
        )
    play.update_game(stage=stage, step=step.id, round=play.game.round + (step is rounds.STEPS[0]))
    if stage == "finished":
        queues.hand_back(play)
        for side in play.game.sides:
            if not play.is_campaign:
                refund_hires(play, side.gang_id)  # A skirmish leaves the rosters as they were.
            else:
                met = (
                    *play.gangs[side.gang_id].met,
                    *play.game.rival_ids(side.gang_id),
                )
                play.update_gang(side.gang_id, met=tuple(dict.fromkeys(met)))
            if play.gangs[side.gang_id].shopping is None:
                play.update_gang(side.gang_id, market=Market())
            after = totals(play, play.gangs[side.gang_id])
            play.update_side(side.gang_id, after=after, story=story(play, side))


def skip_the_battle(play: Play) -> None:
    """For a game whose result is known already."""
    play.update_game(stage="battle", step=rounds.RESULT.id)
    move_on(play)
