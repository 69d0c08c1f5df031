"""Ctrl-C, put off while Python cannot take it.

Raised inside an import or a fork, KeyboardInterrupt can be printed and lost, or crash an extension module.
"""

import _thread
import signal
import time
from types import FrameType

_FRAGILE_FILES = ("importlib._bootstrap>", "popen_fork.py")
_PAUSE_SECONDS = 0.01
_MOST_PAUSES = 100  # An import of the bot's own code may never end.


def _is_fragile(frame: FrameType | None) -> bool:
    while frame and not frame.f_code.co_filename.endswith(_FRAGILE_FILES):
        frame = frame.f_back
    return frame is not None


def _interrupt_later(thread: int) -> None:
    time.sleep(_PAUSE_SECONDS)
    signal.pthread_kill(thread, signal.SIGINT)


def defer_unsafe_interrupts() -> None:
    pauses = 0

    def interrupt(_: int, frame: FrameType | None) -> None:
        nonlocal pauses
        pauses = pauses + 1 if pauses < _MOST_PAUSES and _is_fragile(frame) else 0
        if not pauses:
            raise KeyboardInterrupt
        _thread.start_new_thread(_interrupt_later, (_thread.get_ident(),))  # threading's locks may be held.

    # A background job inherits SIG_IGN, and keeps it.
    if hasattr(signal, "pthread_kill") and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
