"""Opening a campaign file, bringing it up to date, and copying it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import msgspec

from necrodesk.errors import Refused
from necrodesk.files import cause_of, is_there, whole_file
from necrodesk.store import connections, migrations, schema, shrinking, soundness, writers
from necrodesk.store.connections import Connection
from necrodesk.store.guards import Guards
from necrodesk.store.soundness import Losses
from necrodesk.store.trouble import Lost, Replaced, Unwritable, damaged, explained, gone, read_only

CHECKED_AT_ONCE = 8 * 1024 * 1024  # A larger file is checked later, before any write to it.
SQLITE_HEADER = b"SQLite format 3\0"


@contextmanager
def whole_campaign(path: Path, doing: str) -> Iterator[Connection]:
    """An empty database, which is put at `path` only if the block succeeds."""
    with whole_file(path) as draft:
        # SQLite would play a journal that a lost file left behind into the new one.
        journal = Path(f"{path}-journal")
        if is_there(journal):
            journal.replace(f"{path}-old")
        try:
            with closing(connections.connect(draft)) as db:
                db.execute("PRAGMA synchronous = OFF")  # `whole_file` waits for the disk, once.
                yield db
        except sqlite3.Error as error:
            raise Refused(str(explained(path, doing, error))) from error


def _takes_writes(path: Path) -> bool:
    """Its folder must too, for the journal."""
    return connections.may_write(path) and connections.may_write(path.resolve().parent)


class GuardedFile(Guards):
    # For a read-only file of an older format: how to back it up, once it can be migrated.
    _postponed: Callable[[Any], object] | None = None

    @staticmethod
    def looks_like_one(path: Path) -> bool:
        try:
            with path.open("rb") as file:
                return file.read(len(SQLITE_HEADER)) == SQLITE_HEADER
        except OSError as error:
            raise Refused(f"Could not read {path}: {cause_of(error)}.") from error

    @classmethod
    def open(cls, path: Path, back_up: Callable[[Self], object] | None = None) -> Self:
        """A file of an older format is migrated in place only after `back_up` has succeeded.

        With no `back_up`, a scratch copy is migrated, which serves for reading. So it is for as
        long as the file is read-only.
        """
        opened = cls._connect(path)
        try:
            opened._start(back_up)
        except BaseException:
            opened.close()
            raise
        return opened

    @classmethod
    def glance_at(cls, path: Path) -> Self:
        """Neither checked nor migrated, so it is quick, but serves only for `follows_from`."""
        opened = cls._connect(path)
        try:
            opened._format()
        except BaseException:
            opened.close()
            raise
        return opened

    @classmethod
    def _connect(cls, path: Path) -> Self:
        if not is_there(path):
            raise Lost(path, f"There is no campaign at {path}.")
        try:
            return cls(path, connections.connect(path))
        except sqlite3.Error as error:
            cls.looks_like_one(path)  # The system says better than SQLite why it cannot be read.
            raise explained(path, "opened", error) from error

    def _start(self, back_up: Callable[[Self], object] | None) -> None:
        version = self._format()
        if version < migrations.latest_format():
            if back_up and not _takes_writes(self.path):
                self._postponed, back_up = back_up, None
                self._failure = read_only(self.path)
            self._migrate(version, back_up)
            if not back_up:
                return
        with self._reading() as db:
            self._note_state(writers.latest(db))
        if self.path.stat().st_size <= CHECKED_AT_ONCE:
            if not self._checked:
                self.check()
            if back_up:
                with suppress(Unwritable):  # It can still be looked at.
                    self.get_ready()

    def _format(self) -> int:
        name = self.path.name
        foreign = Lost(self.path, f"{name} is not a Necrodesk campaign. Nothing was changed.")
        try:
            with self._plainly("opened"):
                owner = connections.number(self._db, "PRAGMA application_id")
                version = connections.number(self._db, "PRAGMA user_version")
        except Lost:
            if self.path.suffix != schema.SUFFIX and not self.looks_like_one(self.path):
                raise foreign from None
            raise
        if self.path.suffix == schema.SUFFIX and not self.path.stat().st_size:
            raise damaged(self.path, "it is empty")
        if owner != schema.APPLICATION_ID or version < 1:
            raise foreign
        if version > migrations.latest_format():
            raise Refused(
                f"{name} is from a newer Necrodesk. Update the app to open it. Nothing was changed."
            )
        with self._plainly("opened"):
            connections.make_durable(self._db)
        return version

    def _migrate(self, version: int, back_up: Callable[[Self], object] | None) -> None:
        if back_up:
            back_up(self)
        else:
            self._move_to_scratch()
        if not self._checked:
            self.check()
        try:
            with self._plainly("brought up to date"), self._writer.atomic():
                connections.lock_for_writing(self._db)
                soundness.leave_out(self._db, self._losses)
                migrations.migrate(self._writer, version)
                soundness.seal_every_step(self._db)
        except (ValueError, LookupError, TypeError, msgspec.DecodeError) as error:
            raise Refused(
                f"{self.path.name} could not be brought up to date: {error}. Nothing was changed."
            ) from error
        self._losses = Losses()
        if back_up:
            with suppress(sqlite3.Error):  # With no room to do this, the file only stays larger.
                shrinking.compact(self._db)

    def get_ready(self) -> None:
        if back_up := self._postponed:
            if connections.identity(self.path) != self._identity:
                raise gone(self.path)
            if not _takes_writes(self.path):
                raise read_only(self.path)
            self._migrate_after_all(back_up)
        super().get_ready()

    def _migrate_after_all(self, back_up: Callable[[Self], object]) -> None:
        """Goes from the scratch copy that was being looked at to the file itself."""
        scratch = self._db
        with self._plainly("opened"):
            self._db = connections.connect(self.path)
        self._postponed, self._checked, self._needs_reopening = None, False, False
        try:
            self._start(back_up)
        except Refused:
            self._db.close()
            self._db, self._mark, self._postponed = scratch, None, back_up
            raise
        scratch.close()

    def _move_to_scratch(self) -> None:
        original, self._db, self._mark = self._db, connections.connect(None), None
        with closing(original), self._plainly("read"):
            connections.copy(original, self._db)

    # Copies

    def has_shed_undo_steps(self) -> bool:
        with self._reading() as db:
            return shrinking.has_shed_undo_steps(db)

    def copy_to(self, path: Path) -> None:
        """Only of what is sound, so that damage never pushes the good backups out."""
        if connections.identity(path) == self._identity:
            raise Refused(f"{path.name} is the campaign itself. Choose another name.")
        try:
            self.check()
        except Replaced:  # The check may be what finds that the standby must serve.
            self.check()
        with self._reading() as db, whole_campaign(path, "written") as copy:
            connections.copy(db, copy)
            with copy:
                copy.execute("BEGIN")
                soundness.leave_out(copy, self._losses)

    @classmethod
    def scratch_copy(cls, path: Path) -> Self:
        """Of the latest format. Nothing that is done to it reaches the file."""
        copy = cls.open(path)
        try:
            copy._move_to_scratch()
            soundness.leave_out(copy._db, copy.check())
        except Refused:
            copy.close()
            raise
        return copy

    def _take_on(self, scratch: Connection) -> None:
        """Replaces all that the file holds, in one transaction."""
        with self._saving():
            writers.carry_over(self._db, scratch)
            # Past both, so that a second window is refused and no step's number is used twice.
            past_both = "UPDATE meta SET revision = max(revision, ?) + 1"
            scratch.execute(past_both, [connections.revision(self._db)])
        writers.sign(scratch, self._writer_id)  # for the write that has just ended
        mark = writers.sign(scratch, self._writer_id)
        with self._plainly("restored"), self._using(scratch):
            connections.copy(scratch, self._db)
        self._note_state(mark)
