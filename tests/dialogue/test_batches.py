"""Async turns share a thread and a commit, and still behave as if each had its own."""

import asyncio
import contextvars
import threading

import pytest

from dialog_nlu import StoreError
from dialog_nlu.store import MemoryStore

BOT = """
variables: {n: 0}
rules:
  - {id: count, when: 数えて, set: {n: "{n + 1}"}, say: "{n}"}
  - {id: act, when: 実行, do: act}
"""


class Watched(MemoryStore):
    def __init__(self):
        super().__init__()
        self.batches, self.is_full, self.may_write = [], False, threading.Event()
        self.may_write.set()

    def _commit(self, turns):
        self.batches.append(len(turns))
        self.may_write.wait(60)
        if self.is_full:
            raise StoreError("the disk is full")
        super()._commit(turns)

    def _read(self, key, message):
        if key == "damaged":
            raise StoreError("a damaged record")
        return super()._read(key, message)


def count_in(bot, names):
    async def run():
        return await asyncio.gather(*(bot.reply_async("数えて", name) for name in names), return_exceptions=True)

    return [getattr(result, "text", str(result)) for result in asyncio.run(run())]


@pytest.fixture
def bot(make_bot):
    return make_bot(BOT, Watched(), {"act": lambda call: call.metadata["do"]()})


def test_turns_that_wait_together_share_a_commit(bot):
    names = [str(number) for number in range(100)]
    assert count_in(bot, names) == ["1"] * 100
    assert sum(bot.store.batches) == 100 > len(bot.store.batches)


def test_a_failed_commit_fails_its_turns_and_frees_their_conversations(bot):
    bot.store.is_full = True
    assert count_in(bot, "abc") == ["the disk is full"] * 3
    bot.store.is_full = False
    assert count_in(bot, "abc") == ["1"] * 3


def test_a_turn_that_cannot_begin_fails_alone(bot):
    assert count_in(bot, ["a", "damaged", "b"]) == ["1", "a damaged record", "1"]


def test_actions_that_block_hold_up_no_one_else(bot):
    """The actions end only when all of them are running and the turns on either side have been answered."""
    all_there = threading.Barrier(41, timeout=60)

    async def run():
        before = asyncio.create_task(bot.reply_async("数えて", "before"))
        metadata = {"do": lambda: str(all_there.wait() >= 0)}
        slow = asyncio.gather(*(bot.reply_async("実行", str(number), metadata=metadata) for number in range(40)))
        quick = await asyncio.gather(before, bot.reply_async("数えて", "after"))
        await asyncio.to_thread(all_there.wait)
        return [reply.text for reply in (*quick, *await slow)]

    assert asyncio.run(run()) == ["1", "1", *["True"] * 40]


def test_each_action_sees_its_own_callers_context(bot):
    user = contextvars.ContextVar("user")

    async def call(name):
        user.set(name)
        return (await bot.reply_async("実行", name, metadata={"do": user.get})).text

    async def run():
        return await asyncio.gather(*map(call, "abcdef"))

    assert asyncio.run(run()) == list("abcdef")


def test_a_cancelled_turn_that_has_begun_is_stored_before_the_next(bot):
    async def run():
        bot.store.may_write.clear()
        first = asyncio.create_task(bot.reply_async("数えて"))
        while not bot.store.batches:
            await asyncio.sleep(0.001)
        first.cancel()
        second = asyncio.create_task(bot.reply_async("数えて"))
        await asyncio.sleep(0.02)
        bot.store.may_write.set()
        return (await second).text

    assert asyncio.run(run()) == "2"
