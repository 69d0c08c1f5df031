"""Conversations in Redis. A turn holds a lease, which is renewed while it runs and checked when it is stored."""

import math
import os
import threading
import time
from contextlib import suppress

from dialog_nlu.errors import StoreError
from dialog_nlu.store.base import REPLIES_KEPT, Finished, Store, Stored
from dialog_nlu.store.locks import attempts
from dialog_nlu.store.redis.connection import Connection
from dialog_nlu.store.redis.knowledge import RedisExamples, RedisWords

LEASE_SECONDS = 10.0
"""The longest that a conversation waits for a worker that has died."""

_NAMES = "local conversation, lease = prefix .. 'conversation:' .. ARGV[1], prefix .. 'lease:' .. ARGV[1]\n"
_IF_HELD = _NAMES + "if redis.call('GET', lease) ~= ARGV[2] then return false end\n"
_FETCH = _NAMES + "local stored = redis.call('HMGET', conversation, 'state', 'reply:' .. ARGV[2])\n"
_READ = _FETCH + "return stored"
_BEGIN = _FETCH + "return redis.call('SET', lease, ARGV[3], 'NX', 'PX', ARGV[4]) and stored"
_RENEW = _IF_HELD + "return redis.call('PEXPIRE', lease, ARGV[3])"
_RELEASE = """
    for at = 1, #ARGV, 2 do
        local lease = prefix .. 'lease:' .. ARGV[at]
        if redis.call('GET', lease) == ARGV[at + 1] then redis.call('DEL', lease) end
    end
"""
_ERASE = _IF_HELD + "return redis.call('DEL', conversation, lease)"
# Six arguments for each turn. One lost lease stops them all.
_COMMIT = f"""
    for at = 1, #ARGV, 6 do
        if redis.call('GET', prefix .. 'lease:' .. ARGV[at]) ~= ARGV[at + 1] then return false end
    end
    stamp()
    for at = 1, #ARGV, 6 do
        local id, _, state, ttl, message, reply = unpack(ARGV, at, at + 5)
        local conversation = prefix .. 'conversation:' .. id
        redis.call('HSET', conversation, 'state', state)
        if message ~= '' then
            local position = redis.call('HINCRBY', conversation, 'replies', 1)
            redis.call('HSET', conversation, 'reply:' .. message, reply, 'message:' .. position, message)
            local oldest = 'message:' .. (position - {REPLIES_KEPT})
            local dropped = redis.call('HGET', conversation, oldest)
            if dropped then redis.call('HDEL', conversation, oldest, 'reply:' .. dropped) end
        end
        redis.call('PEXPIRE', conversation, ttl)
        redis.call('DEL', prefix .. 'lease:' .. id)
    end
    return 1
"""
_LONGEST_TTL = 1e10


class RedisStore(Store):
    def __init__(self, url: str, lease_seconds: float = LEASE_SECONDS) -> None:
        super().__init__()
        self._redis = Connection(url)
        self.words, self.examples = RedisWords(self._redis), RedisExamples(self._redis)
        self._lease_ms = math.ceil(lease_seconds * 1000)
        self._leases: dict[str, str] = {}
        self._renewer: threading.Thread | None = None
        self._guard = threading.Lock()
        self.check()

    def close(self) -> None:
        self._redis.close()

    def _read(self, key: str, message: str | None) -> Stored:
        return Stored(*self._redis.run(_READ, key, message or ""))

    def _begin(self, key: str, message: str | None) -> Stored:
        token = os.urandom(12).hex()
        for _ in attempts(self.patience):
            if found := self._redis.run(_BEGIN, key, message or "", token, self._lease_ms):
                self._keep_renewed(key, token)
                return Stored(*found)
        raise self.busy()

    def _commit(self, turns: list[Finished]) -> None:
        arguments: list[bytes | str | int] = []
        for key, state, answered, ttl in turns:
            milliseconds = math.ceil(min(ttl, _LONGEST_TTL) * 1000)
            arguments += (key, self._leases[key], state, milliseconds, *(answered or ("", "")))
        self._write(_COMMIT, [turn.key for turn in turns], arguments)

    def _erase(self, key: str) -> None:
        self._write(_ERASE, [key], [key, self._leases[key]])

    def _write(self, script: str, keys: list[str], arguments: list[bytes | str | int]) -> None:
        """The script gives up the leases of `keys`."""
        try:
            if not self._redis.run(script, *arguments):
                raise StoreError("the turn was not stored, as Redis restarted or lost touch while it ran: try again")
        except StoreError:
            self._release(keys)  # All at once, as each call may take a timeout.
            raise
        for key in keys:
            del self._leases[key]

    def _end(self, key: str) -> None:
        if key in self._leases:
            self._release([key])

    def _release(self, keys: list[str]) -> None:
        with suppress(StoreError):  # The leases run out by themselves.
            self._redis.run(_RELEASE, *(part for key in keys for part in (key, self._leases.pop(key))))

    def _keep_renewed(self, key: str, token: str) -> None:
        with self._guard:
            self._leases[key] = token
            if not (self._renewer and self._renewer.is_alive()):
                self._renewer = threading.Thread(target=self._renew, name="dialog-nlu leases", daemon=True)
                self._renewer.start()

    def _renew(self) -> None:
        while True:
            time.sleep(self._lease_ms / 1000 / 4)
            with self._guard:
                leases = self._leases.copy()
                if not leases:
                    self._renewer = None
                    return
            for key, token in leases.items():
                with suppress(StoreError):  # If the lease is lost, storing the turn fails.
                    self._redis.run(_RENEW, key, token, self._lease_ms)
