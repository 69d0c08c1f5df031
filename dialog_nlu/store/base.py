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

    key: str
    message: str | None
    state: dict[str, Any] | None = None
    """JSON-able; None for a new or expired conversation. While it is None, nothing is stored."""
    reply: dict[str, Any] | None = None
    """JSON-able. On entry, the reply stored for this message id, if it was seen before."""
    is_retry: bool = False
    """The message id was seen before, so nothing is written."""


class Finished(NamedTuple):
    """A turn as it is written."""

    key: str
    state: bytes
    answered: tuple[str, bytes] | None
    """A message id with its reply."""
    ttl: float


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
    def to_load(self) -> list[str]:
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
        """`begin`, and `finish` when the block ends. If it raises, nothing is stored."""
        turn = self.begin(conversation, message_id)
        try:
            yield turn
        except BaseException:
            self.abandon(turn)
            raise
        self.finish([turn], ttl)

    def begin(self, conversation: str, message_id: str | None = None) -> Turn:
        """Lock a conversation against every other thread and process, until any thread finishes or abandons the turn.

        Other conversations are not held up meanwhile: the turn may run a slow action.
        """
        turn = Turn(storable_id(conversation), storable_id(message_id) if message_id else None)
        if not self._running.acquire(turn.key, self.patience):
            raise self.busy()
        try:
            state, reply = self._begin(turn.key, turn.message)
        except BaseException:
            self._running.release(turn.key)
            raise
        try:
            turn.state = None if state is None else from_json(state)
            turn.reply, turn.is_retry = (None, False) if reply is None else (from_json(reply), True)
        except BaseException:
            self.abandon(turn)
            raise
        return turn

    def finish(self, turns: Sequence[Turn], ttl: float = DEFAULT_TTL) -> None:
        """Store all of these turns or none, and unlock them. Their conversations live for `ttl` more seconds."""
        try:
            finished = [
                Finished(turn.key, to_json(turn.state), _answered(turn), ttl)
                for turn in turns
                if turn.state is not None and not turn.is_retry
            ]
            if finished:
                self._commit(finished)
        finally:
            for turn in turns:
                self.abandon(turn)

    def abandon(self, turn: Turn) -> None:
        try:
            self._end(turn.key)
        finally:
            self._running.release(turn.key)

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

    def busy(self) -> StoreError:
        return StoreError(f"an earlier turn of this conversation is still running after {self.patience:g} s: try again")

    def _begin(self, key: str, message: str | None) -> Stored:
        """Lock the conversation against other processes, and read it. If this raises, it holds no lock."""
        return self._read(key, message)

    def _end(self, key: str) -> None:  # noqa: B027
        """Undo `_begin`'s lock."""

    @abstractmethod
    def _read(self, key: str, message: str | None) -> Stored: ...

    @abstractmethod
    def _commit(self, turns: list[Finished]) -> None: ...

    @abstractmethod
    def _erase(self, key: str) -> None: ...


def _answered(turn: Turn) -> tuple[str, bytes] | None:
    return (turn.message, to_json(turn.reply)) if turn.message and turn.reply is not None else None
