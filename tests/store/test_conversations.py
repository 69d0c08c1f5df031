"""One suite for every kind of store."""

import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from dialog_nlu.errors import InputError, StoreError
from dialog_nlu.store import MemoryStore, open_store
from dialog_nlu.store.base import REPLIES_KEPT

AWKWARD = ["\ud800", "\\ud800", "a\0b", "a\0c", "a", "'; drop table conversations", "*", "007", "7", "会話🍣", "writer"]
COUNTER = """
import sys, time
from dialog_nlu.store import open_store
store = open_store(sys.argv[1])
for _ in range(50):
    with store.turn("a") as turn:
        time.sleep(0.001)
        turn.state = {"n": (turn.state or {"n": 0})["n"] + 1}
"""


def test_any_text_is_an_id_or_a_value(store):
    for name in AWKWARD:
        with store.turn(name, name) as turn:
            assert (turn.state, turn.reply) == (None, None)
            turn.state, turn.reply = {name: [name, 10**30 + 1, 0.5, None]}, {"text": name}
    for name in AWKWARD:
        with store.turn(name, name) as turn:
            assert (turn.state, turn.reply) == ({name: [name, 10**30 + 1, 0.5, None]}, {"text": name})


def test_a_failed_turn_stores_nothing(store, count):
    count(store)
    with pytest.raises(OSError, match="the action's own"), store.turn("a", "m") as turn:
        turn.state["n"], turn.reply = 99, {"n": 99}
        raise OSError("the action's own")
    assert count(store, "a", "m") == 2


def test_a_retry_gets_the_stored_reply(store, count):
    assert [count(store, "a", message) for message in ("x", "y", "x", None, "y")] == [1, 2, 1, 3, 2]
    assert store.conversation("a") == {"n": 3}
    assert count(store, "b", "y") == 1


def test_only_the_latest_replies_are_kept(store, count):
    for number in range(REPLIES_KEPT + 1):
        count(store, "a", f"m{number}")
    assert (count(store, "a", "m1"), count(store, "a", "m0")) == (2, REPLIES_KEPT + 2)


def test_a_conversation_expires_with_its_replies(store, count):
    count(store, "a", "x")
    count(store, "a", "y", ttl=0.01)
    time.sleep(0.03)
    assert store.conversation("a") is None
    assert [count(store, "a", message) for message in "yzx"] == [1, 2, 3]


def test_delete(store, count):
    count(store, "a", "x")
    count(store, "b")
    assert [store.delete("a"), store.delete("a"), store.conversation("a")] == [True, False, None]
    assert [count(store, "a"), count(store, "a", "x"), count(store, "b")] == [1, 2, 2]


def test_threads_never_interleave(store):
    def slow_count(number):
        with store.turn(f"c{number % 2}") as turn:
            time.sleep(0.001)
            turn.state = {"n": (turn.state or {"n": 0})["n"] + 1}

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(slow_count, range(100)))
    assert [store.conversation("c0"), store.conversation("c1")] == [{"n": 50}, {"n": 50}]


def test_processes_never_interleave_even_while_creating_the_store(location):
    workers = [subprocess.Popen([sys.executable, "-c", COUNTER, location]) for _ in range(3)]
    assert [worker.wait() for worker in workers] == [0, 0, 0]
    with open_store(location) as store:
        assert store.conversation("a") == {"n": 150}


def test_a_running_turn_holds_up_only_its_own_conversation(store, count):
    count(store)
    store.patience = 0.02
    with store.turn("a") as turn:
        turn.state = {"n": 5}
        assert (count(store, "b"), store.conversation("a")) == (1, {"n": 1})
        with pytest.raises(StoreError, match="still running"):
            count(store)
    assert count(store) == 6


def test_two_handles_in_one_process_exclude_each_other(location, count):
    with open_store(location) as first, open_store(location) as second:
        second.patience = 0.02
        with first.turn("a") as turn:
            open_store(location).close()
            turn.state = {"n": 5}
            with pytest.raises(StoreError, match="still running"):
                count(second)
        assert count(second) == 6


def test_turns_that_are_finished_together_are_all_stored_and_unlocked(store, count):
    count(store, "retried", "m")
    turns = [store.begin(*message) for message in (("a", "m"), ("b", None), ("retried", "m"), ("given up", "m"))]
    for turn in turns[:3]:
        turn.state = turn.reply = {"n": 5}
    store.finish(turns)
    assert [count(store, name, "m") for name in ("a", "b", "retried", "given up")] == [5, 6, 1, 1]


def test_memory_keeps_to_its_bound_and_loses_nothing(count):
    store, names = MemoryStore(max_bytes=2_000), [*AWKWARD, *map(str, range(100, 300))]
    for message, expected in (("1", 1), ("2", 2), ("1", 1), ("3", 3)):
        assert {count(store, name, message) for name in names} == {expected}
        assert len(store._records) < 5
    assert store.delete(names[0]) and store.conversation(names[0]) is None


def test_idle_conversations_expire_outside_memory_too(count):
    store = MemoryStore(max_bytes=0)
    count(store, "a", "m", ttl=0.05)
    count(store, "b")
    time.sleep(0.06)
    assert store.conversation("a") is None and count(store, "a", "other") == 1


def test_later_turns_erase_expired_conversations_from_the_file(count, monkeypatch):
    monkeypatch.setattr("dialog_nlu.store.memory.overflow._SWEEP_SECONDS", 0)
    store = MemoryStore(max_bytes=0)
    count(store, "a", ttl=0.05)
    count(store, "b")
    time.sleep(0.06)
    count(store, "b")
    assert store._overflow.take("a") is None


def test_a_failing_temporary_file_stores_none_of_a_batch(count, monkeypatch):
    def fail(_):
        raise StoreError("the disk is full")

    store = MemoryStore(max_bytes=0)
    count(store, "a"), count(store, "b")
    turns = [store.begin("b"), store.begin("a")][::-1]
    for turn in turns:
        turn.state = {"n": 5}
    with monkeypatch.context() as patch, pytest.raises(StoreError):
        patch.setattr(store._overflow, "take", fail)
        store.finish(turns)
    assert [count(store, name) for name in "ab"] == [2, 2]


def test_memory_keeps_conversations_when_it_can_write_no_file(count, monkeypatch, caplog):
    def refuse(*_, **__):
        raise sqlite3.OperationalError("unable to open database file")

    monkeypatch.setattr(sqlite3, "connect", refuse)
    store = MemoryStore(max_bytes=0)
    assert [count(store, name) for name in "abcabc"] == [1, 1, 1, 2, 2, 2]
    assert caplog.text.count("stay in memory") == 1


def test_a_bot_in_memory_imports_no_database(tmp_path):
    (tmp_path / "bot.yaml").write_text("format: 1")
    script = "import sys, dialog_nlu; dialog_nlu.Bot.load('.').reply('ヌペロッタを食べた'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).split()
    assert "dialog_nlu.store.memory" in modules
    assert not {"sqlite3", "sqlite_utils", "redis"} & set(modules)


@pytest.mark.parametrize("location", ["", "a\0b", 3, "postgres://user:secret@host/db", "sqlite:///bot.db"])
def test_other_locations_are_refused(location):
    with pytest.raises(InputError, match="redis://") as refusal:
        open_store(location)
    assert "secret" not in str(refusal.value)
