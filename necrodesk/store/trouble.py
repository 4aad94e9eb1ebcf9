"""What can go wrong with a campaign file, in words that a player can act on."""

import sqlite3
from pathlib import Path

from necrodesk.errors import Refused


class Stale(Refused):
    """Another writer got there first."""


class Unwritable(Refused):
    """The campaign is sound, but the place where it is kept takes no writes."""


class Lost(Refused):
    """The file is damaged or gone, so a backup is the way on."""

    def __init__(self, path: Path, message: str) -> None:
        super().__init__(message)
        self.path = path


def damaged(path: Path, cause: object) -> Lost:
    return Lost(path, f"{path.name} is damaged: {cause}. It has been left as it is.")


def gone(path: Path) -> Unwritable:
    return Unwritable(f"{path.name} has been moved, removed or replaced, so nothing can be saved.")


_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full. Free some space, then try again",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_PERM: "the file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder is read-only or out of reach",
    sqlite3.SQLITE_BUSY: "another program has it locked. Close that program, then try again",
    sqlite3.SQLITE_LOCKED: "another program has it locked. Close that program, then try again",
    sqlite3.SQLITE_IOERR: "the disk gave an error. It may be full, failing or unplugged",
}


def explained(path: Path, doing: str, error: sqlite3.Error) -> Refused:
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
    if code == sqlite3.SQLITE_READONLY_DBMOVED:
        return gone(path)
    if isinstance(error, sqlite3.ProgrammingError | sqlite3.IntegrityError):
        return Refused(f"{path.name} could not be {doing}: {error}. Nothing was changed.")
    cause = _CAUSES.get(code & 0xFF)  # The low byte is the primary code.
    if cause is None:
        return damaged(path, error)
    return Unwritable(f"{path.name} could not be {doing}: {cause}. Nothing was changed.")
