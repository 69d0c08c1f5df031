"""What a store does when things break. Each command exits with an error unless its promise holds.

python -m benchmarks.store_faults kill [--redis]
python -m benchmarks.store_faults restart
python -m benchmarks.store_faults full FOLDER [--redis]

`full` fills the file system that FOLDER is on, and refuses one of more than 64 MB. To make one on Linux:

mkdir small; unshare -rm sh -c 'mount -t tmpfs -o size=8m tmpfs small && python -m benchmarks.store_faults full small'
"""

import argparse
import os
import random
import shutil
import signal
import sqlite3
import tempfile
import threading
import time
import traceback
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from benchmarks.counter_bot import counted, counter_bot, send
from dialog_nlu import StoreError
from dialog_nlu.store import open_store
from tests.redis_server import RedisServer

KILLS = 200
DURABLE = ("--appendonly", "yes", "--appendfsync", "always")


@contextmanager
def new_store(on_redis, parent=None):
    """Yields a function that opens it. At the end, a SQLite file must pass the full integrity check."""
    with tempfile.TemporaryDirectory(dir=parent) as folder:
        if on_redis:
            from dialog_nlu.store.redis.store import RedisStore

            # With `--appendfsync always`, Redis exits when the disk is full.
            with RedisServer("--appendonly", "yes", folder=folder) as server:
                yield lambda: RedisStore(server.url, lease_seconds=1)
            return
        yield lambda: open_store(f"{folder}/bot.db")
        check_integrity(f"{folder}/bot.db")


def check_integrity(path):
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert not db.execute("PRAGMA foreign_key_check").fetchall()


@contextmanager
def nearly_full(folder):
    if shutil.disk_usage(folder).total > 64 * 2**20:
        raise SystemExit(f"{folder} is on a file system of more than 64 MB: see --help")
    with tempfile.TemporaryFile(dir=folder) as ballast:
        ballast.write(bytes(shutil.disk_usage(folder).free - 2**18))
        ballast.flush()
        yield


def work_until_killed(opened, conversation, first, pipe):
    try:
        bot = counter_bot(opened())
        for number in count(first):
            os.write(pipe, b"(")
            send(bot, conversation, number)
            os.write(pipe, b")")
    except BaseException:
        traceback.print_exc()
    os._exit(1)


def kill(on_redis):
    with counter_bot(None) as warm:
        for number in range(1, 6):
            send(warm, "loads the model before the fork", number)
    acknowledged = dict.fromkeys(map(str, range(20)), 0)
    chance, in_mid_turn, unacknowledged = random.Random(0), 0, 0
    with new_store(on_redis) as opened:
        while in_mid_turn < KILLS:
            conversation = str(in_mid_turn % len(acknowledged))
            reading, writing = os.pipe()
            if not (worker := os.fork()):
                work_until_killed(opened, conversation, acknowledged[conversation] + 1, writing)
            os.close(writing)
            with os.fdopen(reading, "rb") as pipe:
                signs = pipe.read(4)
                time.sleep(chance.uniform(0, 0.02))
                os.kill(worker, signal.SIGKILL)
                signs += pipe.read()
            assert os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1]) == -signal.SIGKILL, "the worker failed"
            in_mid_turn += signs.endswith(b"(")
            acknowledged[conversation] += signs.count(b")")
            with opened() as store:
                extra = store.conversation(conversation)["variables"]["n"] - acknowledged[conversation]
            assert extra in (0, 1), f"{extra} turns more are stored than were acknowledged"
            unacknowledged += extra
        with counter_bot(opened()) as bot:
            for conversation, number in acknowledged.items():
                send(bot, conversation, number)
                send(bot, conversation, number + 1)
    print(f"{in_mid_turn} kills in mid-turn; none of {sum(acknowledged.values()):,} acknowledged turns was lost.")
    print(f"{unacknowledged} turns were stored but not acknowledged; their retries were not counted twice.")


def send_until_it_fails(bot, conversation):
    """The number of the message that failed."""
    for number in range(counted(bot, conversation) + 1, 200_000):
        try:
            send(bot, conversation, number)
        except StoreError as error:
            print(f"Message {number:,} failed: {error}")
            return number
    raise AssertionError("nothing failed")


def recover(bot, conversation, failed):
    for _ in range(100):
        with suppress(StoreError):
            assert counted(bot, conversation) in (failed - 1, failed)
            for number in range(max(1, failed - 1), failed + 10):
                send(bot, conversation, number)
            print("The same process recovered, and the count is exact.")
            return
        time.sleep(0.1)
    raise AssertionError("it did not recover")


def restart():
    from dialog_nlu.store.redis.store import RedisStore

    with RedisServer(*DURABLE) as server, counter_bot(RedisStore(server.url, lease_seconds=1)) as bot:
        for _ in range(5):
            stopping = threading.Timer(0.3, server.kill)
            stopping.start()
            failed = send_until_it_fails(bot, "a")
            stopping.join()
            server.start()
            recover(bot, "a", failed)


def full(folder, on_redis):
    with new_store(on_redis, folder) as opened, counter_bot(opened()) as bot:
        send(bot, "a", 1)
        with nearly_full(folder):
            failed = send_until_it_fails(bot, "a")
            assert counted(bot, "a") == failed - 1
        recover(bot, "a", failed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("fault", choices=("kill", "restart", "full"))
    parser.add_argument("folder", nargs="?", type=Path, default=".")
    parser.add_argument("--redis", action="store_true")
    options = parser.parse_args()
    if options.fault == "kill":
        kill(options.redis)
    elif options.fault == "restart":
        restart()
    else:
        full(options.folder.resolve(), options.redis)
