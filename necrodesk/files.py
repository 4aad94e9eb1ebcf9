"""Writing files so that nobody ever sees half of one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from necrodesk.errors import Refused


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
        raise Refused(f"Could not write {path}: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
