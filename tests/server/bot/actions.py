import time
from pathlib import Path


def broken(call):
    raise RuntimeError(f"secret detail: {call.analysis.text}")


def wait_for_file(call):
    """Makes the file that the caller names, and waits until the caller has removed it."""
    flag = Path(call.metadata["flag"])
    flag.touch()
    deadline = time.monotonic() + 60
    while flag.exists() and time.monotonic() < deadline:
        time.sleep(0.01)
