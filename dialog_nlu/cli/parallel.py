"""Answering JSONL with several processes, in order."""

import multiprocessing
import signal
from collections.abc import Callable, Iterator
from functools import cache, partial
from multiprocessing.pool import AsyncResult
from queue import Queue
from threading import Thread

from dialog_nlu.cli.jsonl import Handler, answer, input_batches, write_answers

_BATCHES_AHEAD = 4


@cache
def _handler(make_handler: Callable[[], Handler]) -> Handler:
    return make_handler()


def _answer_batch(make_handler: Callable[[], Handler], batch: list[tuple[int, bytes]]) -> tuple[bytes, bool]:
    answers = [answer(_handler(make_handler), number, line) for number, line in batch]
    return b"".join(line for line, _ in answers), all(went_well for _, went_well in answers)


def answer_in_parallel(make_handler: Callable[[], Handler], jobs: int) -> None:
    """`make_handler` must be picklable and hashable. Each process calls it once."""
    # The pool's own `imap` would read all the input at once, and on Ctrl-C wait for another line.
    waiting: Queue[AsyncResult[tuple[bytes, bool]] | Exception | None] = Queue(_BATCHES_AHEAD * jobs)

    def hand_out() -> None:
        try:
            for batch in input_batches():
                waiting.put(pool.apply_async(_answer_batch, (make_handler, batch)))
            waiting.put(None)
        except Exception as error:
            waiting.put(error)

    def answers() -> Iterator[tuple[bytes, bool]]:
        while result := waiting.get():
            if isinstance(result, Exception):
                raise result
            yield result.get()

    with multiprocessing.Pool(jobs, partial(signal.signal, signal.SIGINT, signal.SIG_IGN)) as pool:
        Thread(target=hand_out, daemon=True).start()
        write_answers(answers())
