"""How a value stands on a line of a script, and when two values count as the same."""

import json
import re
import unicodedata
from contextlib import suppress
from typing import Any

from dialog_nlu.dialogue.values import plain
from dialog_nlu.errors import InputError, LimitError

NONE = "(none)"
MAX_JSON_DEPTH = 32

_QUOTED = r'"(?:[^"\\]|\\.)*+"?'
_COMMENT = re.compile(rf"{_QUOTED}|(?<!\s)\s++#")
_BRACKET = re.compile(rf"{_QUOTED}|[][{{}}]")
_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
# Shift_JIS has one code for each of these pairs, so saving a script in it swaps them.
_TWINS = str.maketrans("〜−‖—¢£¬", "～－∥―￠￡￢")


def split_comment(written: str) -> tuple[str, str]:
    """The value, and the comment after it with its leading space."""
    start = next((found.start() for found in _COMMENT.finditer(written) if found[0][0] != '"'), len(written))
    return written[:start], written[start:]


def unquoted(written: str) -> str:
    with suppress(ValueError):
        if written.startswith('"'):
            return str(json.loads(written))
    return written


def quoted(text: str) -> str:
    """The text itself, or a JSON string where the text would not be read back as it is."""
    is_plain = text == text.strip() and not _UNSEEN.search(text) and not re.search(r'^["#]|\s#', text)
    return text if is_plain and not is_none(text) else json_text(text)


def json_text(value: Any) -> str:
    return _UNSEEN.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))


def json_value(written: str, example: str) -> Any:
    depth = 0
    for found in _BRACKET.finditer(written):
        depth += {"[": 1, "{": 1, "]": -1, "}": -1}.get(found[0], 0)
        if depth > MAX_JSON_DEPTH:
            raise LimitError(f"the JSON is nested deeper than the limit of {MAX_JSON_DEPTH} levels")
    try:
        return json.loads(written)
    except ValueError as error:
        raise InputError(f"this is not JSON: write it with straight double quotes, as in {example}") from error


def shown(value: Any) -> str:
    """A slot's or a variable's value as a script writes it."""
    value = plain(value)
    if value is None or value == []:
        return NONE
    if isinstance(value, list) and all(isinstance(item, str | int | float) for item in value):
        return shown("、".join(item if isinstance(item, str) else shown(item) for item in value))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return quoted(value) if value and isinstance(value, str) else json_text(value)


def folded(text: str) -> str:
    """Without the differences that saving a file can make."""
    return unicodedata.normalize("NFC", text).translate(_TWINS)


def is_none(written: str) -> bool:
    return unicodedata.normalize("NFKC", written).lower() == NONE


def same_value(written: str, actual: str) -> bool:
    """Whether two values, as a script writes them, are equal. Width makes no difference."""
    if is_none(written) or is_none(actual):
        return is_none(written) and is_none(actual)
    first, second = (unicodedata.normalize("NFKC", folded(unquoted(value))) for value in (written, actual))
    return first == second
