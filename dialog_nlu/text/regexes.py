"""The regexes that bot authors write. RE2 runs them, in linear time on any text."""

import re
from collections.abc import Iterator
from typing import Any

from dialog_nlu.errors import InputError

_DASH_IN_A_CODE = re.compile("(?<=[0-9A-Za-z])[−‐‑–—―ー](?=[0-9A-Za-z])")
_ESCAPE = re.compile(r"\\u([0-9A-Fa-f]{4})|\\.")


def compile_regex(source: str, name: str, *, case_sensitive: bool = False) -> Any:
    """An RE2 regex, in which Python's `\\u3042` is understood too."""
    import re2

    options = re2.Options()
    options.case_sensitive, options.log_errors = case_sensitive, False
    respelt = _ESCAPE.sub(lambda escape: rf"\x{{{escape[1]}}}" if escape[1] else escape[0], source)
    try:
        return re2.compile(respelt, options)
    except (re2.error, UnicodeError) as error:
        reason = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else error
        raise InputError(
            f"the regex {name} cannot be read ({reason}): use RE2 syntax, without look-arounds or back-references"
        ) from error


class UserRegex:
    """Case makes no difference, nor does the kind of dash in a code such as AB-1234."""

    def __init__(self, source: str, name: str) -> None:
        self._regex = compile_regex(source, name)

    def matches_nothing(self) -> bool:
        """Whether the empty string is a match."""
        return bool(self._regex.fullmatch(""))

    def find(self, normalized: str) -> Iterator[tuple[int, int, str]]:
        """The start, end and text of each match that is not empty."""
        for found in self._regex.finditer(with_plain_dashes(normalized)):
            if found[0]:
                yield found.start(), found.end(), found[0]


def with_plain_dashes(normalized: str) -> str:
    return _DASH_IN_A_CODE.sub("-", normalized)
