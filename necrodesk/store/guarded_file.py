"""Opening, checking and copying a campaign file, and the guards on each read and write."""

import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Self

import msgspec

from necrodesk import progress
from necrodesk.errors import Refused
from necrodesk.files import whole_file
from necrodesk.store import connections, documents, migrations, schema
from necrodesk.store.trouble import Lost, Stale, Unwritable, damaged, explained, gone

if TYPE_CHECKING:
    from sqlite_utils import Database

CHECKED_AT_ONCE = 16 * 1024 * 1024  # A larger file is checked later, before any write to it.
_STEPS_BETWEEN_TICKS = 2000
_CHECKING = "Checking the campaign"
SQLITE_HEADER = b"SQLite format 3\0"


class GuardedFile:
    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        self.path = path
        self.revision = 0
        self._db = db
        self._identity = connections.identity(path)
        self._checked = False
        self._trouble: Refused | None = None

    @staticmethod
    def looks_like_one(path: Path) -> bool:
        try:
            with path.open("rb") as file:
                return file.read(len(SQLITE_HEADER)) == SQLITE_HEADER
        except OSError as error:
            raise Refused(f"Could not read {path}: {error.strerror or error}.") from error

    @classmethod
    def open(cls, path: Path, back_up: Callable[[Self], object] | None = None) -> Self:
        """A file of an older format is migrated in place only after `back_up` has succeeded.

        With no `back_up`, a scratch copy is migrated, which serves for reading.
        """
        if not path.exists():
            raise Lost(path, f"There is no campaign at {path}.")
        try:
            opened = cls(path, connections.connect(path))
        except sqlite3.Error as error:
            cls.looks_like_one(path)  # The system says better than SQLite why it cannot be read.
            raise explained(path, "opened", error) from error
        try:
            version = opened._format()
            if version < migrations.latest_format():
                opened._migrate(version, back_up)
            elif path.stat().st_size <= CHECKED_AT_ONCE:
                opened.check()
        except BaseException:
            opened.close()
            raise
        return opened

    def _format(self) -> int:
        name = self.path.name
        foreign = Lost(self.path, f"{name} is not a Necrodesk campaign. Nothing was changed.")
        try:
            with self._plainly("opened"):
                owner = self._db.execute("PRAGMA application_id").fetchone()[0]
                version: int = self._db.execute("PRAGMA user_version").fetchone()[0]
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
            # The rollback journal keeps the campaign one file, safe to copy or to sync.
            self._db.execute("PRAGMA journal_mode = DELETE")
            self._db.execute("PRAGMA synchronous = FULL")
        return version

    def _migrate(self, version: int, back_up: Callable[[Self], object] | None) -> None:
        self.check()
        if back_up:
            back_up(self)
        else:
            self._move_to_scratch()
        try:
            with self._plainly("brought up to date"):
                migrations.migrate(self._writer, version)
        except (ValueError, LookupError, TypeError, msgspec.DecodeError) as error:
            raise Refused(
                f"{self.path.name} could not be brought up to date: {error}. Nothing was changed."
            ) from error
        if not back_up:
            self._db.execute("PRAGMA query_only = ON")

    def _move_to_scratch(self) -> None:
        original, self._db = self._db, connections.connect(None)
        with closing(original), self._plainly("read"):
            connections.copy(original, self._db)

    def close(self) -> None:
        self._db.close()

    @property
    def _writer(self) -> "Database":
        """The same connection. sqlite-utils is slow to load, and opening a campaign only reads."""
        from sqlite_utils import Database

        return Database(self._db, recursive_triggers=False, execute_plugins=False)

    @contextmanager
    def _snapshot(self) -> Iterator[None]:
        """Several reads, with no other writer's commit between them."""
        self._db.execute("BEGIN")
        try:
            yield
        finally:
            self._db.rollback()

    def _query(self, sql: str, **values: object) -> list[dict[str, object]]:
        rows = self._db.execute(sql, values)
        names = [column[0] for column in rows.description]
        return [dict(zip(names, row, strict=True)) for row in rows]

    # Trouble

    @property
    def trouble(self) -> Refused | None:
        """Why the last write failed, or why the next one must."""
        if connections.identity(self.path) != self._identity:
            return gone(self.path)
        return self._trouble

    def check(self, every_record: bool = False) -> None:
        """Reading every record, Undo's too, takes seconds for a long campaign."""
        with self._reading(), self._snapshot():
            if (fault := self._first_fault()) != "ok":
                raise damaged(
                    self.path, f"its pages do not hold together ({fault.splitlines()[-1]})"
                )
            query = "SELECT kind, checksum, CAST(body AS BLOB) FROM documents"
            for kind, checksum, body in progress.each(_CHECKING, self._db.execute(query)):
                self._vouch(kind, checksum, body)
                if every_record:
                    documents.decode(kind, body.decode())
            if every_record:
                for kind, *blobs in self._db.execute(
                    "SELECT kind, before, after FROM step_documents "
                    "UNION ALL SELECT 'gang', gang, NULL FROM handovers"
                ):
                    for blob in filter(None, blobs):
                        documents.unpack(kind, blob)
        self._checked = True

    def _first_fault(self) -> str:
        self._db.set_progress_handler(lambda: progress.tick(_CHECKING), _STEPS_BETWEEN_TICKS)
        try:
            return str(self._db.execute("PRAGMA integrity_check(1)").fetchone()[0])
        finally:
            self._db.set_progress_handler(None, 0)

    def _vouch(self, kind: str, checksum: int, body: str | bytes) -> None:
        if not isinstance(body, str | bytes) or documents.checksum(body) != checksum:
            raise damaged(self.path, f"a {kind} is not as it was saved")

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
            self._trouble = lost
            raise

    @contextmanager
    def _reading(self) -> Iterator[None]:
        with self._plainly("read"):
            try:
                yield
            except msgspec.DecodeError as error:
                raise damaged(self.path, error) from error

    @contextmanager
    def _saving(self) -> Iterator[None]:
        """Every write comes through here, so that none reaches a damaged file."""
        if isinstance(self._trouble, Lost):
            raise self._trouble
        if connections.identity(self.path) != self._identity:
            raise gone(self.path)
        try:
            if not self._checked:
                self.check()
            with self._plainly("saved"), self._writer.atomic():
                yield
        except Unwritable as refusal:
            self._trouble = refusal
            raise
        self._trouble = None

    # Copies

    def copy_to(self, path: Path) -> None:
        """Only of a sound file, so that damage never pushes the good backups out."""
        if connections.identity(path) == self._identity:
            raise Refused(f"{path.name} is the campaign itself. Choose another name.")
        self.check()
        with whole_file(path) as draft:
            try:
                with closing(connections.connect(draft)) as copy:
                    connections.copy(self._db, copy)
            except sqlite3.Error as error:
                raise Refused(str(explained(path, "written", error))) from error

    @classmethod
    def scratch_copy(cls, path: Path) -> Self:
        """Of the latest format. Nothing that is done to it reaches the file."""
        copy = cls.open(path)
        try:
            copy._move_to_scratch()
            copy.check()
        except Refused:
            copy.close()
            raise
        return copy

    # Revisions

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
