"""Which gangs still have a part in the battle. One that has none rolls no more dice."""

from collections.abc import Iterable, Iterator

from necrodesk.model.game import Game
from necrodesk.rules.common.battle.reinforcements import next_round_due
from necrodesk.rules.engine.tasks import Task, records_for

PRIORITY_TASK = "priority"


def is_wiped_out(game: Game, gang_id: str) -> bool:
    """It has nobody on the battlefield, and nobody who can still come onto it."""
    if any(each.on_battlefield or each.status == "poised" for each in game.force(gang_id)):
        return False
    return next_round_due(game, game.side(gang_id)) is None


def rolled_for_priority(game: Game, gang_id: str) -> bool:
    """In the present round, whether or not the other gangs have."""
    records = records_for(game, PRIORITY_TASK, "")
    return any(answer.key == gang_id for record in records for answer in record.answers)


def began_round_wiped_out(game: Game, gang_id: str) -> bool:
    """It is wiped out, and was passed over in this round's roll for Priority."""
    if not is_wiped_out(game, gang_id) or rolled_for_priority(game, gang_id):
        return False
    return bool(records_for(game, PRIORITY_TASK, ""))


def for_gangs_left(game: Game, tasks: Iterable[Task]) -> Iterator[Task]:
    """Leaves out the tasks of each gang that is wiped out."""
    for task in tasks:
        gang_id = task.heading.gang_id
        if not game.has(gang_id) or not is_wiped_out(game, gang_id):
            yield task
