"""Running the app under uvicorn, in one process or several."""

import gc
import logging
import multiprocessing
import os
import signal
import socket
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from fastapi import FastAPI

from dialog_nlu.dialogue.bot import Bot
from dialog_nlu.errors import DialogNLUError, InputError, MissingExtraError
from dialog_nlu.server.access import TOKEN_VARIABLE, is_loopback
from dialog_nlu.server.app import create_app
from dialog_nlu.server.metrics import FOLDER_VARIABLE

try:
    from uvicorn import Config, Server
    from uvicorn.config import STARTUP_FAILURE
    from uvicorn.supervisors import Multiprocess
except ModuleNotFoundError as error:
    raise MissingExtraError("serving", "server") from error

GRACE_SECONDS = 30
"""How long a stop waits for the requests that are being answered."""

_IDLE_SECONDS = 75  # Longer than a proxy's usual 60, so that it never reuses a connection just as we close it.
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
        gc.freeze()  # A collection that went through all that is loaded would stall every request.
        return app

    def __call__(self) -> FastAPI:
        """The app of one worker among several."""
        threading.Thread(target=_stop_with_parent, daemon=True).start()
        try:
            return self.app(self.load())
        except DialogNLUError as error:
            logging.getLogger("dialog_nlu").error("%s", error)
            sys.exit(STARTUP_FAILURE)


def _stop_with_parent() -> None:
    """An orphan would keep the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)


def bind(host: str, port: int, *, has_token: bool) -> socket.socket:
    """A listening socket. Without a token, any address but loopback is refused before it is opened."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        if not (has_token or is_loopback(str(address[0]))):
            raise InputError(f"{host} is not loopback, so it needs a token: set {TOKEN_VARIABLE} or --token-file")
        # asyncio turns off Nagle's delay only for sockets that name their protocol.
        return socket.socket(proto=socket.IPPROTO_TCP, fileno=socket.create_server(address, family=family).detach())
    except (OSError, UnicodeError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise InputError(f"cannot listen on {host} port {port} ({reason}): choose another --host or --port") from error


def run(recipe: Recipe, bot: Bot, listening: socket.socket, workers: int, **logging_options: Any) -> bool:
    """Serve until SIGINT or SIGTERM. False if a worker could not start."""
    options: dict[str, Any] = logging_options | {
        "workers": workers,
        "ws": "none",
        "lifespan": "on",
        "server_header": False,
        "timeout_keep_alive": _IDLE_SECONDS,
        "timeout_graceful_shutdown": GRACE_SECONDS,
    }
    if workers == 1:
        return _run_alone(Server(Config(recipe.app(bot), **options)), listening)
    bot.close()
    with _metrics_folder():
        config = Config(recipe, factory=True, timeout_worker_healthcheck=GRACE_SECONDS, **options)
        supervisor = _Supervisor(config, sockets=[listening])
        supervisor.run()
    return all(worker.exitcode != STARTUP_FAILURE for worker in supervisor.processes)


class _Supervisor(Multiprocess):
    def terminate_all(self) -> None:
        """New connections are refused at once, and not left waiting on a port that no worker will serve."""
        for listening in self.sockets:
            listening.close()
        super().terminate_all()


def _run_alone(server: Server, listening: socket.socket) -> bool:
    for stop in (signal.SIGINT, signal.SIGTERM):  # uvicorn raises the signal again once it has stopped.
        signal.signal(stop, lambda *_: setattr(server, "should_exit", True))
    server.run([listening])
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
