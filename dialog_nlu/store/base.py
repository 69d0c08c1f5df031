"""What every store does."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

DEFAULT_TTL = 24 * 60 * 60.0
"""Seconds after its last turn at which a conversation expires."""


@dataclass(slots=True)
class Turn:
    """One turn's view of a conversation. The bot reads it, and sets `state` and `reply` to what is to be stored."""

    state: dict[str, Any] | None
    """JSON-able; None for a new or expired conversation. The bot replaces it, and never changes it in place."""
    reply: dict[str, Any] | None = None
    """JSON-able. On entry, the reply stored for this message id, if it was seen before; nothing is then written."""


class Store(ABC):
    """Holds conversations. One instance can be shared between threads."""

    @abstractmethod
    def turn(
        self, conversation: str, message_id: str | None = None, ttl: float = DEFAULT_TTL
    ) -> AbstractContextManager[Turn]:
        """Lock a conversation for one turn, against every other thread and process.

        When the block ends normally, `state`, and `reply` under `message_id` if there is one, are stored together,
        and the conversation lives for `ttl` more seconds. When it raises, nothing is stored. Other conversations are
        not held up meanwhile: the block may run a slow action.
        """

    @abstractmethod
    def conversation(self, conversation: str) -> dict[str, Any] | None:
        """The state as of the last stored turn, without waiting for a running one; None if there is none."""

    @abstractmethod
    def delete(self, conversation: str) -> bool:
        """Forget a conversation and its stored replies, after any running turn. False if there was none."""

    def close(self) -> None:  # noqa: B027
        """Release connections and files."""
