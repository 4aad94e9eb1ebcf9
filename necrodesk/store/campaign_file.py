"""One open campaign: its documents, Undo steps and History."""

import sqlite3
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

import msgspec

from necrodesk import progress
from necrodesk.errors import Refused
from necrodesk.files import whole_file
from necrodesk.model.campaign import HistoryLine, Line, Result
from necrodesk.model.roster import Gang
from necrodesk.store import connections, documents, migrations, schema
from necrodesk.store.documents import Document
from necrodesk.store.trouble import Lost, Stale, Unwritable, damaged, explained, gone

if TYPE_CHECKING:
    from sqlite_utils import Database

UNDO_STEPS = 2000
CHECKED_AT_ONCE = 16 * 1024 * 1024  # A larger file is checked later, before any write to it.
_STEPS_BETWEEN_TICKS = 2000
_CHECKING = "Checking the campaign"
SQLITE_HEADER = b"SQLite format 3\0"

# Each changed document by its id; None is one that is gone.
Changes = Mapping[str, Document | None]


class Handover(NamedTuple):
    """A gang as it left in a file or came in one, kept to tell later who changed what."""

    trail: str
    gang: Gang
    arrived: bool


class Trace(NamedTuple):
    """A handover, without its gang."""

    number: int
    gang_id: str
    trail: str
    arrived: int
    games: int  # that the gang had finished by then


def picture_id(picture: bytes) -> str:
    import hashlib  # Kept out of start-up.

    return hashlib.sha256(picture).hexdigest()[:32]


class CampaignFile:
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
    def create(
        cls,
        path: Path,
        first: Sequence[Document],
        lines: Sequence[Line],
        at: str,
        handovers: Sequence[Handover] = (),
        pictures: Sequence[bytes] = (),
    ) -> Self:
        if path.exists():
            raise Refused(f"{path} exists already. Choose another name.")
        with (
            whole_file(path) as draft,
            closing(cls(path, connections.connect(draft))) as new,
            new._plainly("created"),
            new._writer.atomic(),
        ):
            schema.create(new._writer, migrations.latest_format())
            for document in first:
                new._put(document.id, document)
            new._log(0, lines, at)
            new._keep(0, handovers, pictures)
        return cls.open(path)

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

    def become(self, scratch: "CampaignFile", lines: Sequence[Line], at: str) -> None:
        """Takes on all that a scratch copy holds, in one transaction."""
        with self._saving():
            (present,) = self._db.execute("SELECT revision FROM meta").fetchone()
        with self._plainly("restored"):
            # Past both, so that a second window is refused and no step's number is used twice.
            scratch._db.execute("UPDATE meta SET revision = max(revision, ?) + 1", [present])
            scratch._log(0, lines, at)
            connections.copy(scratch._db, self._db)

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

    # Documents

    def load(self) -> list[Document]:
        """Everything but finished games."""
        with self._reading(), self._snapshot():
            (revision,) = self._db.execute("SELECT coalesce(max(revision), 0) FROM meta").fetchone()
            found = []
            for kind, checksum, body in self._db.execute(
                "SELECT kind, checksum, body FROM documents WHERE finished = 0 ORDER BY rowid"
            ):
                self._vouch(kind, checksum, body)
                found.append(documents.decode(kind, body))
        self.revision = revision
        return found

    def fetch(self, document_id: str) -> Document | None:
        with self._reading():
            row = self._stored(document_id)
            return documents.decode(*row) if row else None

    def _stored(self, document_id: str) -> tuple[str, str] | None:
        query = "SELECT kind, checksum, body FROM documents WHERE id = ?"
        if (row := self._db.execute(query, [document_id]).fetchone()) is None:
            return None
        self._vouch(*row)
        return row[0], row[2]

    def _put(self, document_id: str, document: Document | None) -> str | None:
        if document is None:
            self._db.execute("DELETE FROM documents WHERE id = ?", [document_id])
            return None
        body = documents.encode(document)
        kind, finished = documents.kind_of(document), documents.is_finished(document)
        self._db.execute(
            "INSERT INTO documents VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET "
            "finished = excluded.finished, checksum = excluded.checksum, body = excluded.body",
            [document_id, kind, finished, documents.checksum(body), body],
        )
        self._db.execute("DELETE FROM results WHERE game_id = ?", [document_id])
        if results := documents.results(document):
            self._writer.table("results").insert_all(map(msgspec.structs.asdict, results))
        return body

    def _log(self, step: int, lines: Sequence[Line], at: str) -> None:
        for line in lines:
            self._db.execute(
                "INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?, 0)",
                [step, at, str(line), line.gang_id, line.credits],
            )

    # Steps

    def commit(
        self,
        label: str,
        changes: Changes,
        lines: Sequence[Line],
        at: str,
        handovers: Sequence[Handover] = (),
        pictures: Sequence[bytes] = (),
    ) -> None:
        with self._writing() as step:
            self._db.execute("DELETE FROM steps WHERE undone = 1")
            self._db.execute("INSERT INTO steps VALUES (?, ?, 0)", [step, label])
            for document_id, document in changes.items():
                kind, before = self._stored(document_id) or ("", None)
                after = self._put(document_id, document)
                kind = documents.kind_of(document) if document else kind
                self._db.execute(
                    "INSERT INTO step_documents VALUES (?, ?, ?, ?, ?)",
                    [step, document_id, kind, documents.pack(before), documents.pack(after)],
                )
            self._log(step, lines, at)
            self._keep(step, handovers, pictures)
            self._db.execute(
                "DELETE FROM steps WHERE id <= "
                "(SELECT id FROM steps WHERE undone = 0 ORDER BY id DESC LIMIT 1 OFFSET ?)",
                [UNDO_STEPS],
            )

    def _step(self, undoing: bool) -> tuple[int, str] | None:
        query = (
            "SELECT id, label FROM steps WHERE undone = 0 ORDER BY id DESC LIMIT 1"
            if undoing
            else "SELECT id, label FROM steps WHERE undone = 1 ORDER BY id LIMIT 1"
        )
        row: tuple[int, str] | None = self._db.execute(query).fetchone()
        return row

    def step_label(self, undoing: bool) -> str:
        with self._reading():
            step = self._step(undoing)
        return step[1] if step else ""

    def travel(self, undoing: bool) -> tuple[str, Changes]:
        """Undoes or redoes one step by swapping whole documents. No rule is run."""
        changes: dict[str, Document | None] = {}
        with self._reading(), self._writing():
            found = self._step(undoing)
            if found is None:
                raise Refused(f"There is nothing to {'undo' if undoing else 'redo'}.")
            step, label = found
            query = "SELECT document, kind, before, after FROM step_documents WHERE step = ?"
            rows = self._db.execute(query + " ORDER BY rowid", [step]).fetchall()
            for document_id, kind, before, after in rows:
                blob = before if undoing else after
                changes[document_id] = None if blob is None else documents.unpack(kind, blob)
                self._put(document_id, changes[document_id])
            self._db.execute("UPDATE steps SET undone = ? WHERE id = ?", [undoing, step])
            for table in ("history", "handovers"):
                self._db.execute(f"UPDATE {table} SET undone = ? WHERE step = ?", [undoing, step])
        return label, changes

    # Reports

    def note(self, lines: Sequence[Line], at: str) -> None:
        """History lines that belong to no step."""
        with self._saving():
            self._log(0, lines, at)

    def history(self, limit: int, ledger_of: str = "", containing: str = "") -> list[HistoryLine]:
        """The newest first. A ledger leaves out undone lines, and those that moved no credits."""
        with self._reading():
            rows = self._query(
                "SELECT at, text, gang_id, credits, undone FROM history "
                "WHERE (:gang = '' OR (gang_id = :gang AND credits != 0 AND undone = 0)) "
                "AND instr(lower(text), lower(:words)) ORDER BY id DESC LIMIT :limit",
                gang=ledger_of,
                words=containing,
                limit=limit,
            )
            return msgspec.convert(rows, list[HistoryLine], strict=False)

    def results(self) -> list[Result]:
        with self._reading():
            rows = self._query("SELECT * FROM results ORDER BY rowid")
            return msgspec.convert(rows, list[Result])

    # Gang files

    def _keep(self, step: int, handovers: Sequence[Handover], pictures: Sequence[bytes]) -> None:
        for trail, gang, arrived in handovers:
            self._db.execute(
                "INSERT INTO handovers SELECT NULL, ?, 0, ?, ?, ?, count(*), ? "
                "FROM results WHERE gang_id = ?",
                [step, gang.id, trail, arrived, documents.pack(documents.encode(gang)), gang.id],
            )
        for picture in pictures:
            self._db.execute(
                "INSERT OR IGNORE INTO pictures VALUES (?, ?)", [picture_id(picture), picture]
            )

    def keep_handover(self, handover: Handover) -> None:
        with self._saving():
            self._keep(0, [handover], ())

    def traces(self) -> list[Trace]:
        """Of each handover that stands, the oldest first."""
        with self._reading():
            rows = self._db.execute(
                "SELECT id, gang_id, trail, arrived, games FROM handovers "
                "WHERE undone = 0 ORDER BY id"
            )
            return [Trace(*row) for row in rows]

    def handed_over(self, number: int) -> Gang:
        with self._reading():
            row = self._db.execute("SELECT gang FROM handovers WHERE id = ?", [number]).fetchone()
            gang = documents.unpack("gang", row[0])
        assert isinstance(gang, Gang)
        return gang

    # Pictures are kept apart, and for ever, so that Undo steps need only their ids.

    def keep_picture(self, picture: bytes) -> str:
        with self._saving():
            self._keep(0, (), [picture])
        return picture_id(picture)

    def picture(self, picture_id: str) -> bytes:
        with self._reading():
            row = self._db.execute(
                "SELECT data FROM pictures WHERE id = ?", [picture_id]
            ).fetchone()
        return bytes(row[0]) if row else b""

    # Where the window stood. It is no part of the campaign, so it has no Undo and no revision.

    def recall(self) -> dict[str, str]:
        with self._reading():
            return dict(self._db.execute("SELECT key, value FROM window").fetchall())

    def remember(self, key: str, value: str) -> None:
        # A campaign that cannot be written to can still be looked at.
        with suppress(Refused), self._saving():
            self._db.execute("INSERT OR REPLACE INTO window VALUES (?, ?)", [key, value])
