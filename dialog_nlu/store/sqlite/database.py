"""Opening the file safely, and running transactions on it."""

import os
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any
from weakref import WeakSet

from sqlite_utils import Database

from dialog_nlu.errors import StoreError
from dialog_nlu.store.sqlite import schema
from dialog_nlu.store.sqlite.lock_file import lock_file

_PATIENCE = 20.0
_CHECKED_BYTES = 64 * 2**20
"""A larger file takes too long to read through at every start. Its damage is reported when it is met."""
_SMALLEST_PAGE = 512
_WRITER = "writer"
_SETTINGS = ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON", f"journal_size_limit = {2**24}")
_DAMAGED = "is damaged, or is not a dialog-nlu store: restore it from a backup, or name another file"
_BUSY = "is being kept locked by another program: try again"
_PROBLEMS = {
    sqlite3.SQLITE_FULL: "cannot be written, as the disk is full: free some space and try again",
    sqlite3.SQLITE_IOERR: "cannot be read or written: check that the disk is not full or failing, and try again",
    sqlite3.SQLITE_BUSY: _BUSY,
    sqlite3.SQLITE_READONLY: "is read-only: allow writing to it and to its folder",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened: it must be a file that you can write, in a folder that you can write",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


class _Connection:
    """Opened on first use, and used by one thread at a time."""

    def __init__(self, path: Path) -> None:
        self.lock = threading.Lock()
        self._path = path
        self._db: Database | None = None
        _connections.add(self)

    def db(self) -> Database:
        if self._db is None:
            db = _connect(self._path, "rw")
            for setting in _SETTINGS:
                db.execute(f"PRAGMA {setting}")
            self._db = db
        return self._db

    def close(self) -> None:
        if self._db is not None:
            self._db.close()
            self._db = None


def _connect(path: Path, mode: str) -> Database:
    uri = f"{path.as_uri()}?mode={mode}"
    connection = sqlite3.connect(uri, _PATIENCE, isolation_level=None, check_same_thread=False, uri=True)
    return Database(connection, execute_plugins=False, recursive_triggers=False)


class StoreFile:
    """Reads have a connection of their own, so they never wait for a write."""

    def __init__(self, name: str, create: bool) -> None:
        self._name = name
        self._path = Path(os.path.realpath(os.path.expanduser(name)))  # noqa: PTH111 (never raises, unlike Path's)
        self._reader, self._writer = _Connection(self._path), _Connection(self._path)
        with self.reporting():
            if create:
                with suppress(FileExistsError):
                    self._path.touch(0o600, exist_ok=False)
            elif not self._path.exists():
                raise self._error("does not exist: give the same --store as the bot has")
            version = self._inspect()
            self.locks = lock_file(self._path)
            with self._sole_writer() as db:
                db.enable_wal()
                if version < schema.FORMAT:
                    with db.atomic():
                        schema.migrations.apply(db)

    def _inspect(self) -> int:
        """The file's format, or 0 if it is empty. A file that is refused is not changed."""
        if self._path.exists() and not self._path.is_file():
            raise self._error(f"is a {'folder' if self._path.is_dir() else 'device'}: name a file, such as bot.db")
        size = self._path.stat().st_size
        if 0 < size < _SMALLEST_PAGE:
            raise self._error(_DAMAGED)
        # Closing a writable connection would fold a log into the file, and a read-only one would leave a log behind.
        with closing(_connect(self._path, "ro" if Path(f"{self._path}-wal").exists() else "rw")) as db:
            application, version, objects = db.execute(
                "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
            ).fetchone()
            if application != schema.APPLICATION_ID and (application or version or objects):
                raise self._error("is another program's database: give dialog-nlu a file of its own")
            self._check_format(version)
            if size <= _CHECKED_BYTES and db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise self._error(_DAMAGED)
        return int(version)

    def _check_format(self, version: int) -> None:
        if version > schema.FORMAT:
            raise self._error(f"has format {version}, and this version reads up to {schema.FORMAT}: upgrade dialog-nlu")

    def rows(self, sql: str, parameters: Sequence[Any] = ()) -> list[Any]:
        with self._reader.lock:
            try:
                return self._reader.db().execute(sql, parameters).fetchall()
            except sqlite3.Error as error:
                raise self._failure(error) from error

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self.reporting(), self._sole_writer() as db:
            connection = db.conn
            try:
                connection.execute("BEGIN IMMEDIATE")  # Database.atomic() would fail, not wait, behind a writer.
                self._check_format(connection.execute("PRAGMA user_version").fetchone()[0])
                yield connection
                connection.execute("COMMIT")
            finally:
                db.rollback()

    @contextmanager
    def _sole_writer(self) -> Iterator[Database]:
        """Workers queue here, since SQLite's own waiting sleeps for up to 100 ms at a time."""
        if not self.locks.acquire(_WRITER, _PATIENCE):
            raise self._error(_BUSY)
        try:
            with self._writer.lock:
                yield self._writer.db()
        finally:
            self.locks.release(_WRITER)

    def revision(self, subject: str) -> str:
        rows = self.rows("SELECT revision FROM revisions WHERE subject = ?", (subject,))
        return rows[0][0] if rows else ""

    @contextmanager
    def revising(self, subject: str) -> Iterator[sqlite3.Connection]:
        """A transaction that running workers will notice."""
        with self.transaction() as connection:
            yield connection
            connection.execute("REPLACE INTO revisions VALUES (?, hex(randomblob(8)))", (subject,))

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise self._failure(error) from error

    def close(self) -> None:
        for connection in (self._reader, self._writer):
            with connection.lock:
                connection.close()

    def _failure(self, error: Exception) -> StoreError:
        if isinstance(error, FileNotFoundError):
            return self._error("is in a folder that does not exist: create the folder")
        if isinstance(error, OSError):
            return self._error(f"cannot be used: {error.strerror}")
        return self._error(_PROBLEMS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, f"{_DAMAGED} ({error})"))

    def _error(self, problem: str) -> StoreError:
        return StoreError(f"the store {self._name} {problem}")


_connections: WeakSet[_Connection] = WeakSet()
_held_over_fork: list[_Connection] = []


def _before_fork() -> None:
    """A connection that crosses a fork, as under `gunicorn --preload`, can corrupt the file."""
    for connection in list(_connections):
        connection.lock.acquire()
        _held_over_fork.append(connection)
        connection.close()


def _after_fork() -> None:
    while _held_over_fork:
        _held_over_fork.pop().lock.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork, after_in_parent=_after_fork, after_in_child=_after_fork)
