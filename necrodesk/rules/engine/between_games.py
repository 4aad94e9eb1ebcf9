"""Steps that hang on a cycle or on a gang, and not on a game.

They are kept in the worklist of the `Play`: the host gang's or, with no host, the campaign's. Each
is left as soon as its tasks are done.
"""

from collections.abc import Iterable

from necrodesk.errors import Refused
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.sequence import flow_of
from necrodesk.rules.engine.tasks import Step, Task, all_done
from necrodesk.rules.engine.unknown_ids import unknown_step_between_games


def current_step(play: Play) -> Step | None:
    if not play.work.steps:
        return None
    for step in flow_of(play).between_games:
        if step.id == play.work.steps[0]:
            return step
    return unknown_step_between_games(play.work.steps[0])


def tasks_now(play: Play) -> Iterable[Task]:
    step = current_step(play)
    return step.tasks(play) if step else ()


def refuse_while_unfinished(play: Play) -> None:
    if step := current_step(play):
        raise Refused(f"“{step.title}” is still to do.")


def begin(play: Play, occasion: str, steps: Iterable[Step]) -> None:
    """`occasion`, such as "cycle-3-end", sets these tasks apart from those of another time."""
    refuse_while_unfinished(play)
    play.update_work(occasion=occasion, steps=tuple(step.id for step in steps))
    move_on(play)


def move_on(play: Play) -> bool:
    """Leaves each step in turn that has nothing more to do, and says whether there was one."""
    steps = play.work.steps
    if steps and not play.has_cause:
        # One cause serves them all, so that what they queue stays in their order.
        with play.caused_by(play.cause_here(f"{play.work.occasion}/{steps[0]}")):
            return move_on(play)
    while step := current_step(play):
        if step.applies(play):
            if not all_done(play, step.tasks(play)):
                break
            step.on_leaving(play)
        play.update_work(steps=play.work.steps[1:])
    return play.work.steps != steps
