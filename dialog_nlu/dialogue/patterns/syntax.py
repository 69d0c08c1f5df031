"""Reading a pattern's brackets and signs, and spelling out its alternatives."""

import re
from typing import NamedTuple

from dialog_nlu.errors import InputError, LimitError
from dialog_nlu.text.normalize import normalize

MAX_PATTERN_LENGTH = 1_000
MAX_VARIANTS = 1_000
MAX_DEPTH = 10

_LEXEME = re.compile(r"\\.|\{[^{}]*\}|<[^<>]*>|(?<=\s)!(?=[^\s!?])|[^\\{}<>()\[\]|^$!]+|.", re.DOTALL)
_SLOT = re.compile(r"\s*(?P<name>[^\W\d]\w*)\s*(?::\s*(?P<type>[^+\s][^+]*?))?\s*(?P<list>\+)?\s*")
_MOODS = {"question": True, "質問": True, "statement": False, "平叙": False}
_CLOSERS = {"(": ")", "[": "]"}


class SlotMark(NamedTuple):
    name: str
    type: str
    is_list: bool


class SenseMark(NamedTuple):
    name: str


class Anchor(NamedTuple):
    sign: str


Piece = str | SlotMark | SenseMark | Anchor
Pieces = tuple[Piece, ...]


class Syntax(NamedTuple):
    variants: list[Pieces]
    exclusions: list[Pieces]
    question: bool | None


def parse(source: str) -> Syntax:
    if len(source) > MAX_PATTERN_LENGTH:
        raise LimitError(
            f"the pattern has {len(source):,} characters and the limit is {MAX_PATTERN_LENGTH:,}: split it"
        )
    parts: list[list[str]] = [[]]
    question, text = None, normalize(source).text
    for found in _LEXEME.finditer(text):
        lexeme = found[0]
        if lexeme[0] == "<" and (mood := lexeme[1:-1].strip().lower()) in _MOODS:
            if question is not None:
                raise InputError("it has <question> or <statement> twice: keep one")
            question = _MOODS[mood]
        elif lexeme == "!" and text[found.start() - 1 : found.start()].isspace() and text[found.end() :].strip("!? "):
            parts.append([])
        else:
            parts[-1].append(lexeme)
    main, *excluded = (_alternatives(part[::-1], None, 0) for part in parts)
    return Syntax(main, [variant for variants in excluded for variant in variants], question)


def _alternatives(stack: list[str], opener: str | None, depth: int) -> list[Pieces]:
    """Every way to read the lexemes, which are popped from the stack, up to the bracket that closes `opener`."""
    if depth > MAX_DEPTH:
        raise LimitError(f"its brackets are nested more than {MAX_DEPTH} deep: write several patterns")
    finished: list[Pieces] = []
    current: list[Pieces] = [()]
    while stack:
        lexeme = stack.pop()
        if opener and lexeme == _CLOSERS[opener]:
            return list(dict.fromkeys([*finished, *current, *([()] if opener == "[" else [])]))
        if lexeme == "|":
            finished, current = finished + current, [()]
            continue
        choices = _alternatives(stack, lexeme, depth + 1) if lexeme in _CLOSERS else [(_piece(lexeme),)]
        if len(finished) + len(current) * len(choices) > MAX_VARIANTS:
            raise LimitError(f"it can be read in more than {MAX_VARIANTS:,} ways: put the word lists in a category")
        current = [before + choice for before in current for choice in choices]
    if opener:
        raise InputError(f"{opener} is never closed: add {_CLOSERS[opener]}, or write \\{opener} for the sign itself")
    return list(dict.fromkeys(finished + current))


def _piece(lexeme: str) -> Piece:
    if lexeme in ("^", "$"):
        return Anchor(lexeme)
    if lexeme in ("{", "<"):
        closer = "}" if lexeme == "{" else ">"
        raise InputError(f"{lexeme} is never closed: add {closer}, or write \\{lexeme} for the sign itself")
    if lexeme in ("}", ">", ")", "]"):
        raise InputError(f"{lexeme} closes nothing: remove it, or write \\{lexeme} for the sign itself")
    if lexeme[0] == "<":
        return SenseMark(lexeme[1:-1].strip())
    if lexeme[0] == "{":
        slot = _SLOT.fullmatch(lexeme[1:-1])
        if slot is None:
            raise InputError(f"{lexeme} is not a slot: write {{name}}, {{name:type}} or {{name:type+}}")
        return SlotMark(slot["name"], slot["type"] or "noun", bool(slot["list"]))
    if ".*" in lexeme or ".+" in lexeme:
        raise InputError("it is not a regex, so remove .* and .+: other phrases may stand between its words anyway")
    return lexeme[-1] if lexeme[0] == "\\" else lexeme
