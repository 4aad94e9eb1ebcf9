"""The order of a game's steps."""

import sys
from collections.abc import Iterable

from necrodesk.errors import Refused
from necrodesk.model.game import Stage
from necrodesk.rules.engine import leaving, queues
from necrodesk.rules.engine.flow import Flow
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Step, Task
from necrodesk.rules.engine.unknown_ids import with_unknown_step

_FINISHED = Step("finished", "Finished", pauses=True)


def flow_of(play: Play) -> Flow:
    return play.ruleset.part(Flow)


def _by_stage(play: Play) -> dict[Stage, tuple[Step, ...]]:
    flow = flow_of(play)
    stages: dict[Stage, tuple[Step, ...]] = {
        "prebattle": flow.prebattle,
        "battle": (*flow.round, flow.result),
        "postgame": flow.postgame,
        "finished": (_FINISHED,),
    }
    game = play.game_in_hand
    if game and game.stage != "finished" and game.step not in [s.id for s in stages[game.stage]]:
        stages[game.stage] = with_unknown_step(play, stages[game.stage])
    return stages


def steps_of(play: Play, stage: Stage) -> list[Step]:
    return [step for step in _by_stage(play)[stage] if step.applies(play)]


def current_step(play: Play) -> Step:
    if play.game.stage == "finished":
        return _FINISHED
    return next(step for step in _by_stage(play)[play.game.stage] if step.id == play.game.step)


def _is_in_a_round(play: Play) -> bool:
    return play.game.stage == "battle" and play.game.step != flow_of(play).result.id


def _is_cut_short(play: Play) -> bool:
    """The battle has been decided in the middle of a round."""
    return play.game.outcome is not None and _is_in_a_round(play)


def tasks_now(play: Play) -> Iterable[Task]:
    return () if _is_cut_short(play) else current_step(play).tasks(play)


def waits(play: Play) -> bool:
    """Whether the players must say when to move on. A battle that is decided goes to its result."""
    return current_step(play).waits and not _is_cut_short(play)


def pauses(play: Play) -> bool:
    """A gang that is leaving does its shopping later."""
    return current_step(play).pauses and not play.game.leaving


def following(play: Play) -> tuple[Stage, Step]:
    game, step, flow = play.game, current_step(play), flow_of(play)
    if _is_cut_short(play):
        return "battle", flow.result
    if _is_in_a_round(play) and step in flow.round:
        return "battle", flow.round[(flow.round.index(step) + 1) % len(flow.round)]
    if leaving.others_wait(play) and step is steps_of(play, "postgame")[-1]:
        resumed = (each for each in flow.postgame if each.id == game.resume_at)
        return "postgame", next(resumed, Step(game.resume_at, "Unknown step"))
    every = [(stage, each) for stage in _by_stage(play) for each in steps_of(play, stage)]
    places = [(stage, each.id) for stage, each in every]
    later = every[places.index((game.stage, step.id)) + 1 :]
    if not later:
        raise Refused("This game is over.")
    return later[0]


def move_on(play: Play) -> None:
    # A gang that is leaving passes through steps that the others will come to later.
    with play.caused_by(play.cause_here(f"{play.place} {play.game.leaving}")):
        _leave_the_step(play)


def _leave_the_step(play: Play) -> None:
    stage, step = following(play)
    if not leaving.others_wait(play):
        current_step(play).on_leaving(play)
    if play.game.leaving and current_step(play) is steps_of(play, "postgame")[-1]:
        leaving.send_home(play)
    if stage == "postgame" and play.game.stage != "postgame":
        for side in play.game.sides:
            roster = play.gangs[side.gang_id].roster
            play.update_side(side.gang_id, on_roster=tuple(each.id for each in roster))
    if step is flow_of(play).round[0]:
        play.update_game(round=play.game.round + 1)
    play.update_game(stage=stage, step=step.id)
    if stage == "finished":
        queues.hand_back(play)
        flow_of(play).on_finishing(play)
        _forget_the_battles_tasks(play)


def _forget_the_battles_tasks(play: Play) -> None:
    """A finished game shows only its post-game's tasks, and an amendment replays the journal."""
    flow = flow_of(play)
    of_a_round = {step.id for step in flow.round} - {step.id for step in flow.postgame}
    kept = {
        key: record
        for key, record in play.work.records.items()
        if record.round >= play.game.round and record.step not in of_a_round
    }
    play.update_work(records=kept)


def order_of(play: Play, place: str) -> tuple[int, int, int]:
    """Sorts places as a game comes to them. One that these rules do not have comes first."""
    round_number, _, step_id = place.rpartition("/")
    for stage_number, (stage, steps) in enumerate(_by_stage(play).items()):
        ids = [step.id for step in steps]
        # A step of a round may have the id of one before the battle.
        if step_id in ids and (stage == "battle" or not round_number):
            return stage_number, int(round_number or sys.maxsize), ids.index(step_id)
    return -1, 0, 0


def skip_the_battle(play: Play) -> None:
    """For a game whose result is known already."""
    play.update_game(stage="battle", step=flow_of(play).result.id)
    move_on(play)
