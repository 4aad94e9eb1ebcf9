"""The `journal` table: the moves of each step. They outlive the step's Undo."""

import sqlite3

import msgspec

from necrodesk.model.journal import Action, Move
from necrodesk.store.documents import checksum


def add(db: sqlite3.Connection, step: int, action: Action) -> None:
    moves = msgspec.json.encode(action.moves).decode()
    db.execute(
        "INSERT INTO journal VALUES (?, ?, ?, ?, ?)",
        [step, action.game_id, action.gang_id, checksum(moves), moves],
    )


def actions_after(db: sqlite3.Connection, step: int) -> list[Action]:
    """Those that have not been undone. A damaged row gives an action with no moves."""
    rows = db.execute(
        "SELECT step, game_id, gang_id, checksum, CAST(moves AS BLOB) FROM journal "
        "WHERE step > ? AND step NOT IN (SELECT id FROM steps WHERE undone = 1) ORDER BY step",
        [step],
    )
    actions = []
    for number, game_id, gang_id, saved_checksum, text in rows:
        moves: tuple[Move, ...] = ()
        if checksum(text) == saved_checksum:
            moves = msgspec.json.decode(text, type=tuple[Move, ...])
        actions.append(Action(moves, game_id, gang_id, number))
    return actions
