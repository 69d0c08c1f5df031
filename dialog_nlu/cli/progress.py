"""Progress bars, on standard error."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

import click

_T = TypeVar("_T")
_QUICK = 5_000


@contextmanager
def training_progress() -> Iterator[Callable[[str, float], None] | None]:
    """A `progress` callback that draws on standard error, if that is a terminal. The bar goes when the work is done."""
    if not sys.stderr.isatty():
        yield None
        return
    with ExitStack() as shown:
        bar: Any = None

        def report(step: str, done: float) -> None:
            nonlocal bar
            if bar is None:
                from rich.console import Console
                from rich.progress import Progress

                bar = shown.enter_context(Progress(console=Console(stderr=True), transient=True, redirect_stdout=False))
                bar.add_task(step, total=1.0)
            bar.update(bar.task_ids[0], description=f"nlu.yml: {step}", completed=done)
            if done >= 1:
                shown.close()
                bar = None

        yield report


def with_progress(items: Sequence[_T], doing: str) -> Iterator[_T]:
    """A bar in a terminal, and elsewhere a line for each tenth of a long job."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import track

        yield from track(items, doing, console=Console(stderr=True), transient=True)
        return
    for done, item in enumerate(items, 1):
        yield item
        if len(items) > _QUICK and done * 10 // len(items) > (done - 1) * 10 // len(items):
            click.echo(f"{doing}: {done:,} of {len(items):,}", err=True)
