"""The steps of a post-game in which no Territory changes hands or pays."""

from collections.abc import Iterator

from necrodesk.rules.common.aftermath import stake
from necrodesk.rules.common.features import features_of
from necrodesk.rules.common.settlements.structures import in_words
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Step, Task


def _income_tasks(play: Play) -> Iterator[Task]:
    for side in play.kept_sides:
        for feature in features_of(play):
            yield from feature.income_tasks(play, side)


def _held(play: Play, gang_id: str) -> str:
    return in_words(play, play.gangs[gang_id].resources)


STEPS = (
    Step(
        "count-result",
        "Result",
        stake.tasks,
        lambda play: "Nothing is staked, but the result counts towards the Triumphs.",
        nothing_due="Nothing to roll.",
    ),
    Step(
        "collect-materials",
        "Materials",
        _income_tasks,
        lambda play: "What the scenario pays. Structures do not pay after a battle.",
        aside=_held,
        nothing_due="No Materials are won.",
    ),
)
