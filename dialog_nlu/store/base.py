"""What every store does."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from dialog_nlu.errors import StoreError
from dialog_nlu.store.locks import KeyedLocks
from dialog_nlu.store.records import (
    ExampleLine,
    Found,
    IndexedExample,
    TaughtWord,
    UnknownWord,
    from_json,
    storable_id,
    to_json,
)

DEFAULT_TTL = 24 * 60 * 60.0
"""Seconds after its last turn at which a conversation expires."""
REPLIES_KEPT = 100
"""A retry is recognised among this many of a conversation's latest message ids."""
MAX_UNKNOWN_WORDS = 10_000


@dataclass(slots=True)
class Turn:
    """One turn's view of a conversation. The bot reads it, and sets `state` and `reply` to what is to be stored."""

    state: dict[str, Any] | None
    """JSON-able; None for a new or expired conversation."""
    reply: dict[str, Any] | None = None
    """JSON-able. On entry, the reply stored for this message id, if it was seen before; nothing is then written."""


class Stored(NamedTuple):
    """A conversation's state, and its reply to one message, as JSON."""

    state: bytes | None = None
    reply: bytes | None = None


class Words(ABC):
    """The words that were taught, and the unknown ones that were met. Each is filed under its `lookup_key`."""

    max_unknown = MAX_UNKNOWN_WORDS

    @abstractmethod
    def revision(self) -> str:
        """Changes whenever the taught words do."""

    @abstractmethod
    def taught(self) -> list[TaughtWord]:
        """In the order of their keys."""

    @abstractmethod
    def teach(self, words: Sequence[TaughtWord]) -> None:
        """Add or replace all of these words, or none. They leave the list of unknown words."""

    @abstractmethod
    def forget(self, keys: Sequence[str]) -> None:
        """Take words off both lists."""

    @abstractmethod
    def unknown(self) -> list[UnknownWord]:
        """The most frequent first, and among equals the one met last."""

    @abstractmethod
    def count_unknown(self, words: Sequence[UnknownWord]) -> None:
        """Merge these into the list, except any that are taught. Past `max_unknown`, the end of the list is cut."""

    def canonical_of(self, key: str) -> str | None:
        """A taught word's canonical form, which a correction of its category keeps."""
        return next((word.canonical for word in self.taught() if word.key == key), None)


class Examples(ABC):
    """Example sentences, with an index that finds their marked words by context."""

    @abstractmethod
    def revision(self) -> str:
        """Changes whenever the examples do; empty if there has never been one."""

    @abstractmethod
    def put(self, examples: Sequence[IndexedExample]) -> int:
        """Store lines, and return how many are new.

        A known line keeps its number and is indexed afresh, except that a log's copy never replaces a user's.
        """

    @abstractmethod
    def remove(self, numbers: Sequence[int]) -> None:
        """Remove the lines with these numbers. A number is never used again."""

    @abstractmethod
    def scan(self) -> Iterator[tuple[int, ExampleLine]]:
        """Every line with its number, oldest first. The store can be changed meanwhile."""

    @abstractmethod
    def with_own_categories(self) -> list[str]:
        """The lines that workers load, oldest first."""

    @abstractmethod
    def find(self, keys: Sequence[str], most: int) -> list[list[Found]]:
        """For each key, up to `most` words filed under it: those that users marked first, then the latest."""


class Store(ABC):
    """Holds conversations, words and examples. Threads can share one. What goes wrong is a StoreError."""

    words: Words
    examples: Examples
    patience = 60.0
    """Seconds to wait for a conversation's running turn."""

    def __init__(self) -> None:
        self._running = KeyedLocks()

    @contextmanager
    def turn(self, conversation: str, message_id: str | None = None, ttl: float = DEFAULT_TTL) -> Iterator[Turn]:
        """Lock a conversation for one turn, against every other thread and process.

        When the block ends normally, `state`, and `reply` under `message_id` if there is one, are stored together,
        and the conversation lives for `ttl` more seconds. When it raises, nothing is stored. Other conversations are
        not held up meanwhile: the block may run a slow action.
        """
        key, message = storable_id(conversation), storable_id(message_id) if message_id else None
        if not self._running.acquire(key, self.patience):
            raise self._busy()
        try:
            state, reply = self._begin(key, message)
            try:
                turn = Turn(None if state is None else from_json(state), None if reply is None else from_json(reply))
                yield turn
                if reply is None and turn.state is not None:
                    answered = (message, to_json(turn.reply)) if message and turn.reply is not None else None
                    self._commit(key, to_json(turn.state), answered, ttl)
            finally:
                self._end(key)
        finally:
            self._running.release(key)

    def conversation(self, conversation: str) -> dict[str, Any] | None:
        """The state as of the last stored turn, without waiting for a running one; None if there is none."""
        state = self._read(storable_id(conversation), None).state
        return None if state is None else from_json(state)

    def delete(self, conversation: str) -> bool:
        """Forget a conversation and its stored replies, after any running turn. False if there was none."""
        with self.turn(conversation) as turn:
            existed, turn.state = turn.state is not None, None
            self._erase(storable_id(conversation))
        return existed

    def check(self) -> None:
        """Raise StoreError unless the store answers."""
        self.words.revision()

    def close(self) -> None:  # noqa: B027
        """Release connections and files. A later call opens them again."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _busy(self) -> StoreError:
        return StoreError(f"an earlier turn of this conversation is still running after {self.patience:g} s: try again")

    def _begin(self, key: str, message: str | None) -> Stored:
        """Lock the conversation against other processes, and read it. If this raises, it holds no lock."""
        return self._read(key, message)

    def _end(self, key: str) -> None:  # noqa: B027
        """Undo `_begin`'s lock."""

    @abstractmethod
    def _read(self, key: str, message: str | None) -> Stored: ...

    @abstractmethod
    def _commit(self, key: str, state: bytes, answered: tuple[str, bytes] | None, ttl: float) -> None:
        """`answered` is a message id with its reply."""

    @abstractmethod
    def _erase(self, key: str) -> None: ...
