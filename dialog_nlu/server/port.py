"""The port that the server listens on."""

import os
import socket
import sys
from typing import Any

from dialog_nlu.errors import InputError
from dialog_nlu.server.access import TOKEN_VARIABLE, is_loopback


def reserve(host: str, port: int, *, has_token: bool) -> socket.socket:
    """A bound socket. Without a token, any address but loopback is refused before one is opened."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        if not (has_token or is_loopback(str(address[0]))):
            raise InputError(f"{host} is not loopback, so it needs a token: set {TOKEN_VARIABLE} or --token-file")
        return _bound(family, address)
    except (OSError, UnicodeError) as error:
        reason = getattr(error, "strerror", error)
        raise InputError(f"cannot listen on {host} port {port} ({reason}): choose another --host or --port") from error


def url_of(reserved: socket.socket) -> str:
    address, port = reserved.getsockname()[:2]
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def for_workers(reserved: socket.socket) -> Any:
    """What to send to each worker, which receives it as a socket."""
    return _SharedPort(reserved) if sys.platform == "linux" else reserved


class _SharedPort:
    """Each worker gets a socket of its own, and Linux spreads connections over them.

    On a common socket, the worker that wakes first takes a client's whole pool of connections.
    """

    def __init__(self, reserved: socket.socket) -> None:
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 0)  # Keeps a second server off the port.
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        self._place = (reserved.family, reserved.getsockname())
        self.close = reserved.close

    def __reduce__(self) -> tuple[Any, ...]:
        return _joined, self._place


def _joined(family: int, address: tuple[Any, ...]) -> socket.socket:
    listening = _bound(family, address, socket.SO_REUSEPORT)
    listening.listen()
    return listening


def _bound(family: int, address: tuple[Any, ...], *options: int) -> socket.socket:
    # asyncio turns off Nagle's delay only for sockets that name their protocol.
    made = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        # On Windows, SO_REUSEADDR would let two servers have one port.
        for option in (socket.SO_REUSEADDR, *options) if os.name == "posix" else ():
            made.setsockopt(socket.SOL_SOCKET, option, 1)
        made.bind(address)
    except OSError:
        made.close()
        raise
    return made
