"""The progress bar for training."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any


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
