"""What can go wrong with a campaign file, in words that a player can act on."""

import os
import sqlite3
from pathlib import Path

from necrodesk.errors import Refused

# SQLite's own limit is 512 bytes, which must also hold "-journal" or the name of a draft.
_LONGEST_PATH = 480
_LONGEST_FILE_NAME = 247


class Stale(Refused):
    """Another writer got there first."""


class Unwritable(Refused):
    """The campaign is sound, but the place where it is kept takes no writes."""


class ReadOnly(Unwritable):
    """Permissions forbid a write."""


class Replaced(Unwritable):
    """The file is no longer the campaign that is open, so a copy is the way on."""


class Lost(Refused):
    """The file is damaged or gone, so a backup is the way on."""

    def __init__(self, path: Path, message: str) -> None:
        super().__init__(message)
        self.path = path


def damaged(path: Path, cause: object) -> Lost:
    return Lost(path, f"{path.name} is damaged: {cause}. It has been left as it is.")


def not_understood(path: Path, cause: object) -> Lost:
    """Its checksums are right, so it is as some Necrodesk wrote it."""
    return Lost(
        path,
        f"{path.name} holds something that this Necrodesk does not know: {cause}. Open it with "
        "the Necrodesk that saved it, or restore a backup. It has been left as it is.",
    )


def gone(path: Path) -> Replaced:
    return Replaced(f"{path.name} has been moved, removed or replaced, so nothing can be saved.")


def overwritten(path: Path) -> Replaced:
    return Replaced(
        f"{path.name} has been replaced by another copy, or cut short, so nothing can be saved. "
        "It has been left as it is."
    )


def spoilt(lost: Lost) -> Replaced:
    """Damage that came while the campaign was open."""
    return Replaced(f"{lost} Nothing can be saved to it.")


def _too_long(path: Path) -> str:
    if len(os.fsencode(path.name)) > _LONGEST_FILE_NAME:
        return "its name is too long. Choose a shorter one"
    if len(os.fsencode(path.resolve())) > _LONGEST_PATH:
        return "its path is too long. Keep it in a folder that is less deep"
    return ""


_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full. Free some space, then try again",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_PERM: "the file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder is read-only or out of reach",
    sqlite3.SQLITE_BUSY: "another program has it locked. Close that program, then try again",
    sqlite3.SQLITE_LOCKED: "another program has it locked. Close that program, then try again",
    sqlite3.SQLITE_IOERR: "the disk gave an error. It may be full, failing or unplugged",
    sqlite3.SQLITE_NOMEM: "the computer has run out of memory",
    sqlite3.SQLITE_PROTOCOL: "its disk does not lock files properly. Keep it on this computer",
}
# SQLite has no code of their own for these, which all mean that the file's contents are wrong.
_SIGNS_OF_DAMAGE = (
    "no such table",
    "no such column",
    "has no column",
    "malformed",
    "unsupported file format",
)


def _is_damage(primary_code: int, error: sqlite3.Error) -> bool:
    if primary_code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return True
    return any(sign in str(error) for sign in _SIGNS_OF_DAMAGE)


def read_only(path: Path) -> ReadOnly:
    cause = _CAUSES[sqlite3.SQLITE_READONLY]
    return ReadOnly(f"{path.name} could not be saved: {cause}. Nothing was changed.")


def explained(path: Path, doing: str, error: sqlite3.Error) -> Refused:
    # Python's own errors have no code, and come of stored text that is not UTF-8.
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
    if code == sqlite3.SQLITE_READONLY_DBMOVED:
        return gone(path)
    if isinstance(error, sqlite3.ProgrammingError | sqlite3.IntegrityError):
        return Refused(f"{path.name} could not be {doing}: {error}. Nothing was changed.")
    primary = code & 0xFF  # The high bytes only refine it.
    if _is_damage(primary, error):
        return damaged(path, error)
    cause = _CAUSES.get(primary, f"SQLite says “{error}”")
    if primary == sqlite3.SQLITE_CANTOPEN:
        cause = _too_long(path) or cause
    kind = ReadOnly if primary == sqlite3.SQLITE_READONLY else Unwritable
    return kind(f"{path.name} could not be {doing}: {cause}. Nothing was changed.")
