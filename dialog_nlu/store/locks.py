"""Waiting for a lock."""

import threading
import time
from collections.abc import Iterator


class KeyedLocks:
    """A lock for each key, which exists only while it is held or awaited."""

    def __init__(self) -> None:
        self._guard = threading.Lock()
        self._locks: dict[str, tuple[threading.Lock, int]] = {}

    def acquire(self, key: str, patience: float) -> bool:
        with self._guard:
            lock, users = self._locks.get(key) or (threading.Lock(), 0)
            self._locks[key] = (lock, users + 1)
        acquired = False
        try:
            acquired = lock.acquire(timeout=patience)
        finally:
            if not acquired:
                self._leave(key)
        return acquired

    def release(self, key: str) -> None:
        self._leave(key).release()

    def _leave(self, key: str) -> threading.Lock:
        with self._guard:
            lock, users = self._locks.pop(key)
            if users > 1:
                self._locks[key] = (lock, users - 1)
        return lock


def attempts(patience: float) -> Iterator[None]:
    """Yield at once, and then after short pauses until `patience` seconds have passed."""
    start = time.monotonic()
    yield
    while (waited := time.monotonic() - start) < patience:
        time.sleep(min(0.0001 + waited / 10, 0.01))
        yield
