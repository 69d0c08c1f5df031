"""Conditions and sums such as `dish.unknown and dish.confidence < 0.6`. They are parsed, and never run as Python."""

import ast
import operator
import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from dialog_nlu.dialogue.operators import ARITHMETIC, COMPARISONS, LARGEST_NUMBER, calculate
from dialog_nlu.dialogue.values import Lookup, attribute, plain
from dialog_nlu.errors import InputError, LimitError

MAX_EXPRESSION_LENGTH = 1000
MAX_EXPRESSION_DEPTH = 32

_Evaluate = Callable[[Lookup], Any]

_PIECE = re.compile(r""""[^"]*"|'[^']*'|「[^」]*」|(?P<name>(?<!\w)[^\W\d]\w*)""")
_KEYWORDS = {"and": "and", "or": "or", "not": "not", "in": "in", "true": "True", "false": "False", "null": "None"}
_HABITS = (
    (r"&&|\|\||^!", "write `and`, `or` and `not`"),
    (r"[{}]", "a name in a condition has no braces, as in n > 3"),
    (r"(?<![=!<>])=(?![=<>])", "compare with ==, as in n == 3"),
    (r"(?<![\d\"'「])\d\d?:\d\d(?![\"'」])", 'put a time in quotes, as in time < "17:00"'),
)


class Expression:
    """Call it with a lookup. It never raises: what cannot be worked out is None, and so is false."""

    def __init__(self, source: str) -> None:
        if len(source) > MAX_EXPRESSION_LENGTH:
            raise LimitError(f"an expression is longer than the limit of {MAX_EXPRESSION_LENGTH:,} characters")
        self.source = " ".join(source.split())
        self.names: set[str] = set()
        self.attributes: set[tuple[str, str]] = set()
        """Each `name.attribute` that is read."""
        self.comparisons: list[tuple[str, str, Any]] = []
        """Each name, with its attribute or "value", and a constant that it is compared with."""
        try:
            tree = ast.parse(_PIECE.sub(_as_python, unicodedata.normalize("NFKC", self.source)), mode="eval")
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            raise self._unreadable() from error
        self._evaluate = self._compile(tree.body, 0)
        has_alternative = any(isinstance(node, ast.Or) for node in ast.walk(tree))
        self.required_names = set() if has_alternative else self.names
        self.tested = _tested(tree.body)
        """The names that stand alone as a condition."""

    def __call__(self, lookup: Lookup) -> Any:
        return self._evaluate(lookup)

    def holds(self, lookup: Lookup) -> bool:
        return bool(self._evaluate(lookup))

    def _unreadable(self) -> InputError:
        if fix := next((fix for habit, fix in _HABITS if re.search(habit, self.source)), None):
            return InputError(f"cannot read {self.source!r}: {fix}")
        return InputError(
            f"cannot read {self.source!r}: use names, numbers and quoted text with == != < <= > >= in and or not "
            f'+ - * /, as in n >= 2 and dish.category == "food"'
        )

    def _compile(self, node: ast.expr, depth: int) -> _Evaluate:
        if depth > MAX_EXPRESSION_DEPTH:
            raise LimitError(f"an expression is nested deeper than the limit of {MAX_EXPRESSION_DEPTH} levels")

        def parts(*nodes: ast.expr) -> list[_Evaluate]:
            return [self._compile(part, depth + 1) for part in nodes]

        match node:
            case ast.Constant(value=str() | int() | float() | None as constant):
                if isinstance(constant, int | float) and constant >= LARGEST_NUMBER:
                    raise LimitError(f"{self.source!r} has a number past the limit of {LARGEST_NUMBER:g}")
                return lambda _: constant
            case ast.Name(id=marked):
                name = marked[1:]
                self.names.add(name)
                return lambda lookup: lookup(name)
            case ast.Attribute(value=owner, attr=marked):
                (get,), field = parts(owner), marked[1:]
                if isinstance(owner, ast.Name):
                    self.attributes.add((owner.id[1:], field))
                return lambda lookup: attribute(get(lookup), field)
            case ast.List(elts=elements) | ast.Tuple(elts=elements):
                items = parts(*elements)
                return lambda lookup: [item(lookup) for item in items]
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                (get,) = parts(operand)
                return lambda lookup: not get(lookup)
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                (get,) = parts(operand)
                return lambda lookup: calculate(operator.sub, 0, plain(get(lookup)))
            case ast.BoolOp(op=connective, values=operands):
                each = _connect(parts(*operands), stop_at=isinstance(connective, ast.Or))
                return _any_in_text(operands, each) if isinstance(connective, ast.Or) else each
            case ast.BinOp(left=first, op=sign, right=second) if type(sign) in ARITHMETIC:
                (left, right), apply = parts(first, second), ARITHMETIC[type(sign)]
                return lambda lookup: calculate(apply, plain(left(lookup)), plain(right(lookup)))
            case ast.Compare(left=first, ops=signs, comparators=others):
                for left_side, relation, right_side in zip((first, *others), signs, others, strict=False):
                    self.comparisons += _compared(left_side, relation, right_side)
                return _chain(parts(first, *others), [COMPARISONS[type(sign)] for sign in signs])
        raise self._unreadable()


@lru_cache(maxsize=1000)
def parse_expression(source: str) -> Expression:
    """The same few, such as `dish`, recur all over a bot, and are shared."""
    return Expression(source)


def _as_python(piece: re.Match[str]) -> str:
    """Names get a prefix, so that a slot may be called `from` or `class`."""
    if piece["name"]:
        return _KEYWORDS.get(piece["name"].lower(), f"_{piece['name']}")
    return repr(piece[0][1:-1])


def _tested(node: ast.expr) -> list[str]:
    match node:
        case ast.Name(id=marked):
            return [marked[1:]]
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            return _tested(operand)
        case ast.BoolOp(values=operands):
            return [name for operand in operands for name in _tested(operand)]
    return []


def _compared(left: ast.expr, relation: ast.cmpop, right: ast.expr) -> Iterator[tuple[str, str, Any]]:
    if isinstance(relation, ast.In | ast.NotIn):
        pairs = [(left, member) for member in right.elts] if isinstance(right, ast.List | ast.Tuple) else []
    else:
        pairs = [(left, right), (right, left)]
    for pair in pairs:
        match pair:
            case ast.Name(id=marked), ast.Constant(value=constant):
                yield marked[1:], "value", constant
            case ast.Attribute(value=ast.Name(id=marked), attr=field), ast.Constant(value=constant):
                yield marked[1:], field[1:], constant


def _connect(operands: list[_Evaluate], stop_at: bool) -> _Evaluate:
    def evaluate(lookup: Lookup) -> Any:
        for operand in operands:
            if bool(value := operand(lookup)) == stop_at:
                break
        return value

    return evaluate


def _any_in_text(operands: list[ast.expr], each: _Evaluate) -> _Evaluate:
    """`"a" in text or "b" in text` as one search: a rule without a pattern is tested on every turn."""
    pieces, names = [], set()
    for operand in operands:
        match operand:
            case ast.Compare(left=ast.Constant(value=str(piece)), ops=[ast.In()], comparators=[ast.Name(id=marked)]):
                pieces.append(re.escape(piece))
                names.add(marked[1:])
    if len(pieces) < len(operands) or len(names) > 1:
        return each
    name, search = names.pop(), re.compile("|".join(pieces)).search

    def evaluate(lookup: Lookup) -> Any:
        whole = lookup(name)
        return bool(search(unicodedata.normalize("NFKC", whole))) if isinstance(whole, str) else each(lookup)

    return evaluate


def _chain(operands: list[_Evaluate], tests: list[Callable[[Any, Any], bool]]) -> _Evaluate:
    if len(tests) == 1:
        (left, right), (test,) = operands, tests
        return lambda lookup: test(plain(left(lookup)), plain(right(lookup)))

    def evaluate(lookup: Lookup) -> bool:
        values = [plain(operand(lookup)) for operand in operands]
        return all(map(operator.call, tests, values, values[1:]))

    return evaluate
