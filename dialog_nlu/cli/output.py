"""Text for a terminal."""

import re
import sys
from contextlib import AbstractContextManager, redirect_stdout

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str, keep: str = "") -> str:
    """The text with escape sequences and other controls, except those in `keep`, made visible and harmless."""
    return _CONTROLS.sub(lambda control: control[0] if control[0] in keep else ascii(control[0])[1:-1], text)


def prints_aside() -> AbstractContextManager[object]:
    """Send what a bot's own code prints to standard error, where it cannot spoil output that a program reads."""
    return redirect_stdout(sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
