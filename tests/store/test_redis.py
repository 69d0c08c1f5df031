import sys
import time
from unittest.mock import Mock

import pytest

from dialog_nlu.errors import InputError, MissingExtraError, StoreError
from dialog_nlu.store import open_store

RedisStore = pytest.importorskip("dialog_nlu.store.redis.store").RedisStore


def test_an_outage_is_an_error_and_then_over(durable_redis, count):
    with RedisStore(durable_redis.url, lease_seconds=0.3) as store:
        count(store)
        with pytest.raises(StoreError, match="cannot be reached"), store.turn("a", "m") as turn:
            turn.state = turn.reply = {"n": 99}
            durable_redis.kill()
        with pytest.raises(StoreError, match="cannot be reached"):
            store.check()
        durable_redis.start()
        assert count(store, "a", "m") == 2
        durable_redis.kill()
        durable_redis.start()
        assert count(store) == 3


def test_a_full_redis_stores_no_part_of_a_turn(durable_redis, count):
    with open_store(durable_redis.url) as store, durable_redis.client() as client:
        count(store)
        with pytest.raises(StoreError, match="full"), store.turn("a", "m") as turn:
            turn.state = turn.reply = {"n": 99}
            client.config_set("maxmemory", 1)
        client.config_set("maxmemory", 0)
        assert count(store, "a", "m") == 2


def test_a_slow_turn_keeps_its_lease(redis_server, count):
    url = f"{redis_server.url}?prefix=slow"
    with RedisStore(url, lease_seconds=0.6) as slow, open_store(url) as other:
        other.patience = 1.0
        with slow.turn("a") as turn:
            turn.state = {"n": 5}
            with pytest.raises(StoreError, match="still running"):
                count(other)
        assert count(other) == 6


def test_a_turn_that_lost_its_lease_does_not_overwrite_a_later_one(redis_server, count):
    url = f"{redis_server.url}?prefix=lost"
    with open_store(url) as stalled, open_store(url) as other, redis_server.client() as client:
        with pytest.raises(StoreError, match="not stored"), stalled.turn("a") as turn:
            turn.state = {"n": 99}
            client.pexpire("lost:lease:a", 1)
            time.sleep(0.01)
            count(other)
        assert other.conversation("a") == {"n": 1}


def test_a_failed_batch_frees_its_conversations_in_one_call(redis_server, count, monkeypatch):
    with open_store(f"{redis_server.url}?prefix=batch") as store, redis_server.client() as client:
        turns = [store.begin(name) for name in "abcd"]
        for turn in turns:
            turn.state = {"n": 99}
        client.delete("batch:lease:b")
        monkeypatch.setattr(store._redis, "run", run := Mock(wraps=store._redis.run))
        with pytest.raises(StoreError, match="not stored"):
            store.finish(turns)
        assert (run.call_count, client.keys("batch:lease:*")) == (2, [])
        assert [count(store, name) for name in "abcd"] == [1] * 4


@pytest.mark.parametrize(("key", "message"), [("format", "format 2.*upgrade"), ("conversation:a", "damaged")])
def test_newer_or_foreign_data_is_refused_untouched(redis_server, count, key, message):
    prefix = f"refused-{len(key)}"
    with redis_server.client() as client:
        client.set(f"{prefix}:{key}", 2)
        with pytest.raises(StoreError, match=message), open_store(f"{redis_server.url}?prefix={prefix}") as store:
            count(store)
        assert client.mget(client.keys(f"{prefix}:*")) == [b"2"]


@pytest.mark.parametrize(
    ("url", "error"),
    [("unix://:secret@{}/none.sock", StoreError), ("unix://:secret@{}/none.sock?nonsense=1", InputError)],
)
def test_errors_never_show_the_password(tmp_path, url, error):
    with pytest.raises(error) as failure:
        open_store(url.format(tmp_path))
    assert "secret" not in str(failure.value)


def test_a_missing_extra_gives_the_install_command(monkeypatch, tmp_path):
    for module in ("store", "connection"):
        monkeypatch.delitem(sys.modules, f"dialog_nlu.store.redis.{module}")
    monkeypatch.setitem(sys.modules, "redis", None)
    with pytest.raises(MissingExtraError, match='-m pip install "redis>='):
        open_store(f"unix://{tmp_path}/none.sock")
