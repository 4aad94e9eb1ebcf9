"""The tables of a campaign file."""

from typing import TYPE_CHECKING

from necrodesk.store import writers

if TYPE_CHECKING:
    from sqlite_utils import Database

SUFFIX = ".necrodesk"
APPLICATION_ID = 0x4E44534B  # "NDSK"
PAGE_SIZE = 8192  # With smaller pages a file is slower to copy, and with larger ones to save.

_FIGHTERS = """SELECT
        json_extract(documents.body, '$.name') AS gang,
        json_extract(fighter.value, '$.number') AS number,
        json_extract(fighter.value, '$.name') AS name,
        json_extract(fighter.value, '$.type_name') AS type,
        json_extract(fighter.value, '$.status') AS status,
        json_extract(fighter.value, '$.xp') AS xp
    FROM documents, json_each(documents.body, '$.fighters') AS fighter
    WHERE documents.kind = 'gang'"""

# An undone step goes when it can no longer be redone. One that is merely old leaves its moves.
_FORGET_UNDONE_MOVES = """CREATE TRIGGER forget_undone_moves
    AFTER DELETE ON steps WHEN old.undone = 1 BEGIN
        DELETE FROM journal WHERE step = old.id;
        DELETE FROM amendments WHERE step = old.id;
        DELETE FROM landmarks WHERE step = old.id;
        DELETE FROM earlier_documents WHERE step = old.id;
    END"""


def _create_tables(db: "Database") -> None:
    from sqlite_utils.db import ForeignKey, Table

    def table(
        name: str,
        pk: str | tuple[str, ...] | None,
        goes_with: tuple[str, str] | None = None,
        defaults: dict[str, int] | None = None,
        **columns: type,
    ) -> Table:
        """`goes_with` is a column, and the table whose row takes this one along when it goes."""
        links = []
        if goes_with:
            column, other = goes_with
            links.append(ForeignKey(name, column, other, "id", on_delete="CASCADE"))
        # A new document has nothing before it, and one that is removed has nothing after.
        not_null = set(columns) - {"before", "after"}
        return db.create_table(
            name, columns, pk, links, not_null=not_null, defaults=defaults, strict=True
        )

    table("meta", None, revision=int)
    documents = table("documents", "id", id=str, kind=str, finished=int, checksum=int, body=str)
    documents.create_index(["finished"], "documents_open")
    steps = table(
        "steps", "id", defaults={"checksum": 0}, id=int, label=str, undone=int, checksum=int
    )
    steps.create_index(["undone", "id"], "steps_undone")
    table(
        "step_documents", ("step", "document"), ("step", "steps"),
        step=int, document=str, kind=str, before=bytes, after=bytes,
    )  # fmt: skip
    # The history and the four tables after it outlive their steps, so `step` is no foreign key.
    history = table(
        "history", "id", id=int, step=int, at=str, text=str, gang_id=str, credits=int, undone=int
    )
    history.create_index(["step"], "history_step")
    table("revelations", "line", line=int, secret=str)  # the secret that a History line gave away
    table("journal", "step", step=int, game_id=str, gang_id=str, checksum=int, moves=bytes)
    table("amendments", "step", step=int, owner_id=str, checksum=int, body=str)
    table("landmarks", ("step", "owner_id", "point"), step=int, owner_id=str, point=str)
    table("earlier_documents", ("step", "document"), step=int, document=str, kind=str, before=bytes)
    table(
        "results", ("game_id", "gang_id"), ("game_id", "documents"),
        game_id=str, gang_id=str, gang=str, date=str, scenario=str,
        result=str, rounds=int, rating=int, wealth=int,
    )  # fmt: skip
    table(
        "handovers", "id",
        id=int, step=int, undone=int, gang_id=str, trail=str, arrived=int, games=int, gang=bytes,
    )  # fmt: skip
    table("pictures", "id", id=str, data=bytes)
    table("window", "key", key=str, value=str)
    table("writers", "last_write", last_write=int, id=str).create_index(["id"], unique=True)


def create(db: "Database", version: int) -> None:
    _create_tables(db)
    db.create_view("fighters", _FIGHTERS)
    db.execute(_FORGET_UNDONE_MOVES)
    db.table("meta").insert({"revision": 0})
    db.table("writers").insert({"last_write": 1, "id": writers.new_id()})
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {version}")
