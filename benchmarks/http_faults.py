"""A store's outage as HTTP clients see it, on two workers on loopback. Fails unless it is a 503 and then recovery.

python -m benchmarks.http_faults restart
python -m benchmarks.http_faults full FOLDER [--redis]

`full` fills the file system that FOLDER is on, and refuses one of more than 64 MB. To make one on Linux:

mkdir small; unshare -rm sh -c 'mount -t tmpfs -o size=8m tmpfs small && python -m benchmarks.http_faults full small'
"""

import argparse
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from benchmarks.counter_bot import FOLDER, UTTERANCES
from benchmarks.store_faults import DURABLE, check_integrity, nearly_full
from tests.http_server import HttpServer
from tests.redis_server import RedisServer

CONVERSATIONS = tuple("abcdefgh")


def send(server, conversation, number):
    """None if the turn was counted exactly, and the error if the store was out."""
    text = UTTERANCES[number % len(UTTERANCES)]
    response = server.client.post("/reply", json={"conversation": conversation, "text": text, "message_id": number})
    if response.status_code == 503:
        assert response.headers["retry-after"]
        return response.json()["error"]
    assert (response.status_code, response.json().get("text")) == (200, str(number)), response.text
    return None


def counted(server, conversation):
    return server.client.get(f"/conversations/{conversation}").json().get("turns", 0)


def at_once(work, *arguments):
    with ThreadPoolExecutor(len(CONVERSATIONS)) as clients:
        return list(clients.map(work, CONVERSATIONS, *arguments))


def send_until_they_fail(server, firsts):
    """For each conversation, the number of the message that failed."""

    def client(conversation, first):
        for number in range(first, 200_000):
            if error := send(server, conversation, number):
                return number, error
        raise AssertionError("nothing failed")

    numbers, errors = zip(*at_once(client, firsts), strict=True)
    print(f"503 after {sum(numbers) - sum(firsts):,} turns: {errors[0]}")
    return numbers


def recover(server, failed):
    """Send again from the last acknowledged message. Returns each conversation's next number."""

    def client(conversation, failed):
        deadline = time.monotonic() + 30
        for number in range(max(1, failed - 1), failed + 10):
            while error := send(server, conversation, number):
                assert time.monotonic() < deadline, f"it did not recover: {error}"
                time.sleep(0.1)
        assert counted(server, conversation) == failed + 9
        return failed + 10

    following = at_once(client, failed)
    assert server.client.get("/health").status_code == 200
    assert "Traceback" not in server.log, server.log
    print("The server recovered without a restart, and every count is exact.")
    return following


def restart():
    with RedisServer(*DURABLE) as redis, HttpServer(FOLDER, "--store", redis.url, "--workers", 2) as server:
        following = recover(server, [1] * len(CONVERSATIONS))
        for _ in range(3):
            stopping = threading.Timer(1, redis.kill)
            stopping.start()
            failed = send_until_they_fail(server, following)
            stopping.join()
            assert server.client.get("/health").status_code == 503
            redis.start()
            following = recover(server, failed)


def full(parent, on_redis):
    with tempfile.TemporaryDirectory(dir=parent) as folder, ExitStack() as stack:
        store = f"{folder}/bot.db"
        if on_redis:
            store = stack.enter_context(RedisServer("--appendonly", "yes", folder=folder)).url
        server = stack.enter_context(HttpServer(FOLDER, "--store", store, "--workers", 2))
        following = recover(server, [1] * len(CONVERSATIONS))
        with nearly_full(parent):
            failed = send_until_they_fail(server, following)
            assert [counted(server, conversation) + 1 for conversation in CONVERSATIONS] == list(failed)
        recover(server, failed)
        if not on_redis:
            check_integrity(store)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("fault", choices=("restart", "full"))
    parser.add_argument("folder", nargs="?", type=Path, default=".")
    parser.add_argument("--redis", action="store_true")
    options = parser.parse_args()
    if options.fault == "restart":
        restart()
    else:
        full(options.folder.resolve(), options.redis)
