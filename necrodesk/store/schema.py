"""The tables of a campaign file."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sqlite_utils import Database

SUFFIX = ".necrodesk"
APPLICATION_ID = 0x4E44534B  # "NDSK"

_TABLES = (
    "CREATE TABLE meta (revision INTEGER NOT NULL) STRICT",
    """CREATE TABLE documents (
        id TEXT PRIMARY KEY, kind TEXT NOT NULL, finished INTEGER NOT NULL,
        checksum INTEGER NOT NULL, body TEXT NOT NULL
    ) STRICT""",
    "CREATE INDEX documents_open ON documents (finished)",
    """CREATE TABLE steps (
        id INTEGER PRIMARY KEY, label TEXT NOT NULL, undone INTEGER NOT NULL,
        checksum INTEGER NOT NULL DEFAULT 0
    ) STRICT""",
    "CREATE INDEX steps_undone ON steps (undone, id)",
    """CREATE TABLE step_documents (
        step INTEGER NOT NULL REFERENCES steps (id) ON DELETE CASCADE,
        document TEXT NOT NULL, kind TEXT NOT NULL, before BLOB, after BLOB,
        PRIMARY KEY (step, document)
    ) STRICT""",
    # The history outlives its steps, so `step` is no foreign key.
    """CREATE TABLE history (
        id INTEGER PRIMARY KEY, step INTEGER NOT NULL, at TEXT NOT NULL, text TEXT NOT NULL,
        gang_id TEXT NOT NULL, credits INTEGER NOT NULL, undone INTEGER NOT NULL
    ) STRICT""",
    "CREATE INDEX history_step ON history (step)",
    """CREATE TABLE journal (
        step INTEGER PRIMARY KEY, game_id TEXT NOT NULL, gang_id TEXT NOT NULL,
        checksum INTEGER NOT NULL, moves TEXT NOT NULL
    ) STRICT""",
    """CREATE TRIGGER forget_undone_moves AFTER DELETE ON steps WHEN old.undone = 1
    BEGIN DELETE FROM journal WHERE step = old.id; END""",
    """CREATE TABLE results (
        game_id TEXT NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
        gang_id TEXT NOT NULL, gang TEXT NOT NULL, date TEXT NOT NULL, scenario TEXT NOT NULL,
        result TEXT NOT NULL, rounds INTEGER NOT NULL, rating INTEGER NOT NULL,
        wealth INTEGER NOT NULL, PRIMARY KEY (game_id, gang_id)
    ) STRICT""",
    """CREATE TABLE handovers (
        id INTEGER PRIMARY KEY, step INTEGER NOT NULL, undone INTEGER NOT NULL,
        gang_id TEXT NOT NULL, trail TEXT NOT NULL, arrived INTEGER NOT NULL,
        games INTEGER NOT NULL, gang BLOB NOT NULL
    ) STRICT""",
    "CREATE TABLE pictures (id TEXT PRIMARY KEY, data BLOB NOT NULL) STRICT",
    "CREATE TABLE window (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT",
    "CREATE TABLE writers (last_write INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE) STRICT",
    """CREATE VIEW fighters AS SELECT
        json_extract(documents.body, '$.name') AS gang,
        json_extract(fighter.value, '$.number') AS number,
        json_extract(fighter.value, '$.name') AS name,
        json_extract(fighter.value, '$.type_name') AS type,
        json_extract(fighter.value, '$.status') AS status,
        json_extract(fighter.value, '$.xp') AS xp
    FROM documents, json_each(documents.body, '$.fighters') AS fighter
    WHERE documents.kind = 'gang'""",
    "INSERT INTO meta VALUES (0)",
    "INSERT INTO writers VALUES (1, lower(hex(randomblob(8))))",
    f"PRAGMA application_id = {APPLICATION_ID}",
)


def create(db: "Database", version: int) -> None:
    for statement in (*_TABLES, f"PRAGMA user_version = {version}"):
        db.execute(statement)
