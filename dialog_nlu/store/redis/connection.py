"""Talking to Redis. All work is done in Lua scripts, which makes each call one round trip and atomic."""

from functools import cache
from typing import Any
from urllib.parse import parse_qs, urlsplit

import redis
from redis.backoff import NoBackoff
from redis.commands.core import Script
from redis.connection import parse_url
from redis.retry import Retry

from dialog_nlu.errors import InputError, StoreError

FORMAT = 1
DEFAULT_PREFIX = "dialog-nlu"

_DEFAULTS = {"socket_connect_timeout": 2.0, "socket_timeout": 5.0, "max_connections": 1024}
# Every script starts so. Checking each time also stops a worker whose store a newer version has since upgraded.
_PREAMBLE = f"""
    local prefix = table.remove(ARGV, 1)
    local format = redis.call('GET', prefix .. 'format')
    if format and format ~= '{FORMAT}' then return redis.error_reply('FORMAT ' .. format) end
    local function stamp() if not format then redis.call('SET', prefix .. 'format', '{FORMAT}') end end
"""


class Connection:
    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            self._name = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"  # Without the password.
            if parts.scheme != "unix" and (parts.path.strip("/") and not parts.path.strip("/").isdigit()):
                raise ValueError
            self._prefix = parse_qs(parts.query).get("prefix", [DEFAULT_PREFIX])[0] + ":"
            options: dict[str, Any] = _DEFAULTS | parse_url(url)  # type: ignore[no-untyped-call]
            options.pop("prefix", None)
            # A script that timed out may have run, so it is never sent again.
            options |= {"retry": Retry(NoBackoff(), 0), "decode_responses": False}
            pool = redis.ConnectionPool(**options)
            pool.connection_class(**pool.connection_kwargs)  # Refuses unknown options; does not connect.
        except (ValueError, TypeError):
            raise InputError(
                "the Redis URL cannot be read: write it as in redis://:password@host:6379/0?prefix=mybot, "
                "with any / ? # @ in the password percent-encoded"
            ) from None
        self._client = redis.Redis(connection_pool=pool)
        self._script = cache(self._register)

    def _register(self, source: str) -> Script:
        return self._client.register_script(_PREAMBLE + source)

    def run(self, source: str, *arguments: bytes | str | float) -> Any:
        """Run a script, which finds `prefix` set and the arguments in ARGV. One that writes calls `stamp()` first."""
        try:
            return self._script(source)(args=(self._prefix, *arguments))
        except redis.RedisError as error:
            raise StoreError(f"the store {self._name} {_problem(error)}") from error

    def close(self) -> None:
        self._client.connection_pool.disconnect()


def _problem(error: redis.RedisError) -> str:
    message = str(error).partition(" script: ")[0]
    if message.startswith("FORMAT "):
        return f"has format {message[7:27]}, and this version reads {FORMAT}: upgrade dialog-nlu"
    if isinstance(error, redis.AuthenticationError):
        return "refused the user name or password: correct the URL"
    if isinstance(error, redis.ConnectionError | redis.TimeoutError):
        return f"cannot be reached: check that Redis is running, and try again ({message})"
    if isinstance(error, redis.OutOfMemoryError) or "MISCONF" in message:
        return f"cannot be written, as its memory or disk is full: make room and try again ({message})"
    if "WRONGTYPE" in message:
        return "is damaged, or another program uses its keys: restore it, or add ?prefix=NAME to the URL"
    return f"refused a command: {message}"
