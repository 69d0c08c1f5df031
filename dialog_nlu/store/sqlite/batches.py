"""Group commit: the turns that finish while one write is being synced to disk share the next."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from dialog_nlu.errors import StoreError

_T = TypeVar("_T")


@dataclass(eq=False)
class _Batch(Generic[_T]):
    items: list[_T] = field(default_factory=list)
    done: threading.Event = field(default_factory=threading.Event)
    problem: str | None = "the turn was not stored, as its write was interrupted: try again"


class Batcher(Generic[_T]):
    """Whoever starts a batch writes it, and others join it while it waits for the batch before."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._open: _Batch[_T] | None = None
        self._joining, self._writing = threading.Lock(), threading.Lock()

    def write(self, item: _T, write_all: Callable[[list[_T]], None]) -> None:
        """Return once the item is written. If that fails, so does every call of its batch."""
        with self._joining:
            if self._open is None or len(self._open.items) >= self._most:
                self._open = _Batch()
            batch, is_leader = self._open, not self._open.items
            batch.items.append(item)
        if is_leader:
            self._lead(batch, write_all)
            return
        try:
            batch.done.wait()
        finally:
            batch.done.wait()  # Even after Ctrl-C, the conversation must stay locked until its write is over.
        if batch.problem:
            raise StoreError(batch.problem)

    def _lead(self, batch: _Batch[_T], write_all: Callable[[list[_T]], None]) -> None:
        try:
            with self._writing:
                self._close(batch)
                write_all(batch.items)
            batch.problem = None
        except StoreError as error:
            batch.problem = str(error)
            raise
        finally:
            self._close(batch)
            batch.done.set()

    def _close(self, batch: _Batch[_T]) -> None:
        with self._joining:
            if self._open is batch:
                self._open = None
