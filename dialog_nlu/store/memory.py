"""A store that lives in one process, and is bounded in size."""

import threading
import time
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import count
from typing import NamedTuple

from dialog_nlu.store.base import REPLIES_KEPT, Examples, Store, Stored, Words
from dialog_nlu.store.records import ExampleLine, Found, IndexedExample, TaughtWord, UnknownWord, filed_under

MAX_CONVERSATIONS = 100_000
MAX_STATE_BYTES = 256 * 2**20
MAX_REPLY_BYTES = 48 * 2**20
_REPLY_OVERHEAD = 250


class _Record(NamedTuple):
    state: bytes
    expires: float
    messages: tuple[str, ...]
    """The ids whose replies are kept, oldest first."""


class MemoryStore(Store):
    """Past `max_conversations` or `max_state_bytes`, the conversation that has been idle for longest is dropped.

    Replies have a budget of their own, so that keeping them for retries never costs anyone their conversation.
    """

    def __init__(
        self,
        max_conversations: int = MAX_CONVERSATIONS,
        max_state_bytes: int = MAX_STATE_BYTES,
        max_reply_bytes: int = MAX_REPLY_BYTES,
    ) -> None:
        super().__init__()
        self.words, self.examples = _Words(), _Examples()
        self._max_conversations = max_conversations
        self._state_room, self._reply_room = max_state_bytes, max_reply_bytes
        self._records: OrderedDict[str, _Record] = OrderedDict()
        self._replies: OrderedDict[tuple[str, str | None], bytes] = OrderedDict()
        self._guard = threading.Lock()

    def _read(self, key: str, message: str | None) -> Stored:
        with self._guard:
            record = self._records.get(key)
            if record and record.expires > time.time():
                return Stored(record.state, self._replies.get((key, message)))
            self._drop(key)
        return Stored()

    def _commit(self, key: str, state: bytes, answered: tuple[str, bytes] | None, ttl: float) -> None:
        records, now = self._records, time.time()
        with self._guard:
            earlier = records.pop(key, _Record(b"", now, ()))
            records[key] = _Record(_trimmed(state), now + ttl, earlier.messages + (answered[:1] if answered else ()))
            self._state_room -= len(state) - len(earlier.state)
            if answered:
                self._keep_reply(key, *answered)
            while (idlest := next(iter(records))) != key and (
                len(records) > self._max_conversations or self._state_room < 0 or records[idlest].expires <= now
            ):
                self._drop(idlest)

    def _keep_reply(self, key: str, message: str, reply: bytes) -> None:
        self._replies[key, message] = _trimmed(reply)
        self._reply_room -= len(reply) + _REPLY_OVERHEAD
        if len(self._records[key].messages) > REPLIES_KEPT:
            self._drop_replies(key, 1)
        while self._reply_room < 0:
            self._drop_replies(next(iter(self._replies))[0], 1)

    def _drop_replies(self, key: str, how_many: int) -> None:
        state, expires, messages = self._records[key]
        self._records[key] = _Record(state, expires, messages[how_many:])
        for message in messages[:how_many]:
            self._reply_room += len(self._replies.pop((key, message))) + _REPLY_OVERHEAD

    def _erase(self, key: str) -> None:
        with self._guard:
            self._drop(key)

    def _drop(self, key: str) -> None:
        if key in self._records:
            self._drop_replies(key, REPLIES_KEPT)
            self._state_room += len(self._records.pop(key).state)


def _trimmed(data: bytes) -> bytes:
    """orjson's result sits in a buffer that can be several times its length."""
    return bytes(memoryview(data))


class _Words(Words):
    def __init__(self) -> None:
        self._taught: dict[str, TaughtWord] = {}
        self._unknown: dict[str, UnknownWord] = {}
        self._changes = 0
        self._guard = threading.RLock()

    def revision(self) -> str:
        return str(self._changes or "")

    def taught(self) -> list[TaughtWord]:
        with self._guard:
            return [word for _, word in sorted(self._taught.items())]

    def teach(self, words: Sequence[TaughtWord]) -> None:
        with self._guard:
            self.forget([word.key for word in words])
            self._taught |= {word.key: word for word in words}

    def forget(self, keys: Sequence[str]) -> None:
        with self._guard:
            for key in keys:
                self._taught.pop(key, None)
                self._unknown.pop(key, None)
            self._changes += 1

    def unknown(self) -> list[UnknownWord]:
        with self._guard:
            return [self._unknown[key] for key in self._ranking()]

    def count_unknown(self, words: Sequence[UnknownWord]) -> None:
        with self._guard:
            for word in words:
                if (key := word.key) not in self._taught:
                    earlier = self._unknown.pop(key, None)
                    self._unknown[key] = earlier.merged(word) if earlier else word
            if len(self._unknown) > self.max_unknown:
                for key in self._ranking()[self.max_unknown :]:
                    del self._unknown[key]

    def _ranking(self) -> list[str]:
        return sorted(self._unknown, key=lambda key: self._unknown[key].times)[::-1]


class _Examples(Examples):
    def __init__(self) -> None:
        self._rows: dict[int, tuple[ExampleLine, str, bytes]] = {}
        self._numbers: dict[str, int] = {}
        self._index: dict[str, set[tuple[bool, int, int]]] = {}
        self._next_number = count(1)
        self._changes = 0
        self._guard = threading.Lock()

    def revision(self) -> str:
        return str(self._changes or "")

    def put(self, examples: Sequence[IndexedExample]) -> int:
        with self._guard:
            before = len(self._rows)
            for indexed in examples:
                example, entries = indexed.example, indexed.entries()
                if number := self._numbers.get(example.line):
                    if example.from_log and not self._rows[number][0].from_log:
                        continue
                    self._unfile(number)
                else:
                    number = self._numbers[example.line] = next(self._next_number)
                self._rows[number] = (example, indexed.model, entries)
                for key, place in filed_under(entries):
                    self._index.setdefault(key, set()).add((not example.from_log, number, place))
            self._changes += 1
            return len(self._rows) - before

    def remove(self, numbers: Sequence[int]) -> None:
        with self._guard:
            for number in self._rows.keys() & numbers:
                self._unfile(number)
                del self._numbers[self._rows.pop(number)[0].line]
            self._changes += 1

    def _unfile(self, number: int) -> None:
        example, _, entries = self._rows[number]
        for key, place in filed_under(entries):
            self._index[key].discard((not example.from_log, number, place))

    def scan(self) -> Iterator[tuple[int, ExampleLine]]:
        with self._guard:
            return iter([(number, row[0]) for number, row in self._rows.items()])

    def with_own_categories(self) -> list[str]:
        return [example.line for _, example in self.scan() if example.own_category]

    def find(self, keys: Sequence[str], most: int) -> list[list[Found]]:
        with self._guard:
            return [[self._found(*at[1:]) for at in nlargest(most, self._index.get(key, ()))] for key in keys]

    def _found(self, number: int, place: int) -> Found:
        example, model, entries = self._rows[number]
        return Found(example.line, example.from_log, model, entries, place)
