"""Conversations in SQLite. A turn holds only its conversation's lock, and no transaction, while it runs."""

import sqlite3
import time

from dialog_nlu.store.base import REPLIES_KEPT, Store, Stored
from dialog_nlu.store.sqlite.database import StoreFile
from dialog_nlu.store.sqlite.knowledge import SQLiteExamples, SQLiteWords

_SWEEP_SECONDS = 1.0
_SWEPT_AT_ONCE = 50

_READ = """
    SELECT CAST(state AS BLOB),
        (SELECT CAST(reply AS BLOB) FROM replies WHERE conversation = number AND message_id = ?), expires
    FROM conversations WHERE id = ?"""
_SAVE_STATE = """
    INSERT INTO conversations (id, state, expires) VALUES (?, ?, ?)
    ON CONFLICT (id) DO UPDATE SET state = excluded.state, expires = excluded.expires"""
_LAST_REPLY = """
    SELECT number, (SELECT coalesce(max(position), 0) FROM replies WHERE conversation = number)
    FROM conversations WHERE id = ?"""
_SWEEP = "DELETE FROM conversations WHERE number IN (SELECT number FROM conversations WHERE expires <= ? LIMIT ?)"


class SQLiteStore(Store):
    def __init__(self, path: str, *, create: bool = True) -> None:
        super().__init__()
        self._file = StoreFile(path, create)
        self.words, self.examples = SQLiteWords(self._file), SQLiteExamples(self._file)
        self._next_sweep = 0.0

    def close(self) -> None:
        self._file.close()

    def _begin(self, key: str, message: str | None) -> Stored:
        with self._file.reporting():
            if not self._file.locks.acquire(f"conversation {key}", self.patience):
                raise self._busy()
        try:
            stored, expired = self._look_up(key, message)
            if expired:  # Its replies must not pass to the conversation that starts now.
                self._erase(key)
        except BaseException:
            self._end(key)
            raise
        return stored

    def _end(self, key: str) -> None:
        self._file.locks.release(f"conversation {key}")

    def _read(self, key: str, message: str | None) -> Stored:
        return self._look_up(key, message)[0]

    def _look_up(self, key: str, message: str | None) -> tuple[Stored, bool]:
        for state, reply, expires in self._file.rows(_READ, (message, key)):
            return (Stored(state, reply), False) if expires > time.time() else (Stored(), True)
        return Stored(), False

    def _commit(self, key: str, state: bytes, answered: tuple[str, bytes] | None, ttl: float) -> None:
        with self._file.transaction() as sql:
            now = time.time()
            sql.execute(_SAVE_STATE, (key, state.decode(), now + ttl))
            if answered:
                number, last = sql.execute(_LAST_REPLY, (key,)).fetchone()
                sql.execute(
                    "INSERT INTO replies VALUES (?, ?, ?, ?)", (number, last + 1, answered[0], answered[1].decode())
                )
                if last >= REPLIES_KEPT:
                    sql.execute(
                        "DELETE FROM replies WHERE conversation = ? AND position <= ?",
                        (number, last + 1 - REPLIES_KEPT),
                    )
            if now >= self._next_sweep:
                self._sweep(sql, now)

    def _sweep(self, sql: sqlite3.Connection, now: float) -> None:
        """Remove expired conversations a few at a time, so that no one turn pays for many."""
        if sql.execute(_SWEEP, (now, _SWEPT_AT_ONCE)).rowcount < _SWEPT_AT_ONCE:
            self._next_sweep = now + _SWEEP_SECONDS

    def _erase(self, key: str) -> None:
        with self._file.transaction() as sql:
            sql.execute("DELETE FROM conversations WHERE id = ?", (key,))
