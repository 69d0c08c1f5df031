"""A loaded bot."""

from collections.abc import Mapping
from datetime import datetime
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from dialog_nlu.analyzer import Analyzer
from dialog_nlu.dialogue.actions import Action
from dialog_nlu.dialogue.answering import Answer, answer_turn
from dialog_nlu.dialogue.conversation import Conversation
from dialog_nlu.dialogue.loading import Progress, load_setup
from dialog_nlu.dialogue.reading.folder import analyzer_for
from dialog_nlu.dialogue.reply import Reply
from dialog_nlu.dialogue.requests import checked_id, checked_request
from dialog_nlu.dialogue.syncing import StoreSync
from dialog_nlu.dialogue.turn import Request, Setup
from dialog_nlu.dialogue.values import storable
from dialog_nlu.errors import InputError
from dialog_nlu.model import Inference, Tagging
from dialog_nlu.store import MemoryStore
from dialog_nlu.store.base import Store
from dialog_nlu.text.suggestions import suggest

if TYPE_CHECKING:
    from dialog_nlu.dialogue.explanation import Explanation

SMALL_TALK = Path(__file__).parent.parent / "smalltalk"
"""The folder of the bundled bot."""


class Bot:
    """Make one with `Bot.load`. It can be shared between threads, and serves any number of conversations."""

    def __init__(self, setup: Setup, store: Store) -> None:
        self._setup, self.store = setup, store
        self.sync = StoreSync(self.analyzer, store)

    @classmethod
    def load(
        cls,
        path: str | PathLike[str],
        store: Store | str | PathLike[str] | None = None,
        *,
        seed: int | None = None,
        actions: Mapping[str, Action] | None = None,
        tagging: Tagging = "vote",
        inference: Inference = "combined",
        progress: Progress | None = None,
    ) -> Self:
        """Load the bot in a folder. A mistake in its files raises FileError.

        `store` is a SQLite file, a redis:// URL or an open store; conversations stay in memory without it. `seed`
        fixes the order of reply variants. `actions` add to, or stand in for, the functions of actions.py. `progress`
        is called while nlu.yml is being learned.
        """
        setup, reader = load_setup(path, analyzer_for(path, tagging, inference), _checked(actions), progress)
        reader.problems.raise_first()
        return cls(setup._replace(seed=seed), _opened(store))

    def copy(self, *, seed: int | None = None, actions: Mapping[str, Action] | None = None) -> Self:
        """The same bot, without loading it again, with no conversations and a store of its own in memory."""
        known, actions = self._setup.actions, _checked(actions)
        for name in actions.keys() - known.keys():
            raise InputError(f"the bot has no action {name!r}: {suggest(name, known)}")
        return type(self)(self._setup._replace(seed=seed, actions={**known, **actions}), MemoryStore())

    @property
    def folder(self) -> Path:
        return self._setup.bot.folder

    @property
    def analyzer(self) -> Analyzer:
        """The bot's own analyser, which knows its words and examples."""
        return self._setup.understanding.analyzer

    @property
    def rule_ids(self) -> tuple[str, ...]:
        """All that `Reply.rule` can be: the id of each rule, and the name of each form."""
        return (*self._setup.bot.rules, *self._setup.bot.forms)

    @property
    def actions(self) -> dict[str, Action]:
        """The functions that the bot's files name."""
        return dict(self._setup.actions)

    def names_of(self, kind: str) -> set[str]:
        """Every name that a `slot` or a `variable` has in the bot's files."""
        return self._setup.names_of(kind)

    def reply(
        self,
        text: str,
        conversation: str = "default",
        *,
        message_id: str | None = None,
        metadata: Mapping[str, Any] | None = None,
        now: datetime | str | None = None,
    ) -> Reply:
        """Answer one utterance. The turn is stored whole before this returns, or not at all.

        A `message_id` that the conversation has seen gets its stored reply. `metadata` goes to conditions and actions.
        `now` sets the clock; without a time zone it is in the bot's.
        """
        answer = self._answer(checked_request(text, conversation, message_id, metadata, now, self._setup.bot.zone))
        self._keep([answer])
        return answer.reply

    async def reply_async(
        self,
        text: str,
        conversation: str = "default",
        *,
        message_id: str | None = None,
        metadata: Mapping[str, Any] | None = None,
        now: datetime | str | None = None,
    ) -> Reply:
        """`reply` without blocking the event loop. Async actions run on the caller's loop."""
        from dialog_nlu.dialogue.concurrency import in_a_batch, in_order

        request = checked_request(text, conversation, message_id, metadata, now, self._setup.bot.zone)
        async with in_order(self.store, request.conversation):
            answer = await in_a_batch(partial(self._answer, request), self._keep)
        return answer.reply

    def parse(self, text: str) -> dict[str, Any]:
        """Rasa's parse result: the best intent, whatever the threshold, and the entities."""
        return self._setup.understanding.parse(text)

    def explain(self, reply: Reply, nearest: int = 3) -> "Explanation":
        """Why a reply's rule won, and why the nearest others did not."""
        from dialog_nlu.dialogue.explanation import explain_reply

        if not isinstance(reply, Reply) or not isinstance(nearest, int):
            raise InputError("explain takes what `reply` returned, and optionally a number of rules")
        return explain_reply(reply, nearest)

    def conversation(self, conversation: str = "default") -> dict[str, Any] | None:
        """A conversation's state, turn count, variables and form slots; None if there is none, or it has expired."""
        stored = self.store.conversation(checked_id(conversation, "conversation"))
        if stored is None:
            return None
        restored = Conversation.restore(stored, self._setup.bot)
        return {
            "state": restored.position,
            "turns": restored.turn,
            "variables": storable(self._setup.bot.variables | restored.variables),
            "slots": restored.forms[-1].to_dict()["slots"] if restored.forms else {},
        }

    def forget(self, conversation: str = "default") -> bool:
        """Delete a conversation. False if there was none."""
        return self.store.delete(checked_id(conversation, "conversation"))

    def teach(self, word: str, category: str, canonical: str | None = None) -> str:
        """Teach a word to every conversation, and to every worker on the same store. Returns the category's id."""
        from dialog_nlu.dialogue.teaching import CategoryNames
        from dialog_nlu.store.word_lists import checked_word

        taught = checked_word(word, category, canonical)
        category = CategoryNames(self._setup.bot.categories).known(taught.category)
        self.sync.teach(taught._replace(category=category))
        return category

    def close(self) -> None:
        """Close the store."""
        self.sync.flush()
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _answer(self, request: Request) -> Answer:
        """The conversation stays locked until the answer is kept."""
        self.sync.refresh()
        stored = self.store.begin(request.conversation, request.message_id)
        try:
            return Answer(stored, answer_turn(self._setup, request, stored))
        except BaseException:
            self.store.abandon(stored)
            raise

    def _keep(self, answers: list[Answer]) -> None:
        self.store.finish([stored for stored, _ in answers], self._setup.bot.ttl)
        for stored, reply in answers:
            if not stored.is_retry:
                self.sync.note(reply.analysis)


def _checked(actions: Mapping[str, Action] | None) -> Mapping[str, Action]:
    if actions is None:
        return {}
    if not isinstance(actions, Mapping) or not all(isinstance(k, str) and callable(v) for k, v in actions.items()):
        raise InputError('actions must map names to functions, as in {"book": book}')
    return actions


def _opened(store: Store | str | PathLike[str] | None) -> Store:
    if store is None:
        return MemoryStore()
    if isinstance(store, Store):
        return store
    from dialog_nlu.store import open_store

    return open_store(store)
