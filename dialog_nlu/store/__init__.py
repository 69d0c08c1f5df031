"""The user's data: conversations, taught words and stored examples."""

import os
import re

from dialog_nlu.errors import InputError, needs_extra
from dialog_nlu.store.base import Store
from dialog_nlu.store.memory.store import MemoryStore

__all__ = ["MemoryStore", "Store", "open_store"]

_SCHEME = re.compile(r"([A-Za-z][A-Za-z0-9+]+):/")


def open_store(location: str | os.PathLike[str] | None, *, create: bool = True) -> Store:
    """Open a SQLite file or a redis://, rediss:// or unix:// URL. None and ":memory:" give a store in memory.

    Without `create`, a file that does not exist is an error.
    """
    if location is None or location == ":memory:":
        return MemoryStore()
    if not isinstance(location, str | os.PathLike) or not (name := os.fspath(location)) or "\0" in name:
        raise InputError("the store must be a file name such as bot.db, or a URL such as redis://localhost:6379/0")
    scheme = _SCHEME.match(name)
    if scheme is None:
        from dialog_nlu.store.sqlite.store import SQLiteStore

        return SQLiteStore(name, create=create)
    if scheme[1] not in ("redis", "rediss", "unix"):
        raise InputError(
            f"a store cannot be a {scheme[1]}:// URL: give a plain file name for SQLite, or a redis:// URL"
        )
    with needs_extra("a Redis store", "redis"):
        from dialog_nlu.store.redis.store import RedisStore
    return RedisStore(name)
