"""The Perils of the Warp. The table is the edition's own."""

from necrodesk.model.effects import Perils
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle.state import done_by
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.effects import apply_row
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.testing import table_test, take_test


def queue_perils(
    play: Play, model_id: str, power_id: str = "", helpful: bool | None = None
) -> None:
    """What is not known of the power is asked, if the result turns on it."""
    facts = {} if helpful is None else {"helpful": helpful}
    cause = Cause("Perils of the Warp", fighter_id=model_id, thing_id=power_id, facts=facts)
    play.queue(cause, Perils())


def roll_perils(play: Play, cause: Cause) -> Asking[None]:
    table = play.pack.edition.tables["perils"]
    modifiers = done_by(play, play.game.models[cause.fighter_id]).modifiers("perils")
    rolled = yield from take_test(play, table_test(table, modifiers))
    assert rolled.row is not None
    counts_as = modifiers.counted_as(rolled.result)
    row = rolled.row
    if counts_as != row.id:
        row = next(each for each in table.rows if each.id == counts_as)
    play.log_fighter(cause.fighter_id, row.name)
    yield from apply_row(play, table, row, cause)
