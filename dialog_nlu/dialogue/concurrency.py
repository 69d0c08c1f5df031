"""Joining turns, which block, to event loops, which must not. Imported only when something is async."""

import asyncio
import contextvars
from collections.abc import Awaitable, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from dialog_nlu.dialogue.crew import Crew

MAX_TURNS_AT_ONCE = 256

_T = TypeVar("_T")

# Not the loop's own pool: turns that wait for async actions would starve the actions that need a thread.
_workers = ThreadPoolExecutor(MAX_TURNS_AT_ONCE, thread_name_prefix="dialog-nlu")
_queues: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
_crews: WeakValueDictionary[Hashable, Crew[Any]] = WeakValueDictionary()
_callers_loop = contextvars.ContextVar[asyncio.AbstractEventLoop | None]("callers_loop", default=None)


async def off_the_loop(queue: Hashable, work: Callable[[], _T]) -> _T:
    """Run `work` in a thread. Calls with the same `queue` go in order, and hold no thread while they wait."""
    loop = asyncio.get_running_loop()
    async with _queues.setdefault((loop, queue), asyncio.Lock()):
        return await loop.run_in_executor(_workers, _in_callers_context(loop, work))


async def in_a_batch(queue: Hashable, start: Callable[[], _T], finish: Callable[[list[_T]], None]) -> _T:
    """As `off_the_loop`, for work whose last step costs little more for several results than for one."""
    loop = asyncio.get_running_loop()
    async with _queues.setdefault((loop, queue), asyncio.Lock()):
        crew = _crews.get((loop, finish)) or _crews.setdefault((loop, finish), Crew(loop, _workers, finish))
        result: _T = await crew.add(_in_callers_context(loop, start))
        return result


def _in_callers_context(loop: asyncio.AbstractEventLoop, work: Callable[[], _T]) -> Callable[[], _T]:
    context = contextvars.copy_context()
    context.run(_callers_loop.set, loop)
    return partial(context.run, work)


def result_of(pending: Awaitable[Any]) -> Any:
    """Wait for an async action: on the loop that called `reply_async`, where its connections live, or on a new one."""

    async def finish() -> tuple[Any, BaseException | None]:
        _callers_loop.set(None)
        try:
            return await pending, None
        except (SystemExit, asyncio.CancelledError) as error:  # The first would stop the caller's loop.
            return None, error

    loop = _callers_loop.get()
    if loop is None:
        # In a thread of its own, as this one may already be running a loop.
        with ThreadPoolExecutor(1) as thread:
            result, stop = thread.submit(contextvars.copy_context().run, asyncio.run, finish()).result()
    else:
        future = asyncio.run_coroutine_threadsafe(finish(), loop)
        while not wait([future], timeout=1).done:
            if loop.is_closed():
                raise RuntimeError("the event loop was closed")
        result, stop = future.result()
    if stop:
        raise RuntimeError(f"it was stopped by {type(stop).__name__}") from stop
    return result
