"""Documents as JSON, and the rows that are derived from them."""

import zlib
from functools import lru_cache

import msgspec

from necrodesk.model.campaign import Campaign, Result
from necrodesk.model.game import Game
from necrodesk.model.roster import Gang
from necrodesk.model.stored_gang import StoredGang, from_stored, to_stored
from necrodesk.store import lean

Document = Campaign | Gang | Game

KINDS: dict[str, type[Document]] = {"campaign": Campaign, "gang": Gang, "game": Game}


def kind_of(document: Document) -> str:
    return next(kind for kind, shape in KINDS.items() if isinstance(document, shape))


def decode(kind: str, body: str) -> Document:
    if kind not in KINDS:
        raise msgspec.DecodeError(f"unknown kind of record “{kind}”")
    if KINDS[kind] is Gang:
        return from_stored(msgspec.json.decode(body, type=StoredGang))
    document: Document = msgspec.json.decode(body, type=KINDS[kind])
    return document


def encode(document: Document) -> str:
    """A game goes without its defaults, as long as it then reads back just as it is."""
    if isinstance(document, Game):
        body = lean.encode(document)
        if decode("game", body) == document:
            return body
    stored = to_stored(document) if isinstance(document, Gang) else document
    body = msgspec.json.encode(stored).decode()
    decode(kind_of(document), body)  # msgspec will write values that it then refuses to read.
    return body


def checksum(body: str | bytes) -> int:
    """SQLite checks its own structure, but would not notice one changed digit."""
    return zlib.crc32(body.encode() if isinstance(body, str) else body)


def picture_id(picture: bytes) -> str:
    import hashlib  # Kept out of start-up.

    return hashlib.sha256(picture).hexdigest()[:32]


@lru_cache(maxsize=8)  # What one Undo step has after it, the next has before it.
def pack(body: str | None) -> bytes | None:
    return None if body is None else zlib.compress(body.encode())


def unpack(kind: str, blob: bytes) -> Document:
    return decode(kind, zlib.decompress(blob).decode())


def is_finished(document: Document) -> bool:
    return isinstance(document, Game) and document.stage == "finished"


def results(document: Document) -> list[Result]:
    if not isinstance(document, Game) or not is_finished(document) or document.is_void:
        return []
    return [
        Result(
            document.id,
            side.gang_id,
            side.name,
            document.date,
            document.scenario.name if document.scenario else "",
            document.result_for(side.gang_id),
            document.round,
            (side.after or side.before).rating,
            (side.after or side.before).wealth,
        )
        for side in document.sides
    ]
