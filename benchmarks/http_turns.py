"""Stored turns over HTTP on loopback: two workers. Needs Linux. Fails unless its promise holds.

python -m benchmarks.http_turns exact sqlite|redis
python -m benchmarks.http_turns speed sqlite|redis [--bot FOLDER] [--clients N]

`exact` gives each conversation to two clients at once, and sends every tenth message twice.
`speed` gives each client a conversation with the small-talk bot. A client sends the next of the messages as soon as it
has its answer, so the mean wait is the number of clients divided by the rate. Every message has an id.
The clients share the machine with the server.
"""

import argparse
import asyncio
import json
import os
import random
import re
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

import uvloop

from benchmarks.counter_bot import FOLDER, UTTERANCES
from dialog_nlu.dialogue.bot import SMALL_TALK
from dialog_nlu.text.marks import parse_marked
from tests.http_server import HttpServer, metric
from tests.redis_server import RedisServer

TARGET_RATE, TARGET_P99 = 1_000, 0.050
_WARM_UP_TURNS = 2_000
_REQUEST = b"POST /reply HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%b"
_LENGTH = re.compile(rb"content-length: (\d+)")


class Connection:
    """As little of a client as will do: a library's would take more of the two cores than the server does."""

    def __init__(self, reader, writer):
        self._reader, self.writer = reader, writer

    async def reply(self, **fields):
        body = json.dumps(fields).encode()
        self.writer.write(_REQUEST % (len(body), body))
        head = await self._reader.readuntil(b"\r\n\r\n")
        answer = await self._reader.readexactly(int(_LENGTH.search(head)[1]))
        assert head.startswith(b"HTTP/1.1 200"), answer
        return answer


def run_clients(server, clients, client):
    async def run(number):
        connection = Connection(*await asyncio.open_connection("127.0.0.1", server.port))
        await client(number, connection)
        connection.writer.close()

    async def run_all():
        await asyncio.gather(*map(run, range(clients)))

    uvloop.run(run_all())


def shares(turns, clients, number):
    return range(number, turns, clients)


def cpu_seconds(server):
    """Of each process that the server has started."""
    pid = server.process.pid
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    ticks = (Path(f"/proc/{child}/stat").read_text().rpartition(")")[2].split()[11:13] for child in children)
    return [sum(map(int, both)) / os.sysconf("SC_CLK_TCK") for both in ticks]


def turns_counted(server, *outcomes):
    text = server.client.get("/metrics").text
    return sum(metric(text, f'dialog_nlu_turns_total{{outcome="{outcome}"}}') for outcome in outcomes)


def exact(server, turns, clients):
    counts = defaultdict(list)

    async def client(number, connection):
        for step, turn in enumerate(shares(turns, clients, number)):
            # Each client moves on every 25 turns, and so meets many others, on either worker.
            conversation = f"user {(number + step // 25 * (number % 2) * 2) % clients // 2}"
            text, metadata = UTTERANCES[turn % len(UTTERANCES)], {"signature": conversation}
            message = {"conversation": conversation, "text": text, "message_id": turn, "metadata": metadata}
            answer = json.loads(await connection.reply(**message))
            assert answer["text"].isdecimal(), f"{conversation} met another's state"
            assert answer["slots"]["anything"]["text"] == text, f"{conversation} got another's reply"
            if turn % 10 == 0:
                assert json.loads(await connection.reply(**message)) == answer, "a retry got another reply"
            counts[conversation].append(int(answer["text"]))

    before = cpu_seconds(server)
    run_clients(server, clients, client)
    *_, second, first = sorted(after - earlier for earlier, after in zip(before, cpu_seconds(server), strict=True))
    assert second > first / 10, "one worker did nearly all the work, which shows nothing: run it again"
    for conversation, numbers in counts.items():
        assert sorted(numbers) == list(range(1, len(numbers) + 1)), f"{conversation} was miscounted"
        stored = server.client.get(f"/conversations/{conversation}").json()["variables"]
        assert stored == {"n": len(numbers), "signature": conversation}
    retries = len(range(0, turns, 10))
    assert (turns_counted(server, "rule"), turns_counted(server, "retry")) == (turns, retries)
    print(f"{turns:,} turns and {retries:,} retries from {clients} clients in {len(counts)} conversations:")
    print("every counter is exact, no state crossed over, and the metrics agree.")


def varied_utterances():
    """The example base's sentences, which are full of rare words."""
    files = sorted(Path(__file__).parent.parent.glob("resources/examples/*.txt"))
    lines = [line for file in files for line in file.read_text("utf-8").splitlines() if line]
    random.Random(0).shuffle(lines)
    return [parse_marked(line).text for line in lines]


def speed(server, turns, clients):
    texts, waits = varied_utterances(), []

    def timed_clients(first, how_many):
        remaining = iter(range(how_many))

        async def client(number, connection):
            for turn in remaining:
                started, text = time.perf_counter(), texts[(first + turn) % len(texts)]
                await connection.reply(conversation=f"user {number}", text=text, message_id=first + turn)
                waits.append(time.perf_counter() - started)

        waits.clear()
        run_clients(server, clients, client)

    timed_clients(0, _WARM_UP_TURNS)
    started, own_cpu, before = time.perf_counter(), time.process_time(), cpu_seconds(server)
    timed_clients(_WARM_UP_TURNS, turns)
    rate, own_cpu = turns / (time.perf_counter() - started), time.process_time() - own_cpu
    used = sorted(after - earlier for earlier, after in zip(before, cpu_seconds(server), strict=True))
    assert turns_counted(server, "rule", "fallback") == _WARM_UP_TURNS + turns
    percentiles = statistics.quantiles(waits, n=100)
    print(f"{rate:,.0f} turns/s; median {percentiles[49] * 1000:.1f} ms, p99 {percentiles[98] * 1000:.1f} ms")
    print(f"CPU a turn: workers {sum(used) / turns * 1000:.2f} ms, clients {own_cpu / turns * 1000:.2f} ms")
    print(f"The busier worker did {used[-1] / sum(used):.0%} of the work.")
    if rate < TARGET_RATE or percentiles[98] >= TARGET_P99:
        raise SystemExit(f"The target is {TARGET_RATE:,} turns/s with p99 under {TARGET_P99 * 1000:g} ms.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("check", choices=("exact", "speed"))
    parser.add_argument("store", choices=("sqlite", "redis"))
    parser.add_argument("--turns", type=int, default=20_000)
    parser.add_argument("--clients", type=int, help="64 for `exact` and 16 for `speed`, by default")
    parser.add_argument("--bot", default=SMALL_TALK, help="for `speed`")
    options = parser.parse_args()
    with ExitStack() as stack:
        if options.store == "sqlite":
            store = Path(stack.enter_context(tempfile.TemporaryDirectory()), "bot.db")
        else:
            store = stack.enter_context(RedisServer("--appendonly", "yes")).url
        check, bot = (exact, FOLDER) if options.check == "exact" else (speed, options.bot)
        server = stack.enter_context(HttpServer(bot, "--store", store, "--workers", 2))
        check(server, options.turns, options.clients or (64 if check is exact else 16))
