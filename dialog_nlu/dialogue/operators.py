"""What the signs of an expression do to text, numbers, dates and lists. None of them raises."""

import ast
import operator
import re
import unicodedata
from collections.abc import Callable
from datetime import timedelta
from functools import lru_cache
from typing import Any

from dialog_nlu.dialogue.values import day_of, is_long_word_list

LARGEST_NUMBER = 1e18
_NUMBER = re.compile(r"-?\d{1,18}(?:\.\d+)?")
_HOUR_WITHOUT_ZERO = re.compile(r"\d:\d\d")


def _number(value: Any) -> int | float | None:
    if isinstance(value, str) and _NUMBER.fullmatch(value):
        return float(value) if "." in value else int(value)
    return value if isinstance(value, int | float) else None


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", f"0{text}" if _HOUR_WITHOUT_ZERO.fullmatch(text) else text)


@lru_cache(64)
def _folded_set(texts: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(_folded, texts))


def _comparable(left: Any, right: Any) -> tuple[Any, Any] | None:
    """Two texts, or two numbers; text is read as a number when it is compared with one."""
    if isinstance(left, str) and isinstance(right, str):
        return _folded(left), _folded(right)
    numbers = _number(left), _number(right)
    return None if None in numbers else numbers


def _equal(left: Any, right: Any) -> bool:
    return bool(operator.eq(*(_comparable(left, right) or (left, right))))


def _ordered(test: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
    return lambda left, right: (pair := _comparable(left, right)) is not None and test(*pair)


def _within(item: Any, whole: Any) -> bool:
    if isinstance(whole, str):
        return isinstance(item, str) and item in unicodedata.normalize("NFKC", whole)
    if isinstance(item, str) and is_long_word_list(whole):
        return _folded(item) in _folded_set(tuple(whole))
    return isinstance(whole, list | dict) and any(_equal(item, member) for member in whole)


def calculate(apply: Callable[[Any, Any], Any], left: Any, right: Any) -> Any:
    try:
        if isinstance(left, list) and apply is operator.add:
            return left if right is None else left + (right if isinstance(right, list) else [right])
        if (day := day_of(left)) and apply in (operator.add, operator.sub):
            if other := day_of(right):
                return (day - other).days if apply is operator.sub else None
            return apply(day, timedelta(days=right)).isoformat() + left[10:]
        result = apply(_number(left), _number(right))
    except (TypeError, ArithmeticError):
        return None
    return result if abs(result) < LARGEST_NUMBER else None


ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
COMPARISONS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Eq: _equal,
    ast.NotEq: lambda left, right: not _equal(left, right),
    ast.Lt: _ordered(operator.lt),
    ast.LtE: _ordered(operator.le),
    ast.Gt: _ordered(operator.gt),
    ast.GtE: _ordered(operator.ge),
    ast.In: _within,
    ast.NotIn: lambda item, whole: not _within(item, whole),
}
