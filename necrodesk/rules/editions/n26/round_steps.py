"""The order of a round."""

from collections.abc import Iterator

from msgspec.structs import replace

from necrodesk.model.game import Model
from necrodesk.model.work import Heading
from necrodesk.rules.common.battle import activation, rounds
from necrodesk.rules.common.edition import PaperChecklist
from necrodesk.rules.editions.n26 import bottling, sentry_guns
from necrodesk.rules.engine.asking import Asking, pick_any
from necrodesk.rules.engine.effects import model_options
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task


def _still_to_activate(play: Play) -> list[Model]:
    """Those who are Ready, and for whom an activation would end or test something."""
    found = []
    for model in play.game.models.values():
        conditions = map(play.pack.edition.condition, model.conditions)
        is_hampered = model.status in ("pinned", "seriously_injured")
        if model.ready and (is_hampered or any(each.triggers for each in conditions)):
            found.append(model)
    return found


def _catch_up_activations(play: Play) -> Asking[None]:
    """Noting activations is optional, but markers go and Recovery tests come only with them."""
    models = _still_to_activate(play)
    everybody = tuple(each.id for each in models)
    detail = "No activation was noted for these. Untick any who had activated before being hit."
    prompt = "Who activates as they now stand?"
    picked = yield from pick_any("who", prompt, model_options(play, models), everybody, detail)
    activation.join_activation(play, *(each for each in models if each.id in picked))
    if not picked:
        play.log("Nobody")


def _unnoted_tasks(play: Play) -> Iterator[Task]:
    if _still_to_activate(play):
        yield Task("unnoted", "", Heading("Last activations"), _catch_up_activations)


_BOTTLE = rounds.end_step("bottle", "Bottle checks", bottling.bottle_tasks)

STEPS = (
    rounds.listed_step("sentry-guns", tasks=sentry_guns.placing_tasks, phase=rounds.PRIORITY),
    rounds.OPENING_ARRIVALS,
    rounds.ROUND_START,
    rounds.who_goes_first(rounds.roll_for_priority, then=activation.ready_gangs),
    replace(rounds.ACTION_START, tasks=rounds.shared_action_start_tasks),
    replace(rounds.ACTIVATIONS, on_leaving=activation.finish_activation),
    rounds.listed_step(
        "unnoted", tasks=_unnoted_tasks, phase=rounds.ACTION, on_leaving=activation.end_activations
    ),
    rounds.listed_step("cooling", tasks=sentry_guns.cooling_tasks, phase=rounds.END),
    rounds.END_PHASE_START,
    rounds.FIRST_ARRIVALS,
    _BOTTLE,
    rounds.listed_step("quitting", tasks=bottling.quitting_tasks, phase=rounds.END),
    rounds.MARKS,
    rounds.SCENARIO,
    rounds.listed_step("quit-verdict", tasks=bottling.verdict_tasks, phase=rounds.END),
    rounds.LAST_ARRIVALS,
    rounds.ENDING,
    rounds.ROUND_END,
)

ON_PAPER = PaperChecklist(
    "End phase",
    {
        "Markers": "A graviton marker stays on 5+ now, and smoke on 5+ as the phase ends.",
        _BOTTLE.title: (
            "If a model went Out of Action this round: 2D6 at or under the best Ld, "
            "or one model flees. On a 12, two do."
        ),
        "Quitting": "A gang may quit, and lose, once a third of its starting crew is out or fled.",
    },
)
