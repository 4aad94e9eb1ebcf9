"""Writing files so that nobody ever sees half of one, and saying why a file cannot be used."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from necrodesk.errors import Refused

# Where the system's own words would not tell a player what is wrong.
_CAUSES = {
    errno.ENAMETOOLONG: "its name or its path is too long",
    errno.ELOOP: "its links go round in a circle",
    errno.EISDIR: "it is a folder",
    errno.ENOTDIR: "a part of its path is a file, not a folder",
    errno.ENOSPC: "the disk is full",
    errno.EROFS: "the disk is read-only",
}


def cause_of(error: OSError) -> str:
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


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Yields an empty file beside `path`, which takes its place only if the block succeeds."""
    draft = path.parent / f".necrodesk-{os.urandom(6).hex()}.part"
    try:
        draft.touch(exist_ok=False)
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    except OSError as error:
        raise Refused(f"Could not write {path}: {cause_of(error)}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
