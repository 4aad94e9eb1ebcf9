"""The moves of each step, and later amendments of them. Both outlive the step's Undo."""

import sqlite3
import sys
import zlib

import msgspec

from necrodesk.errors import Refused
from necrodesk.model.journal import Action, Amendment, Move
from necrodesk.store.documents import checksum

STANDS = "step NOT IN (SELECT id FROM steps WHERE undone = 1)"

# An action is too short to compress by itself, so zlib starts from what most of them say.
# This is part of the format: with any other, no stored action could be read.
_USUAL_WORDS = (
    b'/rally/rally/recovery/bottle/scenario/trigger/"picks":["yes"],"picks":["no"],"key":"credit"'
    b'"key":"survival""key":"income""name":"set-model-status","out_of_action"]"seriously_injured"'
    b'"named":{"total":"row":"outcome":"text":"skip","task":"injuries/injury/experience/xp/'
    b'advance-income/trading/priority/ is Out of Action"}][{"move":"next","place":"/action"}]'
    b'[{"move":"command","name":"activate","seed":"","place":"1/action","args":["","behind":["",'
    b'"label":" activates"}][{"move":"answer","task":"queued/","answer":{"picks":["],'
    b'"key":"check-","answer":{"faces":[],"by_app":true,"key":"'
)
_NO_HEADER = -zlib.MAX_WBITS


def pack(moves: bytes) -> bytes:
    packer = zlib.compressobj(wbits=_NO_HEADER, zdict=_USUAL_WORDS)
    return packer.compress(moves) + packer.flush()


def unpack(blob: bytes) -> bytes:
    """Empty if it is damaged past reading."""
    try:
        return zlib.decompressobj(wbits=_NO_HEADER, zdict=_USUAL_WORDS).decompress(blob)
    except zlib.error:
        return b""


def add(db: sqlite3.Connection, step: int, action: Action) -> None:
    moves = msgspec.json.encode(action.moves)
    db.execute(
        "INSERT INTO journal VALUES (?, ?, ?, ?, ?)",
        [step, action.game_id, action.gang_id, checksum(moves), pack(moves)],
    )


def actions_after(db: sqlite3.Connection, step: int, up_to: int = sys.maxsize) -> list[Action]:
    """Those that have not been undone. A damaged row gives an action with no moves."""
    rows = db.execute(
        "SELECT step, game_id, gang_id, checksum, CAST(moves AS BLOB) FROM journal "
        f"WHERE step > ? AND step <= ? AND {STANDS} ORDER BY step",
        [step, up_to],
    )
    actions = []
    for number, game_id, gang_id, saved_checksum, blob in rows:
        text = unpack(blob)
        moves: tuple[Move, ...] = ()
        if text and checksum(text) == saved_checksum:
            moves = msgspec.json.decode(text, type=tuple[Move, ...])
        actions.append(Action(moves, game_id, gang_id, number))
    return actions


def add_amendment(db: sqlite3.Connection, step: int, amendment: Amendment) -> None:
    body = msgspec.json.encode(amendment).decode()
    db.execute(
        "INSERT INTO amendments VALUES (?, ?, ?, ?)",
        [step, amendment.owner_id, checksum(body), body],
    )


def amendments_of(db: sqlite3.Connection, owner_id: str) -> dict[int, Amendment]:
    """By step, the oldest first."""
    rows = db.execute(
        "SELECT step, checksum, CAST(body AS BLOB) FROM amendments "
        f"WHERE owner_id = ? AND {STANDS} ORDER BY step",
        [owner_id],
    )
    found = {}
    for step, saved_checksum, body in rows:
        if checksum(body) != saved_checksum:
            raise Refused("The record of an earlier change to it is damaged. Nothing was changed.")
        found[step] = msgspec.json.decode(body, type=Amendment)
    return found
