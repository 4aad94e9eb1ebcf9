"""Injuries that have been rolled, and wait in the game in case they are rolled again.

The row itself is kept, so that a house rule made in the meantime cannot change the result.
"""

from collections.abc import Iterable

from necrodesk.model.effects import Row
from necrodesk.model.game import Model
from necrodesk.rules.common.system_data import system_table
from necrodesk.rules.engine.play import Play


def lasting_injury_called(play: Play, key: str) -> Row:
    """`key` is the row's id or, where it has none, its name."""
    rows = system_table(play, "lasting-injuries").rows
    return next((row for row in rows if (row.id or row.name) == key), Row(key))


def pending_rows(play: Play, model: Model) -> list[Row]:
    if model.chart_row is not None:
        rows = system_table(play, "serious-injuries").rows
        return [rows[min(model.chart_row, len(rows) - 1)]]
    return [*(lasting_injury_called(play, key) for key in model.injuries), *model.pending]


def set_pending(play: Play, model_id: str, rows: Iterable[Row]) -> None:
    play.update_model(model_id, pending=tuple(rows), chart_row=None, injuries=())


def keep_pending_rows(play: Play) -> None:
    """Format 1 only pointed into the table."""
    for model in play.game.models.values():
        if model.chart_row is not None or model.injuries:
            set_pending(play, model.id, pending_rows(play, model))
