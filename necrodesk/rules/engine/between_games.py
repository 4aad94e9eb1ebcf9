"""Steps that hang on a cycle or on a gang, and not on a game.

They are kept in the worklist of the `Play`: the host gang's or, with no host, the campaign's. The
campaign leaves each of its steps as soon as its tasks are done. A gang's steps are a wizard, as a
game's are, so one that `waits` is left only when the player says so.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.work import Worklist
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.sequence import flow_of
from necrodesk.rules.engine.tasks import Step, Task, all_done
from necrodesk.rules.engine.unknown_ids import unknown_step_between_games


def _step_called(play: Play, step_id: str) -> Step:
    for step in flow_of(play).between_games:
        if step.id == step_id:
            return step
    return unknown_step_between_games(step_id)


def current_step(play: Play) -> Step | None:
    return _step_called(play, play.work.steps[0]) if play.work.steps else None


def steps_of(play: Play) -> list[Step]:
    """Those of the present occasion, passed or still to do."""
    steps = [_step_called(play, each) for each in (*play.work.passed, *play.work.steps)]
    return [step for step in steps if step.applies(play)]


def tasks_now(play: Play) -> Iterable[Task]:
    step = current_step(play)
    return step.tasks(play) if step and step.applies(play) else ()


def refuse_while_unfinished(play: Play) -> None:
    if step := current_step(play):
        raise Refused(f"“{step.title}” is still to do.")


def begin(play: Play, occasion: str, steps: Iterable[Step]) -> None:
    """`occasion`, such as "cycle-3-end", sets these tasks apart from those of another time."""
    refuse_while_unfinished(play)
    play.update_work(occasion=occasion, steps=tuple(step.id for step in steps))
    move_on(play)


def begin_for_gang(play: Play, gang_id: str, occasion: str, steps: Iterable[Step]) -> None:
    """A gang that has yet to finish them from an earlier time takes them again afterwards."""
    work = play.gangs[gang_id].work
    if work.steps:
        work = replace(work, later=(*work.later, occasion))
    else:
        work = replace(work, occasion=occasion, steps=tuple(step.id for step in steps))
    play.update_gang(gang_id, work=work)


def _after_the_last_step(work: Worklist) -> Worklist:
    """The answers are in the journal, and only a task that is still queued needs its record."""
    unfinished = {key: each for key, each in work.records.items() if each.state == "open"}
    done = replace(work, records=unfinished, passed=(), jobs={})
    if not work.later:
        return done
    return replace(done, occasion=work.later[0], steps=work.passed, later=work.later[1:])


def _pass_the_step(play: Play) -> None:
    left, *onward = play.work.steps
    play.update_work(steps=tuple(onward))
    if play.host:
        play.update_work(passed=(*play.work.passed, left))
        if not onward:
            play.update_gang(play.host, work=_after_the_last_step(play.work))


def leave_the_step(play: Play) -> None:
    """What Next does."""
    step = current_step(play)
    if step is None:
        raise Refused("There are no more steps.")
    with play.caused_by(play.cause_here(f"{play.place} left")):
        step.on_leaving(play)
    _pass_the_step(play)


def move_on(play: Play) -> bool:
    """Leaves each step in turn that has nothing more to do, and says whether there was one."""
    steps = play.work.steps
    if steps and not play.has_cause:
        # One cause serves them all, so that what they queue stays in their order.
        with play.caused_by(play.cause_here(f"{play.work.occasion}/{steps[0]}")):
            return move_on(play)
    while step := current_step(play):
        if step.applies(play):
            if (play.host and step.waits) or not all_done(play, step.tasks(play)):
                break
            step.on_leaving(play)
        _pass_the_step(play)
    return play.work.steps != steps


def is_yet_to_come(play: Play, place: str) -> bool:
    """Whether the host gang's steps have still to reach this place."""
    occasion, _, step_id = place.partition("/")
    work = play.work
    return occasion in work.later or (occasion == work.occasion and step_id in work.steps[1:])
