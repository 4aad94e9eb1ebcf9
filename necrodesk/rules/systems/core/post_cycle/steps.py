"""The steps of the Post-cycle Sequence, in order."""

from collections.abc import Iterator

from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Step, Task
from necrodesk.rules.systems.core.post_cycle import (
    actions,
    advancement,
    clean_house,
    income,
    trading,
    treatment,
)


def _treatment_tasks(play: Play) -> Iterator[Task]:
    yield from treatment.tasks(play)
    yield from clean_house.succession_tasks(play)  # The heir shops as the Leader.


STEPS = (
    Step(
        "cycle-actions",
        "Actions",
        actions.tasks,
        lambda play: "One for each model that is fit.",
        hangs_on="gang",
    ),
    Step(
        "cycle-income",
        "Income",
        income.tasks,
        lambda play: "Each Territory's Boon, and credits for Reputation.",
        hangs_on="gang",
    ),
    Step(
        "treatment",
        "Doc and ransoms",
        _treatment_tasks,
        lambda play: "With bionics and the Chop Shop. This cycle's income can pay.",
        nothing_due="Nobody needs treating, and nobody is held.",
        hangs_on="gang",
    ),
    Step(
        "advance-models",
        "Advancements",
        advancement.tasks,
        lambda play: "One roll for each XP threshold that has been passed.",
        reminds=("advancement",),
        nothing_due="Nobody has passed a threshold.",
        hangs_on="gang",
    ),
    Step(
        "cycle-trading",
        "Trading Post",
        trading.tasks,
        lambda play: "Hire, buy and sell, and move equipment between models and the Stash.",
        notes=trading.what_is_left,
        shops=True,
        pauses=True,
        on_leaving=trading.close,
        hangs_on="gang",
    ),
    Step(
        "cycle-clean-house",
        "Clean House",
        clean_house.tasks,
        lambda play: "All Recovery ends.",
        notes=clean_house.warnings,
        pauses=True,
        hangs_on="gang",
    ),
)
