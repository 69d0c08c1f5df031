"""Noticing that a server, such as gunicorn, runs the app in several processes. An app is not told so."""

import os
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

from starlette.types import Scope

from dialog_nlu.server.access import ip_of
from dialog_nlu.store.sqlite.lock_file import LockFile


class _Posts:
    """Workers of one server have the same parent and port. One holds the lock `first`, and another `second`."""

    def __init__(self) -> None:
        self._held: set[str] = set()
        self._locks: LockFile | None = None
        user = os.getuid() if hasattr(os, "getuid") else 0
        with suppress(OSError):  # With nowhere to write, each worker takes itself to be alone.
            self._locks = LockFile(Path(tempfile.gettempdir(), f"dialog-nlu-{user}-workers"), 0o600)

    def take(self, name: str) -> bool:
        if name not in self._held and (self._locks is None or self._locks.acquire(name, 0)):
            self._held.add(name)
        return name in self._held

    def leave(self, name: str) -> None:
        if name in self._held:
            self._held.remove(name)
            if self._locks:
                self._locks.release(name)


@cache
def _posts_of(process: int) -> _Posts:
    """By process, as a fork inherits no locks."""
    return _Posts()


def _family(scope: Scope) -> str | None:
    """None under a test client, which has no socket."""
    host, port = scope.get("server") or ("", None)
    listens = ip_of(host) if port else os.sep in host
    return f"{os.getppid()} {port or host}" if listens else None


def is_first_worker(scope: Scope) -> bool:
    """True in one worker at a time: the first to ask, for as long as it lives."""
    if (family := _family(scope)) is None:
        return True
    posts = _posts_of(os.getpid())
    if is_first := posts.take(f"first of {family}"):
        posts.leave(f"second of {family}")
    else:
        posts.take(f"second of {family}")
    return is_first


def is_only_worker(scope: Scope) -> bool:
    """Whether no other living worker has called `is_first_worker`."""
    if (family := _family(scope)) is None:
        return True
    if not is_first_worker(scope):
        return False
    posts = _posts_of(os.getpid())
    is_vacant = posts.take(f"second of {family}")
    posts.leave(f"second of {family}")
    return is_vacant
