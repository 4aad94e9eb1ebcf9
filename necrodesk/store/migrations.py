"""Bringing files of an older format up to date. A migration sees plain JSON, never a struct."""

import json
import zlib
from collections.abc import Callable
from functools import lru_cache
from importlib import import_module
from itertools import count
from types import ModuleType
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from necrodesk import progress
from necrodesk.store import documents

if TYPE_CHECKING:
    from sqlite_utils import Database

Json = dict[str, Any]

_WITH_DOCUMENTS = ("documents", "step_documents", "earlier_documents", "handovers")

# Changes a document in place. It is given the document's kind ("campaign", "gang" or "game"), the
# document, and the campaign as the old format held it. A gang file has no campaign.
# From format 2 on, a game and all that it holds may lack any field that has a default.
Upgrade = Callable[[str, Json, Json | None], None]


class Migration(Struct, frozen=True):
    """Each step names a module beside this one, which is loaded only when an old file is met.

    The module has one or more of these functions:

    - `upgrade_tables(db)`, which runs before any document is changed.
    - `upgrade`, an `Upgrade`.
    - `survey(db)`, which reads the whole file and returns an `Upgrade`. A gang file goes without.
    - `upgrade_house_rules(rules, edition)`, which pack files go through. Their entries may lack
      any field that has a default.
    """

    steps: tuple[str, ...]  # in the order in which they run

    def modules(self) -> list[ModuleType]:
        return [import_module(f"{__package__}.{name}") for name in self.steps]


_TO_FORMAT_2 = (
    "format_2_tables",
    "format_2_drafts",
    "format_2_deaths",
    "format_2_effects",
    "format_2_rosters",
    "format_2_ids",
    "format_2_ranks",
    "format_2_old_wounds",
    "format_2_abilities",
    "format_2_six_step",
    "format_2_powers",
    "format_2_rulesets",
    "format_2_systems",
    "format_2_queues",
    "format_2_spent",
)

# The first takes format 1 to format 2. Once released, none may ever change.
MIGRATIONS = [Migration(_TO_FORMAT_2)]


def latest_format() -> int:
    return 1 + len(MIGRATIONS)


def _upgrades(migration: Migration, db: "Database | None") -> list[Upgrade]:
    found = []
    for step in migration.modules():
        if hasattr(step, "upgrade"):
            found.append(step.upgrade)
        if hasattr(step, "survey") and db is not None:
            found.append(step.survey(db))
    return found


def upgraded(kind: str, document: Json, version: int) -> Json:
    """A document that comes without its campaign, as a gang file's does."""
    for migration in MIGRATIONS[version - 1 :]:
        for upgrade in _upgrades(migration, None):
            upgrade(kind, document, None)
    return document


def upgrade_pack(rules: Json, edition: str, version: int) -> None:
    """Changes a pack file's entries, which are laid out as a campaign stores its house rules."""
    for migration in MIGRATIONS[version - 1 :]:
        for step in migration.modules():
            if hasattr(step, "upgrade_house_rules"):
                step.upgrade_house_rules(rules, edition)


def _rewrite(db: "Database", change: Callable[[str, str | bytes], str]) -> None:
    """Passes the JSON of every document, now or earlier, and handed-over gang through `change`."""
    total = sum(db.table(table).count for table in _WITH_DOCUMENTS)
    done = count()

    @lru_cache(maxsize=8)  # What one Undo step has after it, the next has before it.
    def packed(kind: str, blob: bytes | None) -> bytes | None:
        return None if blob is None else documents.pack(change(kind, zlib.decompress(blob)))

    def rewrite(table: str, changed: Callable[[Json], Json]) -> None:
        # A row at a time, since a long campaign's documents would not all fit in memory.
        for (place,) in db.execute(f"SELECT rowid FROM {table}").fetchall():
            progress.tick("Bringing the campaign up to date", next(done) / total)
            (row,) = db.query(f"SELECT * FROM {table} WHERE rowid = ?", [place])
            new = changed(row)
            columns = ", ".join(f"{column} = ?" for column in new)
            db.execute(f"UPDATE {table} SET {columns} WHERE rowid = ?", [*new.values(), place])

    def document(row: Json) -> Json:
        body = change(row["kind"], row["body"])
        return {"body": body, "checksum": documents.checksum(body)}

    def undo_step(row: Json) -> Json:
        return {side: packed(row["kind"], row[side]) for side in ("before", "after")}

    rewrite("documents", document)
    rewrite("step_documents", undo_step)
    rewrite("earlier_documents", lambda row: {"before": packed(row["kind"], row["before"])})
    rewrite("handovers", lambda row: {"gang": packed("gang", row["gang"])})


def _apply(db: "Database", migration: Migration, is_last: bool) -> None:
    for step in migration.modules():
        if hasattr(step, "upgrade_tables"):
            step.upgrade_tables(db)
    upgrades = _upgrades(migration, db)
    row = db.execute("SELECT body FROM documents WHERE kind = 'campaign'").fetchone()
    campaign = json.loads(row[0]) if row else None

    def change(kind: str, body: str | bytes) -> str:
        document = json.loads(body)
        for upgrade in upgrades:
            upgrade(kind, document, campaign)
        text = json.dumps(document)
        return documents.encode(documents.decode(kind, text)) if is_last else text

    _rewrite(db, change)


def migrate(db: "Database", version: int) -> None:
    """All of it or none. Each result is decoded, so a faulty migration commits nothing."""
    with db.atomic():
        db.execute("UPDATE meta SET revision = revision + 1")
        if db.execute("PRAGMA user_version").fetchone()[0] != version:
            return  # Another writer has just done it.
        for migration in MIGRATIONS[version - 1 :]:
            _apply(db, migration, is_last=migration is MIGRATIONS[-1])
        db.execute(f"PRAGMA user_version = {latest_format()}")
