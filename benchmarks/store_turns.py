"""The speed and memory of whole stored turns, each with a message id, in one process. Needs Linux.

python -m benchmarks.store_turns sqlite
python -m benchmarks.store_turns memory --turns 1000000 --conversations 100000

The conversations take turns, so all are alive from the first round on, and each reply's count is checked.
"""

import argparse
import re
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from benchmarks.counter_bot import counter_bot, send
from tests.redis_server import RedisServer


def private_megabytes():
    return int(re.search(r"RssAnon:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def run(location, turns, conversations):
    with counter_bot(location) as bot:
        print("    turns  private MB  turns/s  turns/CPU s")
        step = turns // 10
        for first in range(0, turns, step):
            wall, cpu = time.perf_counter(), time.process_time()
            for turn in range(first, first + step):
                send(bot, f"user {turn % conversations}", turn // conversations + 1)
            rates = (step / (time.perf_counter() - wall), step / (time.process_time() - cpu))
            print(f"{first + step:9,}  {private_megabytes():10.1f}  {rates[0]:7,.0f}  {rates[1]:11,.0f}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("store", choices=("memory", "sqlite", "redis"))
    parser.add_argument("--turns", type=int, default=20_000)
    parser.add_argument("--conversations", type=int, default=1_000)
    options = parser.parse_args()
    with ExitStack() as stack:
        location = None
        if options.store == "sqlite":
            location = Path(stack.enter_context(tempfile.TemporaryDirectory()), "bot.db")
        elif options.store == "redis":
            location = stack.enter_context(RedisServer()).url
        run(location, options.turns, options.conversations)
