"""Writing files so that nobody ever sees half of one, and saying why a file cannot be used."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from necrodesk.errors import Refused

_ON_WINDOWS = sys.platform == "win32"
# Where the system's own words would not tell a player what is wrong.
_CAUSES = {
    errno.ENAMETOOLONG: "its name or its path is too long",
    errno.ELOOP: "its links go round in a circle",
    errno.EISDIR: "it is a folder",
    errno.ENOTDIR: "a part of its path is a file, not a folder",
    errno.EEXIST: "a part of its path is a file, not a folder",  # on making a folder
    errno.ENOSPC: "the disk is full",
    errno.EROFS: "the disk is read-only",
}


def _why_windows_denies(path: str) -> str:
    """It says "Access is denied" of all these."""
    if os.path.isdir(path):  # noqa: PTH112  (never raises)
        return _CAUSES[errno.EISDIR]
    if not os.access(path, os.F_OK):
        return "its folder is protected"
    if not os.access(path, os.W_OK):
        return "it is read-only"
    return "it is protected, or open in another program. If it is open, close it first"


def cause_of(error: OSError) -> str:
    if _ON_WINDOWS and isinstance(error, PermissionError) and error.filename:
        return _why_windows_denies(error.filename2 or error.filename)
    return _CAUSES.get(error.errno or 0) or error.strerror or str(error)


def in_words(error: OSError) -> str:
    return f"{error.filename or 'A file'} could not be used: {cause_of(error)}."


def is_there(path: Path) -> bool:
    """Refuses a path that the system cannot follow, which is not the same as a missing file."""
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError as error:
        raise Refused(in_words(error)) from error
    return True


def _wait_for_disk(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There, fsync leaves the data in the drive's own cache.
        import fcntl

        with suppress(OSError):  # A network disk cannot do this.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _wait_for_names_in(folder: Path) -> None:
    """A power cut could otherwise undo a rename. Windows and some disks have no way to wait."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _wait_for_disk(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Yields an empty file beside `path`, which takes its place only if the block succeeds."""
    draft = path.parent / f".necrodesk-{os.urandom(6).hex()}.part"
    try:
        draft.touch(exist_ok=False)
        yield draft
        with draft.open("r+b") as written:
            _wait_for_disk(written.fileno())
        draft.replace(path)
        _wait_for_names_in(path.parent)
    except OSError as error:
        raise Refused(f"Could not write {path}: {cause_of(error)}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
