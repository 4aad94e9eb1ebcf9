"""Keeping the garbage collector out of start-up."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def building_to_last() -> Iterator[None]:
    """For modules and the window, which are never garbage. Later collections pass them by too."""
    gc.disable()
    try:
        yield
        gc.freeze()
    finally:
        gc.enable()
