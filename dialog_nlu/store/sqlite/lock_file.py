"""Named locks between processes: each is one byte of an empty file, which the system frees when its holder dies."""

import errno
import os
import sys
import threading
import weakref
from hashlib import blake2b
from pathlib import Path

from dialog_nlu.store.locks import KeyedLocks, attempts

if sys.platform == "win32":
    import msvcrt

    _seeking = threading.Lock()

    def _set_lock(descriptor: int, offset: int, held: bool) -> None:
        with _seeking:
            os.lseek(descriptor, offset % 2**31, os.SEEK_SET)
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK if held else msvcrt.LK_UNLCK, 1)
else:
    import fcntl

    def _set_lock(descriptor: int, offset: int, held: bool) -> None:
        fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if held else fcntl.LOCK_UN, 1, offset)


class LockFile:
    """Get one with `lock_file`. The system's locks belong to a whole process, so it must open the file only once."""

    def __init__(self, path: Path, mode: int) -> None:
        self._descriptor = os.open(path, os.O_RDWR | os.O_CREAT, mode)
        self._threads = KeyedLocks()
        weakref.finalize(self, os.close, self._descriptor).atexit = False

    def acquire(self, name: str, patience: float) -> bool:
        if not self._threads.acquire(name, patience):
            return False
        acquired = False
        try:
            # Polled, since a blocking call has no time limit and takes two busy threads for a deadlock.
            acquired = any(self._try(name) for _ in attempts(patience))
        finally:
            if not acquired:
                self._threads.release(name)
        return acquired

    def release(self, name: str) -> None:
        try:
            _set_lock(self._descriptor, _offset(name), False)
        finally:
            self._threads.release(name)

    def _try(self, name: str) -> bool:
        try:
            _set_lock(self._descriptor, _offset(name), True)
        except OSError as error:
            if error.errno not in (errno.EACCES, errno.EAGAIN):
                raise
            return False
        return True


def _offset(name: str) -> int:
    """Part of the file format: all versions that share a store must agree on it."""
    return int.from_bytes(blake2b(name.encode(), digest_size=7).digest())


_open: weakref.WeakValueDictionary[Path, LockFile] = weakref.WeakValueDictionary()
_opening = threading.Lock()


def lock_file(database: Path) -> LockFile:
    path = Path(f"{database}-locks")
    with _opening:
        found = _open.get(path) if path.exists() else None
        if found is None:
            found = _open[path] = LockFile(path, database.stat().st_mode & 0o666)
        return found
