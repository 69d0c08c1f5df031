"""Keeping Python's garbage collector out of work that only builds."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """For making many objects and no cyclic garbage, where looking for it can take as long as the work."""
    if not gc.isenabled():  # The program, or another thread, has paused it and will resume it.
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
