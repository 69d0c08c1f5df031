"""A store that lives as long as its process, in a fixed amount of memory."""

import marshal
import threading
import time
from collections import OrderedDict
from typing import NamedTuple

from dialog_nlu.store.base import REPLIES_KEPT, Finished, Store, Stored
from dialog_nlu.store.memory.knowledge import MemoryExamples, MemoryWords
from dialog_nlu.store.memory.overflow import Overflow

MAX_BYTES = 16 * 2**20
_OVERHEAD = 250
"""What Python needs beside the bytes of a state or reply."""


class _Record(NamedTuple):
    state: bytes
    replies: dict[str, bytes]
    """By message id, oldest first."""
    expires: float
    size: int


class MemoryStore(Store):
    """Past `max_bytes`, the conversations that have been idle for longest wait in a temporary file."""

    def __init__(self, max_bytes: int = MAX_BYTES) -> None:
        super().__init__()
        self.words, self.examples = MemoryWords(), MemoryExamples()
        self._room = max_bytes
        self._records: OrderedDict[str, _Record] = OrderedDict()
        self._overflow = Overflow()
        self._guard = threading.Lock()

    def _read(self, key: str, message: str | None) -> Stored:
        with self._guard:
            record = self._record(key)
            if self._room < 0:
                self._make_room()
            return Stored(record.state, record.replies.get(message or "")) if record else Stored()

    def _record(self, key: str) -> _Record | None:
        """A living conversation's record, which is then in memory."""
        record = self._records.get(key)
        if record is None and (waiting := self._overflow.take(key)):
            record = self._records[key] = _Record(*marshal.loads(waiting))
            self._room -= record.size
        if record and record.expires <= time.time():
            self._drop(key)
            return None
        return record

    def _commit(self, turns: list[Finished]) -> None:
        with self._guard:
            records = [self._record(turn.key) for turn in turns]  # This can fail, so it comes before any change.
            for (key, state, answered, ttl), record in zip(turns, records, strict=True):
                earlier, replies, _, size = record or (b"", {}, 0.0, _OVERHEAD + len(key))
                size += len(state) - len(earlier)
                if answered:
                    message, reply = answered
                    replies[message] = _trimmed(reply)
                    size += len(message) + len(reply) + _OVERHEAD
                if len(replies) > REPLIES_KEPT:
                    oldest = next(iter(replies))
                    size -= len(oldest) + len(replies.pop(oldest)) + _OVERHEAD
                self._drop(key)
                self._records[key] = _Record(_trimmed(state), replies, time.time() + ttl, size)
                self._room -= size
            self._make_room()
            self._overflow.sweep()

    def _make_room(self) -> None:
        now = time.time()
        while len(self._records) > 1:
            key, idlest = next(iter(self._records.items()))
            is_alive = idlest.expires > now
            if is_alive and not (
                self._room < 0 and self._overflow.put(key, marshal.dumps(tuple(idlest)), idlest.expires)
            ):
                return
            self._drop(key)

    def _erase(self, key: str) -> None:
        with self._guard:
            self._drop(key)
            self._overflow.take(key)

    def _drop(self, key: str) -> None:
        if record := self._records.pop(key, None):
            self._room += record.size


def _trimmed(data: bytes) -> bytes:
    """orjson's result sits in a buffer that can be several times its length."""
    return bytes(memoryview(data))
