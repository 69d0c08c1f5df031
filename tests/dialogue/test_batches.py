"""Async turns share a thread and a commit, and still behave as if each had its own."""

import asyncio
import contextvars
import math
import multiprocessing
import threading
import time
import weakref

import pytest

from dialog_nlu import StoreError
from dialog_nlu.collector import collector_paused
from dialog_nlu.dialogue.concurrency import MAX_TURNS_AT_ONCE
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


def test_turns_that_wait_for_a_poll_share_its_failure(bot, monkeypatch):
    polls = []

    def time_out():
        polls.append(time.sleep(0.3))
        raise StoreError("no answer")

    with monkeypatch.context() as patch:
        patch.setattr(bot.store.words, "revision", time_out)
        bot.sync._next_poll = 0
        assert count_in(bot, "abcdefgh") == ["no answer"] * 8
    assert len(polls) < 8
    assert count_in(bot, "a") == ["1"]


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


def act(bot, conversation, do):
    return bot.reply_async("実行", conversation, metadata={"do": do})


def run_all(*calls):
    async def run():
        return await asyncio.wait_for(asyncio.gather(*calls), 30)

    return asyncio.run(run())


def test_actions_overlap_however_briefly_they_wait(bot, monkeypatch):
    monkeypatch.setattr("dialog_nlu.dialogue.crew._Step.began", property(lambda _: math.inf))
    all_there = threading.Barrier(8, timeout=10)
    replies = run_all(*(act(bot, str(number), lambda: str(all_there.wait() >= 0)) for number in range(8)))
    assert [reply.text for reply in replies] == ["True"] * 8


def test_more_actions_than_threads_can_ask_the_bot(bot):
    waiting, all_threads_taken = [], asyncio.Event()

    async def ask():
        waiting.append(name := f"inner {len(waiting)}")
        if len(waiting) == MAX_TURNS_AT_ONCE:
            all_threads_taken.set()
        await all_threads_taken.wait()
        return (await bot.reply_async("数えて", name)).text

    replies = run_all(*(act(bot, str(number), ask) for number in range(MAX_TURNS_AT_ONCE + 10)))
    assert {reply.text for reply in replies} == {"1"}


def test_an_action_that_blocks_the_loop_does_not_keep_its_batch_locked(bot):
    async def ask():
        return bot.reply("数えて", "a").text

    bot.store.patience = 5
    assert [reply.text for reply in run_all(bot.reply_async("数えて", "a"), act(bot, "b", ask))] == ["1", "2"]


def test_a_turn_waits_for_the_one_before_only_so_long(bot):
    bot.store.patience = 0.05
    (reply,) = run_all(act(bot, "a", lambda: bot.reply_async("数えて", "a")))
    assert "still running" in reply.error
    assert count_in(bot, "a") == ["1"]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_gets_threads_of_its_own(bot):
    count_in(bot, "a")
    child = multiprocessing.get_context("fork").Process(target=lambda: run_all(bot.reply_async("数えて")))
    child.start()
    child.join()
    assert child.exitcode == 0


def test_a_turn_is_freed_without_the_collector(bot):
    """Collecting every turn took a tenth of a server's time."""
    with collector_paused():
        turn = weakref.ref(vars(bot.reply("数えて"))["turn"])
        assert turn() is None
