"""What a misspelt name may have been meant as."""

from collections.abc import Iterable
from difflib import get_close_matches

from dialog_nlu.text.normalize import lookup_key


def suggest(wrong: str, choices: Iterable[str]) -> str:
    """The end of a message about a name that does not exist: the nearest name, or those that there are."""
    names = sorted(choices)
    if close := get_close_matches(lookup_key(wrong[:100]), names, n=1):
        return f"did you mean {close[0]!r}?"
    if not names:
        return "none is defined"
    return f"use one of {', '.join(names[:30])}{', …' if len(names) > 30 else ''}"
