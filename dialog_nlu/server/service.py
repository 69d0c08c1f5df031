"""What the routes ask of the bot, none of it on the event loop."""

from collections.abc import Callable
from typing import Any, TypeVar

from starlette.exceptions import HTTPException
from starlette.types import Scope

from dialog_nlu.dialogue.bot import Bot
from dialog_nlu.dialogue.concurrency import in_a_thread, in_order
from dialog_nlu.dialogue.reply import Reply
from dialog_nlu.dialogue.requests import checked_id
from dialog_nlu.model import Analysis
from dialog_nlu.server.metrics import Metrics
from dialog_nlu.server.siblings import is_first_worker
from dialog_nlu.store import MemoryStore

NEEDS_A_SHARED_STORE = "several workers cannot share conversations that are kept in memory"

_T = TypeVar("_T")


class Service:
    def __init__(self, bot: Bot, metrics: Metrics) -> None:
        self._bot, self._metrics = bot, metrics

    async def reply(self, scope: Scope, text: Any, conversation: Any, **options: Any) -> Reply:
        self._check_worker(scope)
        reply = await self._bot.reply_async(text, conversation, **options)
        self._metrics.count_turn(reply)
        return reply

    async def conversation(self, scope: Scope, conversation: str) -> dict[str, Any] | None:
        self._check_worker(scope)
        return await in_a_thread(lambda: self._bot.conversation(conversation))

    async def forget(self, scope: Scope, conversation: str) -> bool:
        self._check_worker(scope)
        async with in_order(self._bot.store, checked_id(conversation, "conversation")):
            return await in_a_thread(lambda: self._bot.forget(conversation))

    async def analyze(self, text: Any, history: Any, topic: Any) -> Analysis:
        return await self._with_latest_words(lambda: self._bot.analyzer.analyze(text, history, topic))

    async def parse(self, text: Any) -> dict[str, Any]:
        return await self._with_latest_words(lambda: self._bot.parse(text))

    async def check(self, scope: Scope) -> None:
        self._check_worker(scope)
        await in_a_thread(self._bot.store.check)

    async def _with_latest_words(self, work: Callable[[], _T]) -> _T:
        def refreshed() -> _T:
            self._bot.sync.refresh()
            return work()

        return await in_a_thread(refreshed)

    def _check_worker(self, scope: Scope) -> None:
        if isinstance(self._bot.store, MemoryStore) and not is_first_worker(scope):
            raise HTTPException(503, f'{NEEDS_A_SHARED_STORE}: load the bot with store="bot.db", or run one worker')
