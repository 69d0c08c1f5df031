"""Morphological analysis with fugashi and UniDic."""

import re
import shlex
import threading
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from sys import intern

import fugashi
import unidic_lite

from dialog_nlu.model import Token

# MeCab writes the fields itself: that is faster than reading nodes, and nodes go stale at the next parse.
_KNOWN = r"%m\t%f[0]\t%f[1]\t%f[2]\t%f[4]\t%f[5]\t%f[6]\t%f[7]\t%f[10]\n"
_GUESSED = r"%m\t%f[0]\t%f[1]\t%f[2]\t\t\t\t%m\t%m\n"
# MeCab takes quadratic time on a run of one kind of character, so long text goes in in pieces.
_PIECE_LENGTH = 200
_PIECE = re.compile(rf".{{1,{_PIECE_LENGTH}}}$|.{{0,{_PIECE_LENGTH}}}[。!?、\s]|.{{1,{_PIECE_LENGTH}}}", re.DOTALL)


def _tagger(known: str, guessed: str, ending: str) -> fugashi.GenericTagger:
    folder = Path(unidic_lite.DICDIR)
    options = ["-r", str(folder / "mecabrc"), "-d", str(folder), "-O", "", "-F", known, "-U", guessed, "-E", ending]
    return fugashi.GenericTagger(shlex.join(options))


class _Taggers(threading.local):
    """A MeCab tagger gives wrong results when threads share it."""

    def __init__(self) -> None:
        self.tokens = _tagger(_KNOWN, _GUESSED, "EOS")
        self.cost = _tagger(" ", " ", "%pc")


_taggers: _Taggers | None = None


def _own_taggers() -> _Taggers:
    global _taggers
    if _taggers is None:
        _taggers = _Taggers()
    return _taggers


@lru_cache(maxsize=15_000)
def _token(line: str) -> Token:
    surface, pos1, pos2, pos3, conjugation, form, reading, lemma, base = line.split("\t")
    lemma = lemma.partition("-")[0]
    # Sharing equal strings halves the memory that the cached tokens take.
    lemma = surface if lemma in ("", surface) else lemma
    base = surface if base in ("", surface) else base
    return Token(
        surface, intern(pos1), intern(pos2), intern(pos3), intern(conjugation), intern(form), reading, lemma, base
    )


def _pieces(text: str) -> Iterator[str] | tuple[str]:
    return (text,) if len(text) <= _PIECE_LENGTH else (piece[0] for piece in _PIECE.finditer(text))


def tokenize(text: str) -> list[Token]:
    """The tokens of normalised text. Spaces belong to none."""
    parse = _own_taggers().tokens.parse
    tokens: list[Token] = []
    for piece in _pieces(text):
        tokens += map(_token, parse(piece).split("\n")[:-1])
    return tokens


def token_starts(text: str, tokens: list[Token]) -> list[int]:
    starts = []
    position = 0
    for token in tokens:
        position = text.index(token.surface, position)
        starts.append(position)
        position += len(token.surface)
    return starts


def path_cost(text: str) -> int:
    """How unlike Japanese the tokeniser finds a short normalised text; only differences mean anything."""
    return int(_own_taggers().cost.parse(text))
