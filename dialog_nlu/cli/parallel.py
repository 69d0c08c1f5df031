"""Answering JSONL with several processes, in order."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from functools import cache
from queue import Queue
from threading import Thread

from dialog_nlu.cli.jsonl import Handler, answer, input_batches, write_answers
from dialog_nlu.errors import DialogNLUError

_BATCHES_AHEAD = 4


def _follow_parent() -> None:
    """The parent deals with Ctrl-C. If it is killed, its workers would wait for ever."""

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=exit_with_parent, daemon=True).start()


@cache
def _handler(make_handler: Callable[[], Handler]) -> Handler:
    return make_handler()


def _answer_batch(make_handler: Callable[[], Handler], batch: list[tuple[int, bytes]]) -> tuple[bytes, bool]:
    answers = [answer(_handler(make_handler), number, line) for number, line in batch]
    return b"".join(line for line, _ in answers), all(went_well for _, went_well in answers)


def answer_in_parallel(make_handler: Callable[[], Handler], jobs: int) -> None:
    """`make_handler` must be picklable and hashable. Each process calls it once."""
    # The pool's own `map` would read all the input at once, and on Ctrl-C wait for another line.
    waiting: Queue[Future[tuple[bytes, bool]] | Exception | None] = Queue(_BATCHES_AHEAD * jobs)

    def hand_out() -> None:
        try:
            for batch in input_batches():
                waiting.put(pool.submit(_answer_batch, make_handler, batch))
            waiting.put(None)
        except Exception as error:
            waiting.put(error)

    def answers() -> Iterator[tuple[bytes, bool]]:
        while result := waiting.get():
            if isinstance(result, Exception):
                raise result
            yield result.result()

    # Not multiprocessing.Pool: it spins while a large result arrives, and hangs when a worker dies.
    pool = ProcessPoolExecutor(jobs, initializer=_follow_parent)
    try:
        pool.submit(_answer_batch, make_handler, []).result()  # Forks while there is only one thread.
        Thread(target=hand_out, daemon=True).start()
        write_answers(answers())
    except BrokenExecutor as error:
        raise DialogNLUError("a worker was killed, perhaps for lack of memory: try fewer --jobs") from error
    finally:
        pool.shutdown(cancel_futures=True)
        for worker in multiprocessing.active_children():  # A pool that could not start them all stops none.
            worker.kill()
