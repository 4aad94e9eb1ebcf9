"""Rolls on a table where some results do not count."""

from collections.abc import Collection

from msgspec.structs import replace

from necrodesk.model.effects import Row, Table
from necrodesk.rules.engine.asking import Asking, possible_rows, roll_on
from necrodesk.rules.engine.play import Play


def roll_avoiding(play: Play, table: Table, barred: Collection[str]) -> Asking[Row | None]:
    """Rolls until a row's id is not barred. None, with no roll, if every row's is."""
    if all(row.id in barred for row in possible_rows(table)):
        play.log(f"No other result of {table.name} can be rolled")
        return None
    row = yield from roll_on(table)
    while row.id in barred:
        note = f"{row.name} does not count here: roll again."
        row = yield from roll_on(replace(table, text=note))
    return row
