"""The steps from which each edition makes up its own round."""

from collections.abc import Callable, Iterator
from functools import partial

from necrodesk.model.effects import Moment
from necrodesk.model.work import Heading
from necrodesk.rules.common.battle import endings, harm, reinforcements
from necrodesk.rules.common.battle.activation import end_activations
from necrodesk.rules.common.battle.given import end_given
from necrodesk.rules.common.battle.presence import (
    PRIORITY_TASK,
    for_gangs_left,
    is_wiped_out,
    rolled_for_priority,
)
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.moments import fighters_tasks, moment_tasks, shared_tasks
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.roll_off import roll_off
from necrodesk.rules.engine.sequence import flow_of
from necrodesk.rules.engine.tasks import Rule, Step, Task

# Before the activations, during them and after them. An edition's `words` may rename each.
PRIORITY = "Priority"
ACTION = "Action"
END = "End phase"

PRIORITY_STEP = "priority"


def _priority_tasks(play: Play, decide: Rule) -> Iterator[Task]:
    if play.game.order_fixed_in != play.game.round:
        yield Task(PRIORITY_TASK, "", Heading(play.pack.edition.word("Priority")), decide)


def who_goes_first(decide: Rule, then: Callable[[Play], None] = lambda play: None) -> Step:
    """The step in which `decide` puts the gangs in order, unless the scenario has done so."""
    tasks = partial(_priority_tasks, decide=decide)
    return Step(PRIORITY_STEP, "Priority", tasks, phase=PRIORITY, waits=False, on_leaving=then)


def roll_for_priority(play: Play) -> Asking[None]:
    """A roll-off. A tie between two gangs goes to the one that went second last time."""
    game = play.game
    # A die that has been given stands, even if its gang has been wiped out since.
    rolling = [
        side.gang_id
        for side in game.sides
        if not side.quit
        and (not is_wiped_out(game, side.gang_id) or rolled_for_priority(game, side.gang_id))
    ]
    last_time = [each for each in game.by_priority() if each in rolling]
    on_tie = last_time[::-1] if len(last_time) == 2 and game.order else None
    order = yield from roll_off(play, rolling, on_tie, purpose="priority")
    # The others come last, in case a takedown turns out to be a mistake.
    others = [each for each in game.by_priority() if each not in rolling]
    play.update_game(order=(*order, *others))
    if not order:
        play.log("No gang has anybody left")
        return
    rest = ", ".join(game.side(each).name for each in order[1:])
    then = f", then {rest}" if len(order) > 2 else ""
    round_word = play.pack.edition.word("Round").lower()
    play.log(f"{game.side(order[0]).name} first in {round_word} {game.round}{then}")


def tasks_at(play: Play, moment: Moment) -> Iterator[Task]:
    """What a moment sets off, except for a gang that is wiped out."""
    return for_gangs_left(play.game, moment_tasks(play, moment))


def shared_action_start_tasks(play: Play) -> Iterator[Task]:
    """The gangs share a round, so every gang's turn opens with the Action phase."""
    yield from tasks_at(play, "turn_start")
    yield from tasks_at(play, "action_start")


def _shared_end_phase_tasks(play: Play) -> Iterator[Task]:
    return for_gangs_left(play.game, shared_tasks(play, "end_phase"))


def end_round(play: Play) -> None:
    """Clears whatever lasts only for a round."""
    for condition in play.pack.edition.conditions:
        if condition.until == "round":
            for model_id in play.game.models:
                harm.end_condition(play, model_id, condition.id)
    end_given(play, lambda given: given.until in ("activation", "action_phase", "round"))
    marks = tuple(each for each in play.game.marks if not play.mark_kinds[each.kind].for_round)
    if marks != play.game.marks:  # Everybody's abilities are collected again for new marks.
        play.update_game(marks=marks)
    standing = tuple(each for each in play.game.standing if each.until != "round")
    play.update_game(standing=standing, acting="", shaken_by="", held_firm=(), assisting=())
    play.update_game(activating=())


priority_step = partial(Step, waits=False, phase=PRIORITY)
end_step = partial(Step, waits=False, phase=END)
# In a listed step, each task stands by its own name.
listed_step = partial(Step, title="", waits=False, in_order=True)

OPENING_ARRIVALS = priority_step(
    reinforcements.WAVES, "Reinforcements", partial(reinforcements.tasks, at="round_start")
)
ROUND_START = listed_step(
    "round-start", tasks=partial(tasks_at, moment="round_start"), phase=PRIORITY
)
ACTION_START = listed_step(
    "action-start", tasks=partial(tasks_at, moment="action_start"), phase=ACTION
)
ACTIVATIONS = Step("action", "Activations", phase=ACTION, pauses=True, on_leaving=end_activations)
END_PHASE_START = listed_step(
    "end-start", tasks=partial(tasks_at, moment="end_phase_start"), phase=END
)
FIRST_ARRIVALS = end_step(
    "first-arrivals", "Reinforcements", partial(reinforcements.tasks, at="start")
)
MARKS = listed_step("marks", tasks=partial(fighters_tasks, moment="end_phase"), phase=END)
SCENARIO = listed_step("scenario", tasks=_shared_end_phase_tasks, phase=END)
LAST_ARRIVALS = end_step("arrivals", "Reinforcements", partial(reinforcements.tasks, at="end"))
ENDING = listed_step("ending", tasks=endings.round_end_tasks, phase=END)
ROUND_END = Step("round-end", "End of the round", phase=END, pauses=True, on_leaving=end_round)
RESULT = Step(
    "result",
    "Result",
    endings.result_tasks,
    pauses=True,
    in_order=True,
    on_leaving=endings.leave_the_result,
)


def steps(play: Play) -> tuple[Step, ...]:
    """The round of this campaign's edition."""
    return flow_of(play).round


def phase_of(play: Play, step_id: str) -> str:
    """Nothing, for a step that is no part of a round."""
    return next((step.phase for step in steps(play) if step.id == step_id), "")


def phases(play: Play) -> list[str]:
    return list(dict.fromkeys(step.phase for step in steps(play)))
