"""A store that lives in one process, and is bounded in size."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from dialog_nlu.store.base import DEFAULT_TTL, Store, Turn

MAX_CONVERSATIONS = 100_000
REPLIES_KEPT = 16
"""A retry is recognised among this many of a conversation's latest message ids."""


class _Record(NamedTuple):
    state: dict[str, Any]
    replies: dict[str, dict[str, Any]]
    expires: float


class KeyedLocks:
    """A lock for each key, which exists only while it is held or awaited."""

    def __init__(self) -> None:
        self._guard = threading.Lock()
        self._locks: dict[str, tuple[threading.Lock, int]] = {}

    def acquire(self, key: str) -> None:
        with self._guard:
            lock, users = self._locks.get(key) or (threading.Lock(), 0)
            self._locks[key] = (lock, users + 1)
        lock.acquire()

    def release(self, key: str) -> None:
        with self._guard:
            lock, users = self._locks.pop(key)
            if users > 1:
                self._locks[key] = (lock, users - 1)
        lock.release()


class MemoryStore(Store):
    """Past `max_conversations`, the one that has been idle the longest is dropped."""

    def __init__(self, max_conversations: int = MAX_CONVERSATIONS, clock: Callable[[], float] = time.time) -> None:
        self._max_conversations, self._clock = max_conversations, clock
        self._records: OrderedDict[str, _Record] = OrderedDict()
        self._guard = threading.Lock()
        self._locks = KeyedLocks()

    @contextmanager
    def turn(self, conversation: str, message_id: str | None = None, ttl: float = DEFAULT_TTL) -> Iterator[Turn]:
        self._locks.acquire(conversation)
        try:
            record = self._live(conversation)
            replies = record.replies if record else {}
            turn = Turn(record.state if record else None, None if message_id is None else replies.get(message_id))
            retried = turn.reply is not None
            yield turn
            if retried or turn.state is None:
                return
            if message_id is not None and turn.reply is not None:
                replies = dict([*replies.items(), (message_id, turn.reply)][-REPLIES_KEPT:])
            self._keep(conversation, _Record(turn.state, replies, self._clock() + ttl))
        finally:
            self._locks.release(conversation)

    def conversation(self, conversation: str) -> dict[str, Any] | None:
        record = self._live(conversation)
        return record.state if record else None

    def delete(self, conversation: str) -> bool:
        with self.turn(conversation) as turn, self._guard:
            existed, turn.state = turn.state is not None, None
            self._records.pop(conversation, None)
        return existed

    def _live(self, conversation: str) -> _Record | None:
        with self._guard:
            record = self._records.get(conversation)
        return record if record and record.expires > self._clock() else None

    def _keep(self, conversation: str, record: _Record) -> None:
        records, now = self._records, self._clock()
        with self._guard:
            records[conversation] = record
            records.move_to_end(conversation)
            while records and (len(records) > self._max_conversations or next(iter(records.values())).expires <= now):
                records.popitem(last=False)
