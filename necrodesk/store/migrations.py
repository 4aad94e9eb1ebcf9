"""Bringing files of an older format up to date. A migration sees plain JSON, never a struct."""

import json
import zlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from necrodesk.store import documents, format_2_deaths, format_2_rosters, format_2_tables

if TYPE_CHECKING:
    from sqlite_utils import Database


Amendment = Callable[[str, dict[str, Any]], None]  # changes a document, given its kind too


class Migration(Struct, frozen=True):
    document: Callable[[str, dict[str, Any]], dict[str, Any]]  # given its kind and its JSON
    statements: tuple[str, ...] = ()  # for the tables; they run first
    # Reads the whole campaign, for what a document alone cannot say. A gang file goes without.
    survey: Callable[["Database"], Amendment] | None = None


def _to_format_2(kind: str, document: dict[str, Any]) -> dict[str, Any]:
    """Format 2 adds fields, and their defaults say that format 1 did not record them."""
    format_2_rosters.upgrade(kind, document)
    return document


# The first takes format 1 to format 2. Once released, none may ever change.
MIGRATIONS: list[Migration] = [
    Migration(_to_format_2, format_2_tables.STATEMENTS, format_2_deaths.survey)
]


def latest_format() -> int:
    return 1 + len(MIGRATIONS)


def upgraded(kind: str, document: dict[str, Any], version: int) -> dict[str, Any]:
    for migration in MIGRATIONS[version - 1 :]:
        document = migration.document(kind, document)
    return document


def migrate(db: "Database", version: int) -> None:
    """All of it or none. Each result is decoded, so a faulty migration commits nothing."""
    amendments: list[Amendment | None] = []

    def text(kind: str, body: str | bytes) -> str:
        document = json.loads(body)
        for migration, amend in zip(MIGRATIONS[version - 1 :], amendments, strict=True):
            document = migration.document(kind, document)
            if amend:
                amend(kind, document)
        return documents.encode(documents.decode(kind, json.dumps(document)))

    def packed(kind: str, blob: bytes | None) -> bytes | None:
        return None if blob is None else documents.pack(text(kind, zlib.decompress(blob)))

    def rewrite(table: str, read: str, written: str, change: Callable[..., list[object]]) -> None:
        # A row at a time, since a long campaign's documents would not all fit in memory.
        for (place,) in db.execute(f"SELECT rowid FROM {table}").fetchall():
            row = db.execute(f"SELECT {read} FROM {table} WHERE rowid = ?", [place]).fetchone()
            db.execute(f"UPDATE {table} SET {written} WHERE rowid = ?", [*change(*row), place])

    with db.atomic():
        db.execute("UPDATE meta SET revision = revision + 1")
        if db.execute("PRAGMA user_version").fetchone()[0] != version:
            return  # Another writer has just done it.
        for migration in MIGRATIONS[version - 1 :]:
            for statement in migration.statements:
                db.execute(statement)
            amendments.append(migration.survey(db) if migration.survey else None)
        rewrite(
            "documents",
            "kind, body",
            "body = ?, checksum = ?",
            lambda kind, body: [new := text(kind, body), documents.checksum(new)],
        )
        rewrite(
            "step_documents",
            "kind, before, after",
            "before = ?, after = ?",
            lambda kind, before, after: [packed(kind, before), packed(kind, after)],
        )
        rewrite("handovers", "gang", "gang = ?", lambda gang: [packed("gang", gang)])
        db.execute(f"PRAGMA user_version = {latest_format()}")
