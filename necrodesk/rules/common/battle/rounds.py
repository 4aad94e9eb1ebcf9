"""The steps of a round. One with nothing due in the edition at hand passes unseen."""

from collections.abc import Iterator
from functools import partial

from necrodesk.model.effects import Moment
from necrodesk.model.work import Heading
from necrodesk.rules.common.battle import bystanders, end_phase, endings, harm, reinforcements
from necrodesk.rules.common.battle.activation import end_activations
from necrodesk.rules.common.battle.presence import PRIORITY_TASK, for_gangs_left
from necrodesk.rules.common.battle.procedures import procedures
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Step, Task, scenario_tasks

PRIORITY, ACTION, END = "Priority", "Action", "End phase"


def _priority_tasks(play: Play) -> Iterator[Task]:
    if play.game.order_fixed_in != play.game.round:
        yield Task(
            PRIORITY_TASK,
            "",
            Heading(play.pack.edition.word("Priority")),
            procedures(play).priority,
        )


def _scenario_tasks(play: Play, moment: Moment) -> Iterator[Task]:
    return for_gangs_left(play.game, scenario_tasks(play, moment))


def end_round(play: Play) -> None:
    procedures(play).end_round(play)
    for condition in play.pack.edition.conditions:
        if condition.until == "round":
            for model_id in play.game.models:
                harm.end_condition(play, model_id, condition.id)
    marks = tuple(each for each in play.game.marks if not play.mark_kinds[each.kind].for_round)
    play.update_game(marks=marks)
    standing = tuple(each for each in play.game.standing if each.until != "round")
    play.update_game(standing=standing, acting="", shaken_by="", held_firm=(), assisting=())


_automatic = partial(Step, waits=False)
_listed = partial(Step, title="", waits=False, in_order=True)  # Each task stands by its own name.
_in_end_phase = partial(_automatic, phase=END)

ACTIVATIONS = Step("action", "Activations", phase=ACTION, pauses=True, on_leaving=end_activations)
END_PHASE_START = _listed(
    "end-start", tasks=partial(_scenario_tasks, moment="end_phase_start"), phase=END
)
ROUND_END = Step("round-end", "End of the round", phase=END, pauses=True, on_leaving=end_round)
STEPS = (
    _automatic(
        reinforcements.WAVES,
        "Reinforcements",
        partial(reinforcements.tasks, at="round_start"),
        phase=PRIORITY,
    ),
    _listed("round-start", tasks=partial(_scenario_tasks, moment="round_start"), phase=PRIORITY),
    _automatic("priority", "Priority", _priority_tasks, phase=PRIORITY),
    _automatic(
        "opening-bottle", "Bottle roll", lambda p: procedures(p).opening_bottle(p), phase=PRIORITY
    ),
    _automatic(
        "pinning",
        "Pinning",
        lambda p: procedures(p).pinning(p),
        phase=PRIORITY,
        on_leaving=lambda p: procedures(p).ready(p),
    ),
    _listed("action-start", tasks=partial(_scenario_tasks, moment="action_start"), phase=ACTION),
    ACTIVATIONS,
    END_PHASE_START,
    _in_end_phase("first-arrivals", "Reinforcements", partial(reinforcements.tasks, at="start")),
    _in_end_phase("bottle", "Bottle checks", lambda p: procedures(p).bottle(p)),
    _in_end_phase("flee", "Fleeing", lambda p: procedures(p).flee(p)),
    _in_end_phase("recovery", "Recovery tests", lambda p: procedures(p).recovery(p)),
    _in_end_phase("rally", "Rally tests", lambda p: procedures(p).rally(p)),
    _listed("bystanders", tasks=bystanders.tasks, phase=END),
    _listed("marks", tasks=end_phase.mark_tasks, phase=END),
    _listed("scenario", tasks=partial(_scenario_tasks, moment="end_phase"), phase=END),
    _in_end_phase("arrivals", "Reinforcements", partial(reinforcements.tasks, at="end")),
    _listed("ending", tasks=endings.round_end_tasks, phase=END),
    ROUND_END,
)
RESULT = Step(
    "result",
    "Result",
    endings.result_tasks,
    pauses=True,
    in_order=True,
    on_leaving=endings.add_absent_leaders,
)


def phase_of(step_id: str) -> str:
    return next((step.phase for step in STEPS if step.id == step_id), "")
