"""The guards on each read and write of an open campaign file."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from necrodesk.errors import Refused
from necrodesk.store import connections, soundness, writers
from necrodesk.store.connections import Connection
from necrodesk.store.soundness import Losses
from necrodesk.store.standby import Standby
from necrodesk.store.trouble import (
    Lost,
    ReadOnly,
    Replaced,
    Stale,
    Unwritable,
    damaged,
    explained,
    gone,
    not_understood,
    overwritten,
    spoilt,
)

if TYPE_CHECKING:
    from sqlite_utils import Database


class Guards:
    def __init__(self, path: Path, db: Connection) -> None:
        self.path = path
        self.revision = 0
        self._db = db
        self._in_use: Connection | None = None  # by the read or write that is under way
        self._writer_id = writers.new_id()
        self._needs_reopening = not connections.may_write(path)
        # The file as it was last seen. A scratch copy has no mark, since nothing can replace it.
        self._identity = connections.identity(path)
        self._size_and_time = connections.size_and_time(path)
        self._mark: writers.Mark | None = None
        self._standby = Standby()
        self._needs_standby = True
        self._checked = False
        self._losses = Losses()  # that the last check found, and that are still in the file
        self._notice = ""
        self._damage: Refused | None = None
        self._failure: Unwritable | None = None  # of the last write

    def close(self) -> None:
        self._db.close()
        self._standby.close()

    @property
    def _writer(self) -> "Database":
        """The same connection. sqlite-utils is slow to load, and opening a campaign only reads."""
        from sqlite_utils import Database

        return Database(self._db, recursive_triggers=False, execute_plugins=False)

    # Trouble

    @property
    def trouble(self) -> Refused | None:
        """Why the last write failed, or why the next one must."""
        if connections.identity(self.path) != self._identity:
            return gone(self.path)
        # The window asks this from a timer, which also runs under a progress bar.
        if not self._in_use and connections.size_and_time(self.path) != self._size_and_time:
            with suppress(Refused), self._reading():
                pass
        if self._size_and_time is None:
            return overwritten(self.path)
        return self._damage or self._failure

    def take_notice(self) -> str:
        """What a check has found the campaign must do without. It is given once."""
        notice, self._notice = self._notice, ""
        return notice

    def check(self, every_record: bool = False) -> Losses:
        with self._reading() as db:
            losses = soundness.check(db, self.path, every_record)
        if db is self._db:
            if losses.words and losses != self._losses:
                self._notice = (
                    f"Part of {self.path.name} is damaged. Its gangs and games are whole, "
                    f"and it can go on without {losses.words}."
                )
            self._checked, self._losses = True, losses
        return losses

    @contextmanager
    def _plainly(self, doing: str) -> Iterator[None]:
        try:
            try:
                yield
            except sqlite3.Error as error:
                raise explained(self.path, doing, error) from error
            except (zlib.error, UnicodeDecodeError) as error:
                raise damaged(self.path, error) from error
        except Lost as lost:
            # The standby has everything, which a backup would not.
            self._damage = spoilt(lost) if self._standby.db else lost
            raise self._damage from lost.__cause__

    # Is it still our file?

    def _note_state(self, mark: writers.Mark) -> None:
        self._mark, self._size_and_time = mark, connections.size_and_time(self.path)

    def _is_whole_and_holds(self, mark: writers.Mark) -> bool:
        pages = connections.number(self._db, "PRAGMA page_count")
        size = pages * connections.number(self._db, "PRAGMA page_size")
        found = connections.size_and_time(self.path)
        return found is not None and found[0] >= size and writers.holds(self._db, mark)

    def _verify(self, for_writing: bool = False) -> None:
        """Begins each transaction. The file must hold all that has been seen in it before."""
        if self._mark is None:
            return
        if connections.identity(self.path) != self._identity:
            raise gone(self.path)
        connections.forget_pages(self._db)
        try:
            if for_writing:
                connections.lock_for_writing(self._db)
            is_ours = self._is_whole_and_holds(self._mark)
        except sqlite3.Error as error:
            if not isinstance(explained(self.path, "read", error), Lost):
                raise
            is_ours = False
        if not is_ours:
            self._size_and_time = None
            raise overwritten(self.path)
        mark = writers.latest(self._db)
        if mark == self._mark and connections.size_and_time(self.path) != self._size_and_time:
            # Something other than Necrodesk has touched it.
            self._checked, self._needs_standby = False, True
        self._note_state(mark)

    @contextmanager
    def _using(self, db: Connection) -> Iterator[None]:
        self._in_use = db
        try:
            yield
        finally:
            self._in_use = None

    def _source(self) -> Connection:
        """The file or, once that cannot be trusted, the standby."""
        if self._damage and self._standby.db:
            return self._standby.db
        try:
            self._verify()
        except Replaced:
            if self._standby.db:
                return self._standby.db
            # A file that has only lost its name can still be read through this connection.
            if connections.identity(self.path) == self._identity:
                raise
        return self._db

    @contextmanager
    def _reading(self) -> Iterator[Connection]:
        """Every read comes through here, and uses the connection that it is given."""
        with self._plainly("read"):
            try:
                if self._in_use:
                    yield self._in_use
                else:
                    with connections.snapshot(self._db):
                        db = self._source()
                        with self._using(db):
                            yield db
            except msgspec.ValidationError as error:
                if not self.revision:  # Nothing has been loaded, and the standby is no better.
                    self._standby.close()
                raise not_understood(self.path, error) from error
            except msgspec.DecodeError as error:
                raise damaged(self.path, error) from error

    # Writing

    def get_ready(self) -> None:
        """Checks the file, makes its standby and leaves out what is damaged, where those are due.

        Any write does this first. It takes as long as a backup, so the window does it early.
        """
        with self._reading() as db:
            if db is self._db and not self._damage:
                if not self._checked:
                    self.check()
                if self._needs_standby:
                    self._renew_standby()
        if self._losses.words:
            with self._transaction():
                soundness.leave_out(self._db, self._losses)
            self._losses = Losses()

    def _renew_standby(self) -> None:
        self._standby.renew(self._db)
        self._needs_standby = False

    def _reopen(self) -> None:
        """SQLite decides once, on connecting, that a file is read-only."""
        if connections.identity(self.path) == self._identity:
            db = connections.connect(self.path)
            self._db.close()
            self._db, self._needs_reopening = db, not connections.may_write(self.path)
            connections.make_durable(db)

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except Replaced:
            raise  # `trouble` looks for that afresh, since the file may be put back.
        except Unwritable as refusal:
            self._failure = refusal
            self._needs_reopening |= isinstance(refusal, ReadOnly)
            raise
        self._failure = None

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        if self._damage:
            raise self._damage
        if self._mark is None:
            raise Refused(f"{self.path.name} is open only for reading.")
        with self._plainly("saved"):
            if self._needs_reopening:
                self._reopen()
            with self._using(self._db), self._db.recording() as written, self._writer.atomic():
                self._verify(for_writing=True)
                self._standby.catch_up(self._db)
                yield
                mark = writers.sign(self._db, self._writer_id)
        self._note_state(mark)
        self._standby.repeat(written)

    @contextmanager
    def _saving(self) -> Iterator[None]:
        """Every write comes through here, so that none reaches a damaged or replaced file."""
        if self._in_use:  # A timer under a progress bar. Its write would be lost with the read.
            raise Refused(f"{self.path.name} is busy. Try again in a moment.")
        with self._noting_failure():
            self.get_ready()
            with self._transaction():
                yield

    @contextmanager
    def _writing(self) -> Iterator[int]:
        """One transaction, numbered by the revision that it makes."""
        with self._saving():
            claim = "UPDATE meta SET revision = revision + 1 WHERE revision = ?"
            if not self._db.execute(claim, [self.revision]).rowcount:
                raise Stale(
                    "This campaign was changed elsewhere, so it has been loaded again. "
                    "Your last action was not carried out."
                )
            yield self.revision + 1
        self.revision += 1
