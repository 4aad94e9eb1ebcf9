"""Who has written to a campaign file, which tells a later state of it from some other copy.

Each opening of the file has a random id, and notes the number of its last write. It writes only
to a file that holds all of its earlier writes. So a file that has a writer's id, with a number at
least as high, holds that write and everything that came before it.
"""

import os
import sqlite3
from typing import NamedTuple


class Mark(NamedTuple):
    """One write."""

    number: int
    writer: str


def new_id() -> str:
    return os.urandom(8).hex()


def latest(db: sqlite3.Connection) -> Mark:
    row = db.execute("SELECT last_write, id FROM writers ORDER BY 1 DESC LIMIT 1").fetchone()
    if row is None:
        raise sqlite3.DatabaseError("its list of writes is empty")
    return Mark(*row)


def holds(db: sqlite3.Connection, mark: Mark) -> bool:
    query = "SELECT 1 FROM writers WHERE last_write >= ? AND id = ?"
    return db.execute(query, mark).fetchone() is not None


def sign(db: sqlite3.Connection, writer: str) -> Mark:
    mark = Mark(latest(db).number + 1, writer)
    db.execute("INSERT OR REPLACE INTO writers VALUES (?, ?)", mark)
    return mark


def carry_over(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Makes what `target` holds count as a later state of `source`, as a restore must."""
    target.execute("DELETE FROM writers")
    target.executemany("INSERT INTO writers VALUES (?, ?)", source.execute("SELECT * FROM writers"))


def _has_writers(db: sqlite3.Connection) -> bool:
    return db.execute("SELECT 1 FROM sqlite_master WHERE name = 'writers'").fetchone() is not None


def follows(db: sqlite3.Connection, earlier: sqlite3.Connection) -> bool:
    """Whether `db` is a later state of `earlier`. Either may be of any format."""
    if _has_writers(db) and _has_writers(earlier):
        return holds(db, latest(earlier))
    # A file of format 1 is known by its campaign, and by the last step in its History.
    campaign = "SELECT id FROM documents WHERE finished = 0 AND kind = 'campaign'"
    if db.execute(campaign).fetchall() != earlier.execute(campaign).fetchall():
        return False
    last = "SELECT id, at FROM history WHERE step != 0 ORDER BY id DESC LIMIT 1"
    line = earlier.execute(last).fetchone()
    same = "SELECT 1 FROM history WHERE id = ? AND at = ?"
    return line is None or db.execute(same, line).fetchone() is not None
