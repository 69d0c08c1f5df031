"""Keeping Python's garbage collector out of work that only builds."""

import gc
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

_LONG_TEXT = 300
_NO_PAUSE = nullcontext()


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


def paused_if_long(text: str) -> AbstractContextManager[None]:
    """Only long text sets off full collections, which would make it take more than its share of time."""
    return collector_paused() if len(text) > _LONG_TEXT else _NO_PAUSE
