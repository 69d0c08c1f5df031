"""Answering JSONL with several processes, in order."""

import multiprocessing
import signal
from collections.abc import Callable, Iterator
from functools import cache, partial
from threading import Semaphore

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
    room = Semaphore(_BATCHES_AHEAD * jobs)  # The pool would otherwise read all the input at once.

    def batches() -> Iterator[list[tuple[int, bytes]]]:
        for batch in input_batches():
            room.acquire()
            yield batch

    def answers(results: Iterator[tuple[bytes, bool]]) -> Iterator[tuple[bytes, bool]]:
        for result in results:
            room.release()
            yield result

    with multiprocessing.Pool(jobs, partial(signal.signal, signal.SIGINT, signal.SIG_IGN)) as pool:
        try:
            write_answers(answers(pool.imap(partial(_answer_batch, make_handler), batches())))
        finally:
            room.release(_BATCHES_AHEAD * jobs)
