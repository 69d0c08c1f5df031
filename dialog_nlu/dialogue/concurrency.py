"""Joining turns, which block, to event loops, which must not. Imported only when something is async."""

import asyncio
import contextvars
import os
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import asynccontextmanager
from functools import cache, partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from dialog_nlu.dialogue.crew import Crew
from dialog_nlu.store.base import Store

MAX_TURNS_AT_ONCE = 256
_DEEPEST = 8

_T = TypeVar("_T")

_queues: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
_crews: WeakValueDictionary[Hashable, Crew[Any]] = WeakValueDictionary()
_crew = contextvars.ContextVar[Crew[Any] | None]("crew", default=None)
_depth = contextvars.ContextVar("depth", default=0)
"""How many turns are waiting for this code, as when an action asks a bot."""


@cache
def _threads(depth: int) -> ThreadPoolExecutor:
    """A pool for each depth, and never the loop's own: turns would take the threads that their actions need."""
    return ThreadPoolExecutor(MAX_TURNS_AT_ONCE, thread_name_prefix=f"dialog-nlu-{depth}")


if hasattr(os, "register_at_fork"):  # The child has none of the threads.
    os.register_at_fork(after_in_child=_threads.cache_clear)


@asynccontextmanager
async def in_order(store: Store, conversation: str) -> AsyncIterator[None]:
    """Wait for this loop's earlier calls on the conversation, without holding a thread."""
    key = (asyncio.get_running_loop(), store, conversation)
    if queue := _queues.get(key):
        try:
            async with asyncio.timeout(store.patience):
                await queue.acquire()
        except TimeoutError:
            raise store.busy() from None
    else:
        queue = _queues[key] = asyncio.Lock()
        await queue.acquire()
    try:
        yield
    finally:
        queue.release()


async def in_a_thread(work: Callable[[], _T]) -> _T:
    return await asyncio.get_running_loop().run_in_executor(
        _threads(_depth.get()), contextvars.copy_context().run, work
    )


async def in_a_batch(start: Callable[[], _T], finish: Callable[[list[_T]], None]) -> _T:
    """As `in_a_thread`, for work whose last step costs little more for several results than for one."""
    key = loop, depth, _ = asyncio.get_running_loop(), _depth.get(), finish
    crew = _crews.get(key) or _crews.setdefault(key, Crew(loop, _threads(depth), finish))
    context = contextvars.copy_context()
    context.run(_crew.set, crew)
    context.run(_depth.set, min(depth + 1, _DEEPEST))  # Tasks that actions start inherit it, and may start more.
    result: _T = await crew.add(partial(context.run, start))
    return result


def result_of(pending: Awaitable[Any]) -> Any:
    """Wait for an async action: on the loop that called `reply_async`, where its connections live, or on a new one."""

    async def finish() -> tuple[Any, BaseException | None]:
        _crew.set(None)
        try:
            return await pending, None
        except (SystemExit, asyncio.CancelledError) as error:  # The first would stop the caller's loop.
            return None, error

    crew = _crew.get()
    if crew is None:
        # In a thread of its own, as this one may already be running a loop.
        with ThreadPoolExecutor(1) as thread:
            result, stop = thread.submit(contextvars.copy_context().run, asyncio.run, finish()).result()
    else:
        crew.relieve()  # The action may block the loop, which then could not send help.
        future = asyncio.run_coroutine_threadsafe(finish(), crew.loop)
        while not wait([future], timeout=1).done:
            if crew.loop.is_closed():
                raise RuntimeError("the event loop was closed")
        result, stop = future.result()
    if stop:
        raise RuntimeError(f"it was stopped by {type(stop).__name__}") from stop
    return result
