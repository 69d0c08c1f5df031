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
from typing import Any, Generic, TypeVar

_HELD_UP_SECONDS = 0.01
"""Longer than a turn that has had to wait for the GIL."""
_MOST_IN_A_BATCH = 16

_T = TypeVar("_T")


class Crew(Generic[_T]):
    def __init__(self, loop: asyncio.AbstractEventLoop, threads: Executor, finish: Callable[[list[_T]], None]) -> None:
        self._loop, self._threads, self._finish = loop, threads, finish
        self._waiting: deque[tuple[asyncio.Future[_T], Callable[[], _T]]] = deque()
        self._started: dict[asyncio.Future[_T], _T] = {}
        self._busy_since: dict[object, float] = {}
        """When each worker began its present step."""
        self._guard = threading.Lock()
        self._is_watched = False

    def add(self, start: Callable[[], _T]) -> "asyncio.Future[_T]":
        """What `start` returns, once `finish` has had it."""
        future = self._loop.create_future()
        self._waiting.append((future, start))
        self._watch(self._is_watched)
        return future

    def _watch(self, has_timer: bool = False) -> None:
        """While there is work that no one is doing, double the workers whenever all are held up."""
        with self._guard:
            work = len(self._waiting) + bool(self._started)
            if work and max(self._busy_since.values(), default=-math.inf) < time.monotonic() - _HELD_UP_SECONDS:
                for _ in range(min(work, len(self._busy_since) or 1)):
                    self._threads.submit(self._work, worker := object())
                    self._busy_since[worker] = math.inf
        self._is_watched = has_timer or work > 0
        if work and not has_timer:
            self._loop.call_later(_HELD_UP_SECONDS / 2, self._watch)

    def _work(self, worker: object) -> None:
        while True:
            with self._guard:
                self._busy_since[worker] = time.monotonic()
                if self._waiting and len(self._started) < _MOST_IN_A_BATCH:
                    job, batch = self._waiting.popleft(), {}
                elif self._started:
                    job, batch, self._started = None, self._started, {}
                else:
                    del self._busy_since[worker]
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
            self._loop.call_soon_threadsafe(settle)
