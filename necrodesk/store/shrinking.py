"""Giving back the room that a file no longer needs."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from necrodesk import progress
from necrodesk.errors import Refused
from necrodesk.files import whole_file
from necrodesk.store import connections, migrations, schema, soundness

_STEPS_BETWEEN_TICKS = 2000


def compact(db: sqlite3.Connection) -> None:
    """One transaction, like any other write."""
    db.set_progress_handler(lambda: progress.tick("Making the file smaller"), _STEPS_BETWEEN_TICKS)
    try:
        db.execute(f"PRAGMA page_size = {schema.PAGE_SIZE}")
        db.execute("VACUUM")
    finally:
        db.set_progress_handler(None, 0)


def has_shed_undo_steps(db: sqlite3.Connection) -> bool:
    """Whether steps have been made in it, and none is left."""
    query = """SELECT NOT EXISTS (SELECT 1 FROM steps)
        AND EXISTS (SELECT 1 FROM history WHERE step != 0)"""
    return bool(connections.number(db, query))


def _can_shed(backup: Path) -> bool:
    """One of an older format stays just as the release that can open it left it."""
    with closing(connections.connect(backup)) as db:
        if connections.number(db, "PRAGMA user_version") != migrations.latest_format():
            return False
        return bool(connections.number(db, "SELECT EXISTS (SELECT 1 FROM steps)"))


def shed_undo_steps(backup: Path) -> None:
    """A checked copy without them takes the backup's place. On any trouble it stays as it was."""
    with suppress(sqlite3.Error, Refused):
        if not _can_shed(backup):
            return
        with whole_file(backup) as draft, closing(connections.connect(draft)) as copy:
            # A draft that is cut short is thrown away, and `whole_file` waits for the disk.
            for setting in ("synchronous", "journal_mode", "secure_delete"):
                copy.execute(f"PRAGMA {setting} = OFF")
            with closing(connections.connect(backup)) as whole:
                connections.copy(whole, copy)
            copy.execute("DELETE FROM steps")
            compact(copy)
            soundness.check(copy, backup)
