"""Conversations in SQLite. A turn holds only its conversation's lock, and no transaction, while it runs."""

import sqlite3
import time
from collections.abc import Sequence

from dialog_nlu.store.base import REPLIES_KEPT, Finished, Store, Stored
from dialog_nlu.store.sqlite.batches import Batcher
from dialog_nlu.store.sqlite.database import StoreFile
from dialog_nlu.store.sqlite.knowledge import SQLiteExamples, SQLiteWords

_SWEEP_SECONDS = 1.0
_SWEPT_AT_ONCE = 50
_WRITERS_A_COMMIT = 256

_READ = """
    SELECT CAST(state AS BLOB),
        (SELECT CAST(reply AS BLOB) FROM replies WHERE conversation = number AND message_id = ?), expires
    FROM conversations WHERE id = ?"""
# Each takes a whole batch, as a thread has to win the GIL back after every statement, with other workers waiting.
_SAVE_STATES = """
    INSERT INTO conversations (id, state, expires) VALUES {rows}
    ON CONFLICT (id) DO UPDATE SET state = excluded.state, expires = excluded.expires"""
_LAST_POSITION = "(SELECT coalesce(max(position), 0) FROM replies WHERE conversation = number)"
_SAVE_REPLIES = f"""
    INSERT INTO replies SELECT number, {_LAST_POSITION} + 1, column2, column3
    FROM (VALUES {{rows}}) CROSS JOIN conversations ON id = column1"""
_DROP_OLDEST_REPLIES = f"""
    DELETE FROM replies WHERE (conversation, position) IN (
        SELECT number, {_LAST_POSITION} - {REPLIES_KEPT} FROM conversations WHERE id IN (VALUES {{rows}}))"""
_SWEEP = "DELETE FROM conversations WHERE number IN (SELECT number FROM conversations WHERE expires <= ? LIMIT ?)"


class SQLiteStore(Store):
    def __init__(self, path: str, *, create: bool = True) -> None:
        super().__init__()
        self._file = StoreFile(path, create)
        self.words, self.examples = SQLiteWords(self._file), SQLiteExamples(self._file)
        self._next_sweep = 0.0
        self._batcher = Batcher[list[Finished]](_WRITERS_A_COMMIT)

    def close(self) -> None:
        self._file.close()

    def _begin(self, key: str, message: str | None) -> Stored:
        with self._file.reporting():
            if not self._file.locks.acquire(f"conversation {key}", self.patience):
                raise self.busy()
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

    def _commit(self, turns: list[Finished]) -> None:
        self._batcher.write(turns, self._commit_all)

    def _commit_all(self, groups: list[list[Finished]]) -> None:
        turns = [turn for group in groups for turn in group]
        replies = [(turn.key, turn.answered[0], turn.answered[1].decode()) for turn in turns if turn.answered]
        with self._file.transaction() as sql:
            now = time.time()
            _run_on_rows(sql, _SAVE_STATES, [(turn.key, turn.state.decode(), now + turn.ttl) for turn in turns])
            if replies:
                _run_on_rows(sql, _SAVE_REPLIES, replies)
                _run_on_rows(sql, _DROP_OLDEST_REPLIES, [reply[:1] for reply in replies])
            if now >= self._next_sweep:
                self._sweep(sql, now)

    def _sweep(self, sql: sqlite3.Connection, now: float) -> None:
        """Remove expired conversations a few at a time, so that no one turn pays for many."""
        if sql.execute(_SWEEP, (now, _SWEPT_AT_ONCE)).rowcount < _SWEPT_AT_ONCE:
            self._next_sweep = now + _SWEEP_SECONDS

    def _erase(self, key: str) -> None:
        with self._file.transaction() as sql:
            sql.execute("DELETE FROM conversations WHERE id = ?", (key,))


def _run_on_rows(sql: sqlite3.Connection, statement: str, rows: Sequence[tuple[object, ...]]) -> None:
    placeholders = ",".join([f"({','.join('?' * len(rows[0]))})"] * len(rows))
    sql.execute(statement.format(rows=placeholders), [value for row in rows for value in row])
