"""A way on for play that was saved under names that these rules do not have.

No release renames a step or a task, but a file may come from a build of somebody's own.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from necrodesk.model.asks import ChoiceAsk, Option
from necrodesk.model.work import Heading, Record
from necrodesk.rules.engine.asking import Asking, choose
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Rule, Step, Task

_DONE, _AGAIN = "done", "again"


def _unknown_step(step_id: str, way_on: Rule) -> Step:
    task = Task("unknown-step", step_id, Heading("Unknown step"), way_on, required=True)
    return Step(step_id, "Unknown step", lambda play: [task], waits=False)


def _ask_for_a_way_on(step_id: str, options: Iterable[Option]) -> Asking[str]:
    answer = yield ChoiceAsk(
        key="way-on",
        prompt="Where should play go on?",
        detail=f"It was saved at “{step_id}”, a step that this Necrodesk does not have.",
        options=tuple(options),
    )
    return answer.picks[0]


def _go_on_from(steps: Sequence[Step], play: Play) -> Asking[None]:
    options = []
    for step in steps:
        if step.applies(play):
            options.append(Option(step.id, step.title or f"{step.phase} ({step.id})"))
    chosen = yield from _ask_for_a_way_on(play.game.step, options)
    play.update_game(step=chosen)


def with_unknown_step(play: Play, steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """The steps of the game's stage, with one in place of its own that asks where to go on.

    Only steps that have not been played are offered.
    """
    game = play.game
    gone_home = {side.gang_id for side in game.sides if side.gone_home}
    played = {
        record.step
        for record in game.work.records.values()
        if record.round == game.round and record.heading.gang_id not in gone_home
    }
    place = max((n for n, step in enumerate(steps, 1) if step.id in played), default=0)
    onward = steps[place:] or steps[-1:]
    return (*steps[:place], _unknown_step(game.step, partial(_go_on_from, onward)), *steps[place:])


def unknown_step_between_games(step_id: str) -> Step:
    def leave_out(play: Play) -> Asking[None]:
        yield from _ask_for_a_way_on(step_id, [Option("next", "From the next step")])

    return _unknown_step(step_id, leave_out)


def _check_first(task: Task, record: Record, play: Play) -> Asking[None]:
    options = [Option(_DONE, "Leave it as done"), Option(_AGAIN, "Do it again")]
    detail = "It was saved as done, under a name that this Necrodesk does not have."
    if record.result:
        detail += f" Its result was: {record.result}"
    if (yield from choose("done-before", "Has this been done?", options, _DONE, detail)) == _AGAIN:
        yield from task.rule(play) or ()
    else:
        play.log("Done already")


def guarded(task: Task, strays: Collection[Record]) -> Task:
    """The task, which first asks if it looks like one of these finished ones that no task owns."""
    for record in strays:
        if record.heading == task.heading and record.key.endswith(f"/{task.subject}"):
            rule = partial(_check_first, task, record)
            return replace(task, rule=rule, if_skipped=lambda play: None)
    return task
