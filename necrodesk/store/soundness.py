"""Finding damage in a campaign file, and leaving out the parts that a campaign can do without."""

import sqlite3
import zlib
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from necrodesk import progress
from necrodesk.store import connections, documents
from necrodesk.store.trouble import damaged
from necrodesk.words import counted, listed

_CHECKING = "Checking the campaign"
_STEPS_BETWEEN_TICKS = 2000
_FIRST_FORMAT_WITH_STEP_CHECKSUMS = 2
_UNREADABLE = (zlib.error, UnicodeDecodeError, msgspec.DecodeError)


class Losses(Struct, frozen=True):
    """Rows that are damaged, or are of no use without one that is."""

    steps: tuple[int, ...] = ()
    handovers: tuple[int, ...] = ()
    pictures: tuple[str, ...] = ()
    words: str = ""  # what the players go without; empty if nothing is damaged


def vouch(path: Path, kind: str, checksum: int, body: str | bytes) -> None:
    if not isinstance(body, str | bytes) or documents.checksum(body) != checksum:
        raise damaged(path, f"a {kind} is not as it was saved")


def check(db: sqlite3.Connection, path: Path, every_record: bool = False) -> Losses:
    """Raises if the campaign itself is damaged. Decoding `every_record` takes seconds."""
    fault = _first_fault(db)
    if fault != "ok":
        raise damaged(path, f"its pages do not hold together ({fault.splitlines()[-1]})")
    query = "SELECT kind, checksum, CAST(body AS BLOB) FROM documents"
    for kind, checksum, body in progress.each(_CHECKING, db.execute(query)):
        vouch(path, kind, checksum, body)
        if every_record:
            documents.decode(kind, body.decode())
    steps = _lost_steps(db, every_record)
    handovers, pictures = _lost_handovers(db, every_record), _lost_pictures(db)
    words = listed(_describe(db, steps, handovers, pictures))
    return Losses(steps, handovers, pictures, words)


def leave_out(db: sqlite3.Connection, losses: Losses) -> None:
    if not losses.words:
        return
    lost = {"steps": losses.steps, "handovers": losses.handovers, "pictures": losses.pictures}
    for table, ids in lost.items():
        for each in ids:
            db.execute(f"DELETE FROM {table} WHERE id = ?", [each])
    db.execute(
        "INSERT INTO history VALUES (NULL, 0, ?, ?, '', 0, 0)",
        [
            datetime.now().isoformat(timespec="seconds"),
            f"Part of the file was damaged. The campaign goes on without {losses.words}",
        ],
    )


def _first_fault(db: sqlite3.Connection) -> str:
    db.set_progress_handler(lambda: progress.tick(_CHECKING), _STEPS_BETWEEN_TICKS)
    try:
        return str(db.execute("PRAGMA integrity_check(1)").fetchone()[0])
    finally:
        db.set_progress_handler(None, 0)


def _unpacks(kind: bytes, blob: bytes, decode: bool) -> bool:
    """Without `decode`, the document may be of any format."""
    try:
        if decode:
            documents.unpack(kind.decode(), blob)
        else:
            msgspec.json.decode(zlib.decompress(blob), type=msgspec.Raw)
        return kind.decode() in documents.KINDS
    except _UNREADABLE:
        return False


# Undo steps


def _parts_of(db: sqlite3.Connection, step: int) -> list[tuple[bytes, ...]]:
    """Text is read as bytes, since damaged text may not be UTF-8."""
    query = (
        "SELECT CAST(document AS BLOB), CAST(kind AS BLOB), before, after "
        "FROM step_documents WHERE step = ? ORDER BY rowid"
    )
    return db.execute(query, [step]).fetchall()


def _step_checksum(db: sqlite3.Connection, step: int) -> int:
    """Of the packed bytes, which is many times quicker to check than unpacking them."""
    (label,) = db.execute("SELECT CAST(label AS BLOB) FROM steps WHERE id = ?", [step]).fetchone()
    checksum = zlib.crc32(label)
    for row in _parts_of(db, step):
        for value in row:
            checksum = zlib.crc32(value or b"-", checksum)
    return checksum


def seal(db: sqlite3.Connection, step: int) -> None:
    db.execute("UPDATE steps SET checksum = ? WHERE id = ?", [_step_checksum(db, step), step])


def seal_every_step(db: sqlite3.Connection) -> None:
    for (step,) in db.execute("SELECT id FROM steps").fetchall():
        seal(db, step)


def is_as_sealed(db: sqlite3.Connection, step: int) -> bool:
    (checksum,) = db.execute("SELECT checksum FROM steps WHERE id = ?", [step]).fetchone()
    return bool(checksum == _step_checksum(db, step))


def _step_unpacks(db: sqlite3.Connection, step: int, decode: bool) -> bool:
    return all(
        _unpacks(kind, blob, decode)
        for _, kind, *blobs in _parts_of(db, step)
        for blob in blobs
        if blob is not None
    )


def _lost_steps(db: sqlite3.Connection, every_record: bool) -> tuple[int, ...]:
    """Undo and Redo cannot pass over a step, so all that lie beyond a damaged one go with it."""
    sealed = connections.number(db, "PRAGMA user_version") >= _FIRST_FORMAT_WITH_STEP_CHECKSUMS

    def is_sound(step: int) -> bool:
        if not sealed:
            return _step_unpacks(db, step, decode=False)
        if every_record and not _step_unpacks(db, step, decode=True):
            return False
        return is_as_sealed(db, step)

    lost: list[int] = []
    for way in ("undone = 0 ORDER BY id DESC", "undone != 0 ORDER BY id"):
        nearest_first = [step for (step,) in db.execute(f"SELECT id FROM steps WHERE {way}")]
        for place, step in enumerate(progress.each(_CHECKING, nearest_first)):
            if not is_sound(step):
                lost += nearest_first[place:]
                break
    return tuple(lost)


# Handovers and pictures


def _lost_handovers(db: sqlite3.Connection, every_record: bool) -> tuple[int, ...]:
    """A gang's earlier ones go too: a merge that began from those would count changes twice."""
    lost: set[int] = set()
    query = "SELECT id, gang_id, gang FROM handovers"
    for number, gang_id, blob in progress.each(_CHECKING, db.execute(query)):
        if not _unpacks(b"gang", blob, decode=every_record):
            up_to_it = "SELECT id FROM handovers WHERE gang_id = ? AND id <= ?"
            lost.update(each for (each,) in db.execute(up_to_it, [gang_id, number]))
    return tuple(sorted(lost))


def _lost_pictures(db: sqlite3.Connection) -> tuple[str, ...]:
    pictures = progress.each(_CHECKING, db.execute("SELECT id, data FROM pictures"))
    return tuple(key for key, data in pictures if documents.picture_id(data) != key)


def _describe(
    db: sqlite3.Connection,
    steps: tuple[int, ...],
    handovers: tuple[int, ...],
    pictures: tuple[str, ...],
) -> Iterator[str]:
    if steps:
        total = connections.number(db, "SELECT count(*) FROM steps")
        yield f"{len(steps):,} of its {counted(total, 'Undo step')}"
    if handovers:
        yield (
            f"its record of {counted(len(handovers), 'gang file')} "
            "(which can then replace a gang, but not update it)"
        )
    if pictures:
        query = (
            "SELECT json_extract(value, '$.portrait'), json_extract(value, '$.name') "
            "FROM documents, json_each(body, '$.fighters') WHERE kind = 'gang'"
        )
        whose = listed(name for portrait, name in db.execute(query) if portrait in pictures)
        portraits = counted(len(pictures), "portrait")
        yield f"{portraits} ({whose})" if whose else portraits
