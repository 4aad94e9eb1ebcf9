"""One open campaign: its documents, Undo steps and History."""

import hashlib
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Self

import msgspec
from sqlite_utils import Database

from necrodesk.errors import Refused
from necrodesk.files import whole_file
from necrodesk.model.campaign import HistoryLine, Line, Result
from necrodesk.store import documents, schema
from necrodesk.store.documents import Document

UNDO_STEPS = 2000
SQLITE_HEADER = b"SQLite format 3\0"

# Each changed document by its id; None is one that is gone.
Changes = Mapping[str, Document | None]


class Stale(Refused):
    """Another writer got there first."""


def _connect(path: Path) -> Database:
    # mode=rw, so that a mistyped name never leaves an empty file behind.
    connection = sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, timeout=3)
    db = Database(connection, execute_plugins=False)
    db.execute("PRAGMA foreign_keys = ON")
    return db


def _pack(body: str | None) -> bytes | None:
    return None if body is None else zlib.compress(body.encode(), 3)


class CampaignFile:
    def __init__(self, path: Path, db: Database) -> None:
        self.path = path
        self._db = db
        self._revision = 0

    @staticmethod
    def looks_like_one(path: Path) -> bool:
        try:
            with path.open("rb") as file:
                return file.read(len(SQLITE_HEADER)) == SQLITE_HEADER
        except OSError as error:
            raise Refused(f"Could not read {path}: {error.strerror or error}.") from error

    @classmethod
    def create(cls, path: Path, first: Sequence[Document], lines: Sequence[Line], at: str) -> Self:
        if path.exists():
            raise Refused(f"{path} exists already. Choose another name.")
        with (
            whole_file(path) as draft,
            closing(cls(path, _connect(draft))) as new,
            new._plainly("created"),
            new._db.atomic(),
        ):
            schema.create(new._db)
            for document in first:
                new._put(document.id, document)
            new._log(0, lines, at)
        return cls.open(path)

    @classmethod
    def open(cls, path: Path) -> Self:
        if not path.exists():
            raise Refused(f"There is no campaign at {path}.")
        if not cls.looks_like_one(path):
            raise Refused(f"{path.name} is not a Necrodesk campaign. Nothing was changed.")
        try:
            opened = cls(path, _connect(path))
        except sqlite3.Error as error:
            raise Refused(f"{path.name} could not be opened: {error}.") from error
        try:
            opened._check_format()
        except Refused:
            opened.close()
            raise
        return opened

    def _check_format(self) -> None:
        with self._plainly("opened"):
            if self._db.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
                raise Refused(f"{self.path.name} is not a Necrodesk campaign. Nothing was changed.")
            if self._db.execute("PRAGMA user_version").fetchone()[0] > schema.FORMAT_VERSION:
                raise Refused(
                    f"{self.path.name} is from a newer Necrodesk. Update the app to open it. "
                    "Nothing was changed."
                )
            # The rollback journal keeps the campaign one file, safe to copy or to sync.
            self._db.execute("PRAGMA journal_mode = DELETE")
            self._db.execute("PRAGMA synchronous = FULL")

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _plainly(self, doing: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, zlib.error) as error:
            raise Refused(
                f"{self.path.name} could not be {doing}: {error}. Nothing was changed."
            ) from error

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            with self._plainly("read"):
                yield
        except msgspec.DecodeError as error:
            raise Refused(f"{self.path.name} is damaged: {error}. Nothing was changed.") from error

    @contextmanager
    def _writing(self) -> Iterator[int]:
        """One transaction, numbered by the revision that it makes."""
        with self._plainly("saved"), self._db.atomic():
            claim = "UPDATE meta SET revision = revision + 1 WHERE revision = ?"
            if not self._db.execute(claim, [self._revision]).rowcount:
                raise Stale(
                    "This campaign was changed elsewhere, so it has been loaded again. "
                    "Your last action was not carried out."
                )
            yield self._revision + 1
        self._revision += 1

    # Documents

    def load(self) -> list[Document]:
        """Everything but finished games."""
        with self._reading(), self._db.atomic():
            (revision,) = self._db.execute("SELECT coalesce(max(revision), 0) FROM meta").fetchone()
            rows = self._db.execute(
                "SELECT kind, body FROM documents WHERE finished = 0 ORDER BY rowid"
            )
            found = [documents.decode(kind, body) for kind, body in rows]
        self._revision = revision
        return found

    def fetch(self, document_id: str) -> Document | None:
        with self._reading():
            row = self._stored(document_id)
            return documents.decode(*row) if row else None

    def _stored(self, document_id: str) -> tuple[str, str] | None:
        query = "SELECT kind, body FROM documents WHERE id = ?"
        row: tuple[str, str] | None = self._db.execute(query, [document_id]).fetchone()
        return row

    def _put(self, document_id: str, document: Document | None) -> str | None:
        if document is None:
            self._db.execute("DELETE FROM documents WHERE id = ?", [document_id])
            return None
        body = documents.encode(document)
        self._db.execute(
            "INSERT INTO documents VALUES (?, ?, ?, ?) "
            "ON CONFLICT (id) DO UPDATE SET finished = excluded.finished, body = excluded.body",
            [document_id, documents.kind_of(document), documents.is_finished(document), body],
        )
        self._db.execute("DELETE FROM results WHERE game_id = ?", [document_id])
        if results := documents.results(document):
            self._db.table("results").insert_all(map(msgspec.structs.asdict, results))
        return body

    def _log(self, step: int, lines: Sequence[Line], at: str) -> None:
        for line in lines:
            self._db.execute(
                "INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?, 0)",
                [step, at, str(line), line.gang_id, line.credits],
            )

    # Steps

    def commit(self, label: str, changes: Changes, lines: Sequence[Line], at: str) -> None:
        with self._writing() as step:
            self._db.execute("DELETE FROM steps WHERE undone = 1")
            self._db.execute("INSERT INTO steps VALUES (?, ?, 0)", [step, label])
            for document_id, document in changes.items():
                kind, before = self._stored(document_id) or ("", None)
                after = self._put(document_id, document)
                kind = documents.kind_of(document) if document else kind
                self._db.execute(
                    "INSERT INTO step_documents VALUES (?, ?, ?, ?, ?)",
                    [step, document_id, kind, _pack(before), _pack(after)],
                )
            self._log(step, lines, at)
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
                body = None if blob is None else zlib.decompress(blob).decode()
                changes[document_id] = None if body is None else documents.decode(kind, body)
                self._put(document_id, changes[document_id])
            self._db.execute("UPDATE steps SET undone = ? WHERE id = ?", [undoing, step])
            self._db.execute("UPDATE history SET undone = ? WHERE step = ?", [undoing, step])
        return label, changes

    # Reports

    def note(self, lines: Sequence[Line], at: str) -> None:
        """History lines that belong to no step."""
        with self._plainly("saved"), self._db.atomic():
            self._log(0, lines, at)

    def history(self, limit: int, ledger_of: str = "", containing: str = "") -> list[HistoryLine]:
        """The newest first. A ledger leaves out undone lines, and those that moved no credits."""
        with self._reading():
            rows = self._db.query(
                "SELECT at, text, gang_id, credits, undone FROM history "
                "WHERE (:gang = '' OR (gang_id = :gang AND credits != 0 AND undone = 0)) "
                "AND instr(lower(text), lower(:words)) ORDER BY id DESC LIMIT :limit",
                {"gang": ledger_of, "words": containing, "limit": limit},
            )
            return msgspec.convert(list(rows), list[HistoryLine], strict=False)

    def results(self) -> list[Result]:
        with self._reading():
            rows = self._db.query("SELECT * FROM results ORDER BY rowid")
            return msgspec.convert(list(rows), list[Result])

    # Pictures are kept apart, and for ever, so that Undo steps need only their ids.

    def keep_picture(self, picture: bytes) -> str:
        picture_id = hashlib.sha256(picture).hexdigest()[:32]
        with self._plainly("saved"):
            self._db.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?)", [picture_id, picture])
        return picture_id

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
        with suppress(sqlite3.Error):
            self._db.execute("INSERT OR REPLACE INTO window VALUES (?, ?)", [key, value])
