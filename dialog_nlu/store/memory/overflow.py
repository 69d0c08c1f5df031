"""Where the memory store puts idle conversations: SQLite's temporary database, a file with no name."""

import logging
import os
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from dialog_nlu.errors import StoreError

if TYPE_CHECKING:
    import sqlite3

_SCHEMA = """
    PRAGMA secure_delete = ON;
    CREATE TABLE records (key TEXT PRIMARY KEY, record BLOB NOT NULL, expires REAL NOT NULL);
    CREATE INDEX records_by_expiry ON records (expires);"""
_SWEEP = "DELETE FROM records WHERE rowid IN (SELECT rowid FROM records WHERE expires <= ? LIMIT ?)"
_SWEEP_SECONDS = 1.0
_SWEPT_AT_ONCE = 50
_RETRY_SECONDS = 60.0

_logger = logging.getLogger("dialog_nlu")


class Overflow:
    """For one thread at a time. Nothing is opened before the first `put`."""

    def __init__(self) -> None:
        self._by_process: dict[int, sqlite3.Connection] = {}
        """A fork must neither use nor close its parent's file."""
        self._next_try = self._next_sweep = 0.0

    def put(self, key: str, record: bytes, expires: float) -> bool:
        """False if there is nowhere to write, so that the caller keeps the record."""
        import sqlite3

        if time.monotonic() < self._next_try:
            return False
        try:
            if os.getpid() not in self._by_process:
                opened = sqlite3.connect("", check_same_thread=False)
                opened.executescript(_SCHEMA)
                self._by_process[os.getpid()] = opened
            with self._by_process[os.getpid()] as file:
                file.execute("REPLACE INTO records VALUES (?, ?, ?)", (key, record, expires))
        except sqlite3.Error as error:
            _logger.warning("idle conversations stay in memory, as no temporary file can be written: %s", error)
            self._next_try = time.monotonic() + _RETRY_SECONDS
            return False
        return True

    def sweep(self) -> None:
        """Erase expired records a few at a time, so that no one turn pays for many."""
        if self._by_process and time.monotonic() >= self._next_sweep and (file := self._by_process.get(os.getpid())):
            self._next_sweep = time.monotonic() + _SWEEP_SECONDS
            with suppress(file.Error), file:
                if file.execute(_SWEEP, (time.time(), _SWEPT_AT_ONCE)).rowcount == _SWEPT_AT_ONCE:
                    self._next_sweep = 0.0

    def take(self, key: str) -> bytes | None:
        if not (file := self._by_process.get(os.getpid())):
            return None
        try:
            with file:
                found = file.execute("SELECT record FROM records WHERE key = ?", (key,)).fetchone()
                if found:
                    file.execute("DELETE FROM records WHERE key = ?", (key,))
        except file.Error as error:
            raise StoreError(f"the temporary file of idle conversations failed ({error}): free some space") from error
        return bytes(found[0]) if found else None
