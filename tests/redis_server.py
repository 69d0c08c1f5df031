"""A private redis-server on a Unix socket, for tests and benchmarks."""

import shutil
import subprocess
import tempfile
import time
from contextlib import suppress
from importlib.util import find_spec


def redis_is_installed():
    return bool(shutil.which("redis-server") and find_spec("redis"))


class RedisServer:
    def __init__(self, *options, folder=None):
        self._options, self._folder = options, folder
        self._temporary = tempfile.TemporaryDirectory()  # Not pytest's: a socket's path must be short.
        self._socket = f"{self._temporary.name}/redis.sock"
        self.url = f"unix://{self._socket}"

    def client(self):
        import redis

        return redis.Redis.from_url(self.url)

    def start(self):
        import redis

        place = ("--port", "0", "--unixsocket", self._socket, "--dir", str(self._folder or self._temporary.name))
        command = ["redis-server", *place, "--save", "", *self._options]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        while self._process.poll() is None:
            with suppress(redis.ConnectionError), self.client() as client:
                client.ping()
                return self
            time.sleep(0.01)
        raise RuntimeError("redis-server did not start")

    def kill(self):
        self._process.kill()
        self._process.wait()

    __enter__ = start

    def __exit__(self, *_):
        self.kill()
        self._temporary.cleanup()
