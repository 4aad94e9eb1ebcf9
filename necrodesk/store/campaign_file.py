"""One open campaign: its documents, Undo steps and History.

sqlite-utils makes the occasional writes. Those of every action are plain SQL, because it reads a
table's layout before each insert, and reads are too, because it is slow to load.
"""

import sqlite3
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

import msgspec

from necrodesk.errors import Refused
from necrodesk.files import is_there
from necrodesk.model.campaign import Books, Campaign, HistoryLine, Line, Result
from necrodesk.model.game import Game
from necrodesk.model.journal import Action, Amendment, Landmark
from necrodesk.model.roster import Gang
from necrodesk.store import (
    connections,
    documents,
    journal,
    migrations,
    past,
    schema,
    soundness,
    writers,
)
from necrodesk.store.documents import Document, picture_id
from necrodesk.store.guarded_file import GuardedFile, whole_campaign
from necrodesk.store.trouble import Unwritable, damaged

UNDO_STEPS = 2000
_NO_MOVES = Action(())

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


def _rows(db: sqlite3.Connection, sql: str, **values: object) -> list[dict[str, object]]:
    rows = db.execute(sql, values)
    names = [column[0] for column in rows.description]
    return [dict(zip(names, row, strict=True)) for row in rows]


def _next_step(db: sqlite3.Connection, undoing: bool) -> tuple[int, str] | None:
    query = (
        "SELECT id, label FROM steps WHERE undone = 0 ORDER BY id DESC LIMIT 1"
        if undoing
        else "SELECT id, label FROM steps WHERE undone = 1 ORDER BY id LIMIT 1"
    )
    row: tuple[int, str] | None = db.execute(query).fetchone()
    return row


class CampaignFile(GuardedFile):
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
        if is_there(path):
            raise Refused(f"{path} exists already. Choose another name.")
        with whole_campaign(path, "created") as db:
            db.execute(f"PRAGMA page_size = {schema.PAGE_SIZE}")
            new = cls(path, db)
            with new._writer.atomic():
                schema.create(new._writer, migrations.latest_format())
                for document in first:
                    new._put(document.id, document)
                new._log(0, lines, at)
                new._keep(0, handovers, pictures)
        try:
            return cls.open(path)
        except Unwritable:  # The draft had a shorter name, which SQLite could take.
            path.unlink()
            raise

    def restore_from(self, scratch: "CampaignFile", lines: Sequence[Line], at: str) -> None:
        """Takes on all that a scratch copy holds, in one transaction."""
        with scratch._plainly("restored"):
            scratch._log(0, lines, at)
        self._take_on(scratch._db)

    def follows_from(self, earlier: "CampaignFile") -> bool:
        """Whether this campaign is a later state of that one."""
        with self._reading() as db, earlier._reading() as old:
            return writers.follows(db, old)

    # Documents

    def load(self) -> Books:
        """Everything but finished games."""
        with self._reading() as db:
            revision = connections.revision(db)
            found = []
            for kind, checksum, body in db.execute(
                "SELECT kind, checksum, body FROM documents WHERE finished = 0 ORDER BY rowid"
            ):
                soundness.vouch(self.path, kind, checksum, body)
                found.append(documents.decode(kind, body))
            if self._standby.is_behind(db):
                self._renew_standby()
        campaign = next((each for each in found if isinstance(each, Campaign)), None)
        if campaign is None:
            raise damaged(self.path, "its settings are missing")
        self.revision = revision
        return Books(
            campaign,
            {each.id: each for each in found if isinstance(each, Gang)},
            {each.id: each for each in found if isinstance(each, Game)},
        )

    def fetch(self, document_id: str) -> Document | None:
        with self._reading() as db:
            row = self._stored(db, document_id)
            return documents.decode(*row) if row else None

    def _stored(self, db: sqlite3.Connection, document_id: str) -> tuple[str, str] | None:
        query = "SELECT kind, checksum, body FROM documents WHERE id = ?"
        row = db.execute(query, [document_id]).fetchone()
        if row is None:
            return None
        soundness.vouch(self.path, *row)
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
            if line.reveals:
                self._db.execute(
                    "INSERT INTO revelations SELECT max(id), ? FROM history", [line.reveals]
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
        action: Action = _NO_MOVES,
        landmarks: Sequence[Landmark] = (),
        amendment: Amendment | None = None,
    ) -> None:
        with self._writing() as step:
            self._db.execute("DELETE FROM steps WHERE undone = 1")
            self._db.execute(
                "INSERT INTO steps (id, label, undone) VALUES (?, ?, 0)", [step, label]
            )
            for document_id, document in changes.items():
                kind, before = self._stored(self._db, document_id) or ("", None)
                after = self._put(document_id, document)
                kind = documents.kind_of(document) if document else kind
                self._db.execute(
                    "INSERT INTO step_documents VALUES (?, ?, ?, ?, ?)",
                    [step, document_id, kind, documents.pack(before), documents.pack(after)],
                )
            soundness.seal(self._db, step)
            journal.add(self._db, step, action)
            past.keep(self._db, step, landmarks)
            if amendment:
                journal.add_amendment(self._db, step, amendment)
            self._log(step, lines, at)
            self._keep(step, handovers, pictures)
            self._db.execute(
                "DELETE FROM steps WHERE id <= "
                "(SELECT id FROM steps WHERE undone = 0 ORDER BY id DESC LIMIT 1 OFFSET ?)",
                [UNDO_STEPS],
            )

    def step_label(self, undoing: bool) -> str:
        with self._reading() as db:
            step = _next_step(db, undoing)
        return step[1] if step else ""

    def undo_or_redo(self, undoing: bool) -> tuple[str, Changes]:
        """Undoes or redoes one step by swapping whole documents. No rule is run."""
        changes: dict[str, Document | None] = {}
        with self._reading() as db:
            found = _next_step(db, undoing)
            if found and not soundness.is_as_sealed(db, found[0]):
                self._checked = False  # The check before the write will then leave it out.
        with self._writing(), self._reading():
            found = _next_step(self._db, undoing)
            if found is None:
                nothing = f"There is nothing to {'undo' if undoing else 'redo'}."
                raise Refused(f"{nothing} {self.take_notice()}".strip())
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

    # The past

    def actions_after(self, step: int, up_to: int = sys.maxsize) -> list[Action]:
        with self._reading() as db:
            return journal.actions_after(db, step, up_to)

    def amendments_of(self, owner_id: str) -> dict[int, Amendment]:
        with self._reading() as db:
            return journal.amendments_of(db, owner_id)

    def landmarks_of(self, owner_id: str) -> list[Landmark]:
        with self._reading() as db:
            return past.landmarks_of(db, owner_id)

    def can_undo_to(self, step: int) -> bool:
        with self._reading() as db:
            return past.can_undo_to(db, step)

    def undo_steps_of(self, document_ids: Sequence[str]) -> list[int]:
        with self._reading() as db:
            return past.undo_steps_of(db, document_ids)

    def changes_back_to(self, step: int) -> Changes:
        """Turns the present into the books before a step, which is a landmark or in Undo's reach.

        The step after an `ended` or an `outside` landmark serves too.
        """
        with self._reading() as db:
            return past.changes_back_to(db, step)

    def changes_made_by(self, step: int) -> dict[str, tuple[Document | None, Document | None]]:
        """Each document before and after an `outside` landmark, or a step in Undo's reach."""
        with self._reading() as db:
            before = past.replaced_by(db, step)
            after = past.changes_back_to(db, step + 1, only=before)
            for key in before.keys() - after.keys():
                after[key] = self.fetch(key)
        return {key: (before[key], after[key]) for key in before}

    # Reports

    def note(self, lines: Sequence[Line], at: str) -> None:
        """History lines that belong to no step."""
        with self._saving():
            self._log(0, lines, at)

    def history(self, limit: int, ledger_of: str = "", containing: str = "") -> list[HistoryLine]:
        """The newest first. A ledger leaves out undone lines, and those that moved no credits."""
        with self._reading() as db:
            rows = _rows(
                db,
                "SELECT at, text, gang_id, credits, undone FROM history "
                "WHERE (:gang = '' OR (gang_id = :gang AND credits != 0 AND undone = 0)) "
                "AND instr(lower(text), lower(:words)) ORDER BY id DESC LIMIT :limit",
                gang=ledger_of,
                words=containing,
                limit=limit,
            )
            return msgspec.convert(rows, list[HistoryLine], strict=False)

    def undone_revelations(self) -> set[str]:
        """The names of the secret cards that were shown in steps which have been undone."""
        query = "SELECT secret FROM revelations CROSS JOIN history ON id = line WHERE undone = 1"
        with self._reading() as db:
            return {name for (name,) in db.execute(query)}

    def ledger_total(self, gang_id: str) -> int:
        query = "SELECT coalesce(sum(credits), 0) FROM history WHERE gang_id = ? AND undone = 0"
        with self._reading() as db:
            total: int = db.execute(query, [gang_id]).fetchone()[0]
        return total

    def results(self) -> list[Result]:
        with self._reading() as db:
            # Not in the order of the rows, which an amendment writes anew.
            rows = _rows(
                db,
                "SELECT results.* FROM results JOIN documents ON documents.id = game_id "
                "ORDER BY date, documents.rowid, results.rowid",
            )
            return msgspec.convert(rows, list[Result])

    # Gang files

    def _keep(self, step: int, handovers: Sequence[Handover], pictures: Sequence[bytes]) -> None:
        for trail, gang, arrived in handovers:
            games = self._writer.table("results").count_where("gang_id = ?", [gang.id])
            self._writer.table("handovers").insert(
                {
                    "step": step,
                    "undone": False,
                    "gang_id": gang.id,
                    "trail": trail,
                    "arrived": arrived,
                    "games": games,
                    "gang": documents.pack(documents.encode(gang)),
                }
            )
        for picture in pictures:
            row = {"id": picture_id(picture), "data": picture}
            self._writer.table("pictures").insert(row, ignore=True)

    def keep_handover(self, handover: Handover) -> None:
        with self._saving():
            self._keep(0, [handover], ())

    def traces(self) -> list[Trace]:
        """Of each handover that stands, the oldest first."""
        if not self._checked:
            self.check()
        with self._reading() as db:
            rows = db.execute(
                "SELECT id, gang_id, trail, arrived, games FROM handovers "
                "WHERE undone = 0 ORDER BY id"
            )
            return [Trace(*row) for row in rows if row[0] not in self._losses.handovers]

    def handed_over(self, number: int) -> Gang:
        with self._reading() as db:
            row = db.execute("SELECT gang FROM handovers WHERE id = ?", [number]).fetchone()
            gang = documents.unpack("gang", row[0])
        assert isinstance(gang, Gang)
        return gang

    # Pictures are kept apart, and for ever, so that Undo steps need only their ids.

    def keep_picture(self, picture: bytes) -> str:
        with self._saving():
            self._keep(0, (), [picture])
        return picture_id(picture)

    def picture(self, picture_id: str) -> bytes:
        with self._reading() as db:
            row = db.execute("SELECT data FROM pictures WHERE id = ?", [picture_id]).fetchone()
        return bytes(row[0]) if row and picture_id not in self._losses.pictures else b""

    # Where the window stood. It is no part of the campaign, so it has no Undo and no revision.

    def recall(self) -> dict[str, str]:
        with self._reading() as db:
            return dict(db.execute("SELECT key, value FROM window").fetchall())

    def remember(self, key: str, value: str) -> None:
        # A campaign that cannot be written to can still be looked at.
        with suppress(Refused), self._saving():
            self._writer.table("window").insert({"key": key, "value": value}, replace=True)
