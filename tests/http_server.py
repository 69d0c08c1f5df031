"""A server process on a free loopback port, for tests and benchmarks."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import httpx2

SERVE = (sys.executable, "-m", "dialog_nlu", "serve")
_ROOT = Path(__file__).parent.parent


def clean_environment(**added):
    """Without the settings of a real deployment that the developer's shell may hold."""
    ours = ("DIALOG_NLU_STORE", "DIALOG_NLU_TOKEN", "PROMETHEUS_MULTIPROC_DIR")
    return {name: value for name, value in os.environ.items() if name not in ours} | added


class HttpServer:
    def __init__(self, *arguments, command=SERVE, **environment):
        self._command = [*command, *map(str, arguments), "--port", "0"]
        self._environment = clean_environment(**environment)
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name, "log")

    @property
    def log(self):
        return self._log.read_text("utf-8")

    def __enter__(self):
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                self._command, stdout=log, stderr=log, env=self._environment, cwd=_ROOT, start_new_session=True
            )
        self.client = httpx2.Client(trust_env=False, timeout=60)
        try:
            self._wait_until_it_answers()
        except BaseException:
            self.__exit__()
            raise
        return self

    def _wait_until_it_answers(self):
        deadline = time.monotonic() + 60  # A supervisor would restart a worker that cannot start for ever.
        while self.process.poll() is None and time.monotonic() < deadline:
            if found := re.search(r"http://127\.0\.0\.1:(\d+)", self.log):
                self.client.base_url, self.url, self.port = found[0], found[0], int(found[1])
                with suppress(httpx2.ConnectError):
                    return self.client.get("/health")
            time.sleep(0.02)
        raise RuntimeError(f"the server did not start:\n{self.log}")

    def stop(self):
        """Stop it gracefully, and return its exit status."""
        self.process.terminate()
        return self.process.wait(60)

    def __exit__(self, *_):
        self.client.close()
        try:
            self.stop()
        except subprocess.TimeoutExpired:
            os.killpg(self.process.pid, signal.SIGKILL)
            raise
        finally:
            self._folder.cleanup()


def metric(text, name):
    """The value of one series in Prometheus's text format."""
    return float(re.search(rf"^{re.escape(name)} (\S+)$", text, re.MULTILINE)[1])
