"""Connecting to a SQLite file, and copying one."""

import sqlite3
from pathlib import Path

from necrodesk import progress

_PAGES_AT_ONCE = 2048
LOCK_WAIT = 3.0  # seconds


def connect(path: Path | None) -> sqlite3.Connection:
    """With no path, SQLite gives a scratch database that goes when it is closed."""
    # mode=rw, so that a mistyped name never leaves an empty file behind.
    address = f"{path.resolve().as_uri()}?mode=rw" if path else ""
    db = sqlite3.connect(address, uri=True, timeout=LOCK_WAIT, isolation_level=None)
    db.execute("PRAGMA foreign_keys = ON")
    return db


def copy(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    def after_a_part(status: int, left: int, pages: int) -> None:
        progress.tick("Copying the campaign", 1 - left / max(pages, 1))
        # Python would otherwise try a locked file again for ever.
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            error = sqlite3.OperationalError("database is locked")
            error.sqlite_errorcode = status
            raise error

    source.backup(target, pages=_PAGES_AT_ONCE, progress=after_a_part)


def identity(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_dev, found.st_ino
