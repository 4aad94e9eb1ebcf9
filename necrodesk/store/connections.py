"""Connecting to a SQLite file, and copying one."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import Any

from necrodesk import progress
from necrodesk.errors import Refused

_PAGES_AT_ONCE = 2048
_OLDEST_SQLITE = (3, 37)  # An older one takes a STRICT table for damage.
LOCK_WAIT = 3.0  # seconds

Statement = tuple[str, Any]  # SQL, with its values


class Connection(sqlite3.Connection):
    """Can list the statements that change rows, so that they can be repeated on a copy."""

    _written: list[Statement] | None = None

    def execute(self, sql: str, values: Any = (), /) -> sqlite3.Cursor:
        changes = self.total_changes
        cursor = super().execute(sql, values)
        if self._written is not None and self.total_changes != changes:
            self._written.append((sql, values))
        return cursor

    @contextmanager
    def recording(self) -> Iterator[list[Statement]]:
        self._written = []
        try:
            yield self._written
        finally:
            self._written = None


def address_of(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so a Windows share's goes into the path: file:////nas/…"""
    uri = path.as_uri()
    if not uri.startswith("file:///"):
        uri = uri.replace("file://", "file:////", 1)
    # mode=rw, so that a mistyped name never leaves an empty file behind.
    return f"{uri}?mode=rw"


def connect(path: Path | None) -> Connection:
    """With no path, SQLite gives a scratch database that goes when it is closed."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise Refused(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Necrodesk needs 3.37 or newer. "
            "Use a newer Python. Nothing was changed."
        )
    address = address_of(path.resolve()) if path else ""
    db = sqlite3.connect(
        address, uri=True, timeout=LOCK_WAIT, isolation_level=None, factory=Connection
    )
    db.execute("PRAGMA foreign_keys = ON")
    return db


def make_durable(db: sqlite3.Connection) -> None:
    # The rollback journal keeps the campaign one file, safe to copy or to sync.
    db.execute("PRAGMA journal_mode = DELETE")
    # Removing the journal is the commit, and only EXTRA waits for that to reach the disk.
    db.execute("PRAGMA synchronous = EXTRA")
    # On macOS a plain fsync leaves the data in the drive's own cache.
    db.execute("PRAGMA fullfsync = ON")


def forget_pages(db: sqlite3.Connection) -> None:
    """SQLite trusts the pages that it has in memory while the file's count of writes is the same.

    Another copy may have the same count, and a mixture of the two files' pages is damage.
    """
    db.execute("PRAGMA shrink_memory")


def lock_for_writing(db: sqlite3.Connection) -> None:
    """Waits for any other writer, which SQLite will not do once a transaction has read."""
    db.execute("UPDATE meta SET revision = revision WHERE false")


@contextmanager
def snapshot(db: sqlite3.Connection) -> Iterator[None]:
    """Several reads, with no other writer's commit between them."""
    db.execute("BEGIN")
    try:
        yield
    finally:
        db.rollback()


def number(db: sqlite3.Connection, query: str) -> int:
    found: int = db.execute(query).fetchone()[0]
    return found


def revision(db: sqlite3.Connection) -> int:
    return number(db, "SELECT coalesce(max(revision), 0) FROM meta")


def copy(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    def after_a_part(status: int, left: int, pages: int) -> None:
        progress.tick("Copying the campaign", 1 - left / max(pages, 1))
        # Python would otherwise try a locked file again for ever.
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            error = sqlite3.OperationalError("database is locked")
            error.sqlite_errorcode = status
            raise error

    source.backup(target, pages=_PAGES_AT_ONCE, progress=after_a_part)


# These ask the system and never open the file: closing it again would drop SQLite's locks.


def identity(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_dev, found.st_ino


def size_and_time(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_size, found.st_mtime_ns


def may_write(path: Path) -> bool:
    return os.access(path, os.W_OK, effective_ids=os.access in os.supports_effective_ids)
