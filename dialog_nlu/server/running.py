"""Running the app under uvicorn, in one process or several."""

import gc
import logging
import multiprocessing
import os
import shutil
import signal
import socket
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from multiprocessing import resource_tracker
from typing import Any

from fastapi import FastAPI

from dialog_nlu.dialogue.bot import Bot
from dialog_nlu.errors import DialogNLUError, needs_extra
from dialog_nlu.server.app import create_app
from dialog_nlu.server.metrics import FOLDER_VARIABLE
from dialog_nlu.server.port import for_workers

with needs_extra("serving", "server"):
    from uvicorn import Config, Server
    from uvicorn.config import STARTUP_FAILURE
    from uvicorn.supervisors import Multiprocess

GRACE_SECONDS = 30
"""How long a stop waits for the requests that are being answered."""

_IDLE_SECONDS = 75  # Longer than a proxy's usual 60, so that it never reuses a connection just as we close it.
_RARE_FULL_COLLECTIONS = (2_000, 3, 1_000)
_IN_MEMORY = "/dev/shm"


@dataclass(frozen=True)
class Recipe:
    """How to make the app. A worker gets it through a pipe, which keeps its secrets out of process lists."""

    load: Callable[[], Bot] = field(repr=False)
    token: str | None = field(repr=False)
    cors: tuple[str, ...]

    def app(self, bot: Bot) -> FastAPI:
        app = create_app(bot, token=self.token, cors=self.cors)
        bot.analyzer.analyze("昨日ヌペロッタを食べた")  # Maps the model, which the first user would otherwise wait for.
        # A full collection walks the bot and the analyser's caches, and stalls every request for tenths of a second.
        gc.freeze()
        gc.set_threshold(*_RARE_FULL_COLLECTIONS)
        return app

    def __call__(self) -> FastAPI:
        """The app of one worker among several."""
        _hold_interrupts(False)
        threading.Thread(target=_stop_with_parent, args=(os.environ[FOLDER_VARIABLE],), daemon=True).start()
        try:
            return self.app(self.load())
        except DialogNLUError as error:
            logging.getLogger("dialog_nlu").error("%s", error)
            sys.exit(STARTUP_FAILURE)


def _hold_interrupts(is_held: bool) -> None:
    """Workers inherit the hold, so that Ctrl-C waits until uvicorn can take it, and breaks into no import."""
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_BLOCK if is_held else signal.SIG_UNBLOCK, [signal.SIGINT])


def _stop_with_parent(metrics_folder: str) -> None:
    """A parent that is killed leaves its workers on the port, and its folder of metrics in memory."""
    if parent := multiprocessing.parent_process():
        parent.join()
        shutil.rmtree(metrics_folder, ignore_errors=True)
        signal.raise_signal(signal.SIGTERM)


def run(
    recipe: Recipe, bot: Bot, port: socket.socket, workers: int, announce: Callable[[], None], **logging_options: Any
) -> bool:
    """Serve until SIGINT or SIGTERM, and `announce` when clients can connect. False if a worker could not start."""
    options: dict[str, Any] = logging_options | {
        "workers": workers,
        "ws": "none",
        "lifespan": "on",
        "server_header": False,
        "timeout_keep_alive": _IDLE_SECONDS,
        "timeout_graceful_shutdown": GRACE_SECONDS,
    }
    if workers == 1:
        return _run_alone(Server(Config(recipe.app(bot), **options)), port, announce)
    bot.close()
    with _metrics_folder():
        config = Config(recipe, factory=True, timeout_worker_healthcheck=GRACE_SECONDS, **options)
        supervisor = _Supervisor(config, port, announce)
        supervisor.run()
    return all(worker.exitcode != STARTUP_FAILURE for worker in supervisor.processes)


class _Supervisor(Multiprocess):
    def __init__(self, config: Config, port: socket.socket, announce: Callable[[], None]) -> None:
        super().__init__(config, sockets=[for_workers(port)])
        self._announce = announce

    def init_processes(self) -> None:
        resource_tracker.ensure_running()  # Starting it would let interrupts through again.
        _hold_interrupts(True)
        try:
            super().init_processes()
        finally:
            _hold_interrupts(False)
        if all(worker.wait_until_ready(GRACE_SECONDS) for worker in self.processes):
            self._announce()

    def terminate_all(self) -> None:
        """New connections are refused at once, and not left waiting on a port that no worker will serve."""
        for listening in self.sockets:
            listening.close()
        super().terminate_all()


def _run_alone(server: Server, port: socket.socket, announce: Callable[[], None]) -> bool:
    for stop in (signal.SIGINT, signal.SIGTERM):  # uvicorn raises the signal again once it has stopped.
        signal.signal(stop, lambda *_: setattr(server, "should_exit", True))
    port.listen()
    announce()
    server.run([port])
    # Python would wait for ever for the thread of an action that hangs.
    deadline = threading.Timer(2, os._exit, (1,))
    deadline.daemon = True
    deadline.start()
    return server.started


@contextmanager
def _metrics_folder() -> Iterator[None]:
    """In memory where possible: its files are mapped, and writing to one on a full disk would kill the worker."""
    parent = _IN_MEMORY if os.access(_IN_MEMORY, os.W_OK) else None
    with tempfile.TemporaryDirectory(prefix="dialog-nlu-metrics-", dir=parent) as folder:
        os.environ[FOLDER_VARIABLE] = folder
        yield
