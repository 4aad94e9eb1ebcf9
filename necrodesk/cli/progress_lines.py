"""Telling a terminal how long work is going, such as bringing a large old file up to date."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

from necrodesk import progress

_BETWEEN_LINES = 2.0  # seconds


@contextmanager
def telling_progress() -> Iterator[None]:
    """Only for work whose length is known, and which has gone on for a while."""
    last: tuple[str, float] = "", 0.0  # what was being done, and since when nothing has been said

    def tell(doing: str, share: float | None) -> None:
        nonlocal last
        now = time.monotonic()
        if doing != last[0] or not share:
            last = doing, now
        elif now - last[1] >= _BETWEEN_LINES:
            click.echo(f"{doing}: {share:.0%}", err=True)
            last = doing, now

    progress.watchers.append(tell)
    try:
        yield
    finally:
        progress.watchers.remove(tell)
