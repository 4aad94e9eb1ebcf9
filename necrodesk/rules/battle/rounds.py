"""The steps of a round."""

from functools import partial

from necrodesk.model.work import Heading
from necrodesk.rules.asking import Asking
from necrodesk.rules.battle import bystanders, end_phase, endings, harm, reinforcements
from necrodesk.rules.battle.activation import end_activations, ready_gangs
from necrodesk.rules.play import Play
from necrodesk.rules.roll_off import roll_off
from necrodesk.rules.tasks import Step, Task, scenario_tasks

PRIORITY, ACTION, END = "Priority", "Action", "End phase"


def _roll_for_priority(play: Play) -> Asking[None]:
    game, fighting = play.game, play.game.by_priority()
    on_tie = fighting[::-1] if len(fighting) == 2 and game.order else None
    rolling = [side.gang_id for side in game.sides if not side.quit]
    order = yield from roll_off(play, rolling, on_tie)
    play.update_game(order=tuple(order))
    rest = ", ".join(game.side(each).name for each in order[1:])
    then = f", then {rest}" if len(order) > 2 else ""
    play.say(f"{game.side(order[0]).name} first in round {game.round}{then}")


def end_round(play: Play) -> None:
    for condition in play.pack.edition.conditions:
        if condition.until == "round":
            for model_id in play.game.models:
                harm.end_condition(play, model_id, condition.id)
    standing = tuple(each for each in play.game.standing if each.until != "round")
    play.update_game(standing=standing, acting="", shaken_by="", held_firm=(), assisting=())


_automatic = partial(Step, waits=False)
_listed = partial(Step, title="", waits=False, in_order=True)  # Each task stands by its own name.
_in_end_phase = partial(_automatic, phase=END)

ACTIVATIONS = Step("action", "Activations", phase=ACTION, pauses=True, on_leaving=end_activations)
END_PHASE_START = _listed(
    "end-start", tasks=partial(scenario_tasks, moment="end_phase_start"), phase=END
)
ROUND_END = Step("round-end", "End of the round", phase=END, pauses=True, on_leaving=end_round)
STEPS = (
    _listed("round-start", tasks=partial(scenario_tasks, moment="round_start"), phase=PRIORITY),
    _automatic(
        "priority",
        "Priority",
        lambda play: [Task("priority", "", Heading("Priority"), _roll_for_priority)],
        phase=PRIORITY,
        on_leaving=ready_gangs,
    ),
    _listed("action-start", tasks=partial(scenario_tasks, moment="action_start"), phase=ACTION),
    ACTIVATIONS,
    END_PHASE_START,
    _in_end_phase("first-arrivals", "Reinforcements", partial(reinforcements.tasks, at="start")),
    _in_end_phase("bottle", "Bottle checks", end_phase.bottle_tasks),
    _in_end_phase("flee", "Fleeing", end_phase.flee_tasks),
    _in_end_phase("recovery", "Recovery tests", end_phase.recovery_tasks),
    _in_end_phase("rally", "Rally tests", end_phase.rally_tasks),
    _listed("bystanders", tasks=bystanders.tasks, phase=END),
    _listed("marks", tasks=end_phase.mark_tasks, phase=END),
    _listed("scenario", tasks=partial(scenario_tasks, moment="end_phase"), phase=END),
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
