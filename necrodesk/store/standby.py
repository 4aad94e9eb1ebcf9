"""A private copy of an open campaign, which still has everything if its file is overwritten.

The file is copied once, and each write is then repeated on the copy. The copy is never made
durable, so that costs little. Trouble with the copy only ends it, and never stops a save.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from necrodesk.store import connections, writers
from necrodesk.store.connections import Connection, Statement

# A write that makes no revision only adds rows to these tables, or changes `window`.
_GROWING = ("history", "handovers", "pictures", "writers")


class Standby:
    def __init__(self) -> None:
        self.db: Connection | None = None

    def close(self) -> None:
        if self.db:
            self.db.close()
        self.db = None

    @contextmanager
    def _or_give_up(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error:
            self.close()

    def renew(self, file: Connection) -> None:
        self.close()
        with self._or_give_up():
            self.db = connections.connect(None)
            connections.copy(file, self.db)

    def is_behind(self, file: Connection) -> bool:
        """Whether another writer has made a step, so that only `renew` can catch up."""
        return self.db is not None and connections.revision(self.db) != connections.revision(file)

    def catch_up(self, file: Connection) -> None:
        """With another writer's small writes, such as an export or a change of tab."""
        with self._or_give_up():
            if self.db is None or self.is_behind(file):
                return
            if writers.latest(self.db) == writers.latest(file):
                return
            for table in _GROWING:
                last = connections.number(self.db, f"SELECT coalesce(max(rowid), 0) FROM {table}")
                _put(self.db, table, file.execute(f"SELECT * FROM {table} WHERE rowid > ?", [last]))
            _put(self.db, "window", file.execute("SELECT * FROM window"))

    def repeat(self, statements: Sequence[Statement]) -> None:
        if self.db is None:
            return
        with self._or_give_up(), self.db:
            self.db.execute("BEGIN")
            for sql, values in statements:
                self.db.execute(sql, values)


def _put(db: Connection, table: str, rows: sqlite3.Cursor) -> None:
    places = ", ".join("?" for _ in rows.description)
    db.executemany(f"INSERT OR REPLACE INTO {table} VALUES ({places})", rows)
