"""Working through an event loop's turns on as few threads as their waiting allows.

A thread for each turn would spend more on passing the GIL around than on the turns. So one thread starts turn after
turn, and stores them together. Only when it is held up, as by an action, do others take over the rest.
"""

import asyncio
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

from dialog_nlu.dialogue.actions import threads_in_actions

_HELD_UP_SECONDS = 0.01
"""Longer than a turn that has had to wait for the GIL."""
_MOST_IN_A_BATCH = 16

_T = TypeVar("_T")


class _Step(NamedTuple):
    thread: int | None
    began: float

    def is_held_up(self) -> bool:
        return self.thread in threads_in_actions or self.began < time.monotonic() - _HELD_UP_SECONDS


class Crew(Generic[_T]):
    def __init__(self, loop: asyncio.AbstractEventLoop, threads: Executor, finish: Callable[[list[_T]], None]) -> None:
        self.loop, self._threads, self._finish = loop, threads, finish
        self._waiting: deque[tuple[asyncio.Future[_T], Callable[[], _T]]] = deque()
        self._started: dict[asyncio.Future[_T], _T] = {}
        self._steps: dict[object, _Step] = {}
        """Each worker's present one."""
        self._guard = threading.Lock()
        self._is_watched = False

    def add(self, start: Callable[[], _T]) -> "asyncio.Future[_T]":
        """What `start` returns, once `finish` has had it."""
        future = self.loop.create_future()
        self._waiting.append((future, start))
        self._watch(self._is_watched)
        return future

    def relieve(self) -> bool:
        """Double the workers if all are held up and there is work that no one is doing. False if there is none."""
        with self._guard:
            work = len(self._waiting) + bool(self._started)
            if work and all(step.is_held_up() for step in self._steps.values()):
                for _ in range(min(work, len(self._steps) or 1)):
                    self._threads.submit(self._work, worker := object())
                    self._steps[worker] = _Step(None, math.inf)
        return work > 0

    def _watch(self, has_timer: bool = False) -> None:
        has_work = self.relieve()
        self._is_watched = has_timer or has_work
        if has_work and not has_timer:
            self.loop.call_later(_HELD_UP_SECONDS / 2, self._watch)

    def _work(self, worker: object) -> None:
        while True:
            with self._guard:
                self._steps[worker] = _Step(threading.get_ident(), time.monotonic())
                if self._waiting and len(self._started) < _MOST_IN_A_BATCH:
                    job, batch = self._waiting.popleft(), {}
                elif self._started:
                    job, batch, self._started = None, self._started, {}
                else:
                    del self._steps[worker]
                    return
            if job:
                self._start(*job)
            else:
                self._finish_batch(batch)

    def _start(self, future: "asyncio.Future[_T]", start: Callable[[], _T]) -> None:
        if future.cancelled():
            return
        try:
            result = start()
        except BaseException as error:
            self._report({future: None}, error)
        else:
            with self._guard:
                self._started[future] = result

    def _finish_batch(self, batch: "dict[asyncio.Future[_T], _T]") -> None:
        try:
            self._finish(list(batch.values()))
        except BaseException as error:
            self._report(batch, error)
        else:
            self._report(batch, None)

    def _report(self, results: "Mapping[asyncio.Future[_T], Any]", error: BaseException | None) -> None:
        def settle() -> None:
            for future, result in results.items():
                if future.cancelled():
                    continue
                if error:
                    future.set_exception(error)
                else:
                    future.set_result(result)

        with suppress(RuntimeError):  # The loop is closed, so no one is waiting.
            self.loop.call_soon_threadsafe(settle)
