"""Words and examples in SQLite."""

import sqlite3
import time
from collections.abc import Iterator, Sequence

from dialog_nlu.store.base import Examples, Words
from dialog_nlu.store.records import ExampleLine, Found, IndexedExample, TaughtWord, UnknownWord, digest, filed_under
from dialog_nlu.store.sqlite.database import StoreFile

_PAGE = 5_000

_COUNT = """
    INSERT INTO unknown_words SELECT :key, :word, :category, :confidence, :times, :now
    WHERE NOT EXISTS (SELECT 1 FROM taught_words WHERE key = :key)
    ON CONFLICT (key) DO UPDATE SET
        word = CASE WHEN :confidence >= confidence THEN :word ELSE word END,
        category = CASE WHEN :confidence >= confidence THEN :category ELSE category END,
        confidence = max(confidence, :confidence), times = times + :times, last_met = :now"""
_TRIM = """
    DELETE FROM unknown_words WHERE rowid IN (
        SELECT rowid FROM unknown_words ORDER BY times, last_met
        LIMIT max(0, (SELECT count(*) FROM unknown_words) - ?))"""
_FIND = """
    SELECT line, filed.from_log, model, entries, place
    FROM example_keys AS filed CROSS JOIN example_entries USING (example) CROSS JOIN examples ON number = example
    WHERE key = ? ORDER BY filed.from_log, filed.example DESC, place DESC LIMIT ?"""


class SQLiteWords(Words):
    def __init__(self, file: StoreFile) -> None:
        self._file = file

    def revision(self) -> str:
        return self._file.revision("words")

    def taught(self) -> list[TaughtWord]:
        return [
            TaughtWord(*row)
            for row in self._file.rows("SELECT word, category, canonical FROM taught_words ORDER BY key")
        ]

    def teach(self, words: Sequence[TaughtWord]) -> None:
        rows = [(word.key, *word) for word in words]
        with self._file.revising("words") as sql:
            sql.executemany("REPLACE INTO taught_words VALUES (?, ?, ?, ?)", rows)
            sql.executemany("DELETE FROM unknown_words WHERE key = ?", (row[:1] for row in rows))

    def forget(self, keys: Sequence[str]) -> None:
        with self._file.revising("words") as sql:
            for table in ("taught_words", "unknown_words"):
                sql.executemany(f"DELETE FROM {table} WHERE key = ?", ((key,) for key in keys))

    def unknown(self) -> list[UnknownWord]:
        query = "SELECT word, category, confidence, times FROM unknown_words ORDER BY times DESC, last_met DESC"
        return [UnknownWord(*row) for row in self._file.rows(query)]

    def count_unknown(self, words: Sequence[UnknownWord]) -> None:
        rows = [{"key": word.key, "now": time.time(), **word._asdict()} for word in words]
        with self._file.transaction() as sql:
            sql.executemany(_COUNT, rows)
            sql.execute(_TRIM, (self.max_unknown,))


class SQLiteExamples(Examples):
    def __init__(self, file: StoreFile) -> None:
        self._file = file

    def revision(self) -> str:
        return self._file.revision("examples")

    def put(self, examples: Sequence[IndexedExample]) -> int:
        # What can be done beforehand is, as turns wait while the transaction is open.
        prepared = [(indexed, digest(indexed.example.line), indexed.entries()) for indexed in examples]
        added, keys = 0, {}
        with self._file.revising("examples") as sql:
            for ((line, from_log, is_loaded), model, words), name, entries in prepared:
                known = sql.execute("SELECT number, from_log FROM examples WHERE digest = ?", (name,)).fetchone()
                if known and from_log and not known[1]:
                    continue
                if known:
                    _remove(sql, known[0])
                added += not known
                row = (known[0] if known else None, line, name, from_log, is_loaded)
                number = sql.execute("INSERT INTO examples VALUES (?, ?, ?, ?, ?)", row).lastrowid
                sql.execute("INSERT INTO example_entries VALUES (?, ?, ?)", (number, model, entries))
                keys[number] = [(key, from_log, number, place) for place, word in enumerate(words) for key in word.keys]
            filed = sorted(row for rows in keys.values() for row in rows)
            sql.executemany("INSERT OR IGNORE INTO example_keys VALUES (?, ?, ?, ?)", filed)
        return added

    def remove(self, numbers: Sequence[int]) -> None:
        with self._file.revising("examples") as sql:
            for number in numbers:
                _remove(sql, number)

    def scan(self) -> Iterator[tuple[int, ExampleLine]]:
        query = "SELECT number, line, from_log, own_category FROM examples WHERE number > ? ORDER BY number LIMIT ?"
        number = 0
        while rows := self._file.rows(query, (number, _PAGE)):
            for number, line, from_log, is_loaded in rows:
                yield number, ExampleLine(line, bool(from_log), bool(is_loaded))

    def to_load(self) -> list[str]:
        return [line for (line,) in self._file.rows("SELECT line FROM examples WHERE own_category ORDER BY number")]

    def find(self, keys: Sequence[str], most: int) -> list[list[Found]]:
        return [list(map(Found._make, self._file.rows(_FIND, (key, most)))) for key in keys]


def _remove(sql: sqlite3.Connection, number: int) -> None:
    query = "SELECT from_log, entries FROM examples JOIN example_entries ON example = number WHERE number = ?"
    for from_log, entries in sql.execute(query, (number,)).fetchall():
        sql.executemany(
            "DELETE FROM example_keys WHERE key = ? AND from_log = ? AND example = ? AND place = ?",
            ((key, from_log, number, place) for key, place in filed_under(entries)),
        )
    sql.execute("DELETE FROM examples WHERE number = ?", (number,))
