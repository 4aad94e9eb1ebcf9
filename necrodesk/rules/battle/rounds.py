"""The steps of a round."""

from functools import partial

from necrodesk.model.work import Heading
from necrodesk.rules.asking import Asking
from necrodesk.rules.battle import end_phase, harm
from necrodesk.rules.battle.state import activates
from necrodesk.rules.play import Play
from necrodesk.rules.roll_off import roll_off
from necrodesk.rules.tasks import Step, Task, scenario_tasks

PRIORITY, ACTION, END = "Priority", "Action", "End phase"


def _roll_for_priority(play: Play) -> Asking[None]:
    game = play.game
    on_tie = list(reversed(game.order)) if len(game.sides) == 2 else None
    order = yield from roll_off(play, [side.gang_id for side in game.sides], on_tie)
    play.update_game(order=tuple(order))
    play.say(f"{game.side(order[0]).name} first in round {game.round}")


def _ready_gangs(play: Play) -> None:
    for model in play.game.models.values():
        play.update_model(model.id, ready=activates(play, model))


def _end_activations(play: Play) -> None:
    for model in play.game.models.values():
        play.update_model(model.id, ready=False)


def _end_round(play: Play) -> None:
    for condition in play.pack.edition.conditions:
        if condition.until == "round":
            for model_id in play.game.models:
                harm.end_condition(play, model_id, condition.id)
    standing = tuple(each for each in play.game.standing if each.until != "round")
    play.update_game(standing=standing, acting="", held_firm=(), assisting=())


_automatic = partial(Step, waits=False)
ROUND_END = Step("round-end", "End of the round", phase=END, pauses=True, on_leaving=_end_round)

STEPS = (
    _automatic(
        "round-start",
        "Start of the round",
        partial(scenario_tasks, moment="round_start"),
        phase=PRIORITY,
        in_order=True,
    ),
    _automatic(
        "priority",
        "Priority",
        lambda play: [Task("priority", "", Heading("Priority"), _roll_for_priority)],
        phase=PRIORITY,
        on_leaving=_ready_gangs,
    ),
    Step("action", "Activations", phase=ACTION, pauses=True, on_leaving=_end_activations),
    _automatic("bottle", "Bottle checks", end_phase.bottle_tasks, phase=END),
    _automatic("flee", "Fleeing", end_phase.flee_tasks, phase=END),
    _automatic("recovery", "Recovery tests", end_phase.recovery_tasks, phase=END),
    _automatic("rally", "Rally tests", end_phase.rally_tasks, phase=END),
    _automatic("marks", "", end_phase.mark_tasks, phase=END, in_order=True),
    _automatic(
        "scenario", "", partial(scenario_tasks, moment="end_phase"), phase=END, in_order=True
    ),
    ROUND_END,
)
RESULT = Step("result", "Result", pauses=True)
