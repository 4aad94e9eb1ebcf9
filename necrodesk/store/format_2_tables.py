"""What the migration to format 2 does to the tables. Once released, it may never change."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sqlite_utils import Database

# Format 1 left a removed gang's ledger open, so a gang that was imported again had its credits
# in it twice. Each such import gains the line that closes the ledger before it.
_CLOSE_OLD_LEDGERS = """
    WITH standing AS (
        SELECT *, sum(credits) OVER (PARTITION BY gang_id ORDER BY id) - credits AS before
        FROM history
        WHERE gang_id != '' AND (undone = 0 OR step IN (SELECT id FROM steps))
    ), arrivals AS (
        SELECT *, before - lag(before, 1, 0) OVER (PARTITION BY gang_id ORDER BY id) AS left_open
        FROM standing
        WHERE text GLOB '*: Imported with * fighter* and * credit*' AND text NOT GLOB '*by hand:*'
    )
    INSERT INTO history (step, at, text, gang_id, credits, undone)
    SELECT
        step, at,
        substr(text, 1, instr(text, ': Imported with')) || ' Ledger closed when it was removed',
        gang_id, -left_open, undone
    FROM arrivals WHERE left_open != 0 ORDER BY id
"""

# Named after what the file holds, so that two copies of one state are still alike afterwards.
_FIRST_WRITER = """
    INSERT INTO writers SELECT 1, printf(
        '%s %d %d %s',
        (SELECT id FROM documents WHERE finished = 0 AND kind = 'campaign'),
        (SELECT max(revision) FROM meta),
        (SELECT sum(checksum) FROM documents),
        (SELECT id || ' ' || at FROM history ORDER BY id DESC LIMIT 1)
    )
"""

_STATEMENTS = (
    "ALTER TABLE steps ADD COLUMN checksum INTEGER NOT NULL DEFAULT 0",
    "CREATE TABLE writers (last_write INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE) STRICT",
    "CREATE TABLE revelations (line INTEGER PRIMARY KEY, secret TEXT NOT NULL) STRICT",
    """CREATE TABLE journal (
        step INTEGER PRIMARY KEY, game_id TEXT NOT NULL, gang_id TEXT NOT NULL,
        checksum INTEGER NOT NULL, moves BLOB NOT NULL
    ) STRICT""",
    """CREATE TABLE amendments (
        step INTEGER PRIMARY KEY, owner_id TEXT NOT NULL,
        checksum INTEGER NOT NULL, body TEXT NOT NULL
    ) STRICT""",
    """CREATE TABLE landmarks (
        step INTEGER NOT NULL, owner_id TEXT NOT NULL, point TEXT NOT NULL,
        PRIMARY KEY (step, owner_id, point)
    ) STRICT""",
    """CREATE TABLE earlier_documents (
        step INTEGER NOT NULL, document TEXT NOT NULL, kind TEXT NOT NULL, before BLOB,
        PRIMARY KEY (step, document)
    ) STRICT""",
    """CREATE TRIGGER forget_undone_moves AFTER DELETE ON steps WHEN old.undone = 1 BEGIN
        DELETE FROM journal WHERE step = old.id;
        DELETE FROM amendments WHERE step = old.id;
        DELETE FROM landmarks WHERE step = old.id;
        DELETE FROM earlier_documents WHERE step = old.id;
    END""",
    # Format 1 noted no moves. These are the checksum and the packed bytes of an empty list.
    "INSERT INTO journal SELECT id, '', '', 223132457, X'8B8E0500' FROM steps",
    _FIRST_WRITER,
    _CLOSE_OLD_LEDGERS,
)


def upgrade_tables(db: "Database") -> None:
    for statement in _STATEMENTS:
        db.execute(statement)
