"""Normalising text while keeping the way back to the original offsets."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from dialog_nlu.errors import InputError, LimitError

MAX_TEXT_LENGTH = 10_000

_TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_TO_HIRAGANA = {katakana: hiragana for hiragana, katakana in _TO_KATAKANA.items()}
_DASH = "[-−‐‑–—―─〜~]"
# Between two whole katakana words (ミラノ〜ローマ) a dash is a range, not a long vowel.
_LONG_VOWEL = re.compile(
    rf"(?<=[ぁ-ゖー])[〜~]+|(?<=[一-鿿])[〜~]++(?=い)|(?<=[ぁ-ゖ]){_DASH}(?=[ぁ-ゖ])|(?<=[ァ-ヺ])(?:(?<![ァ-ー]{{3}})|(?!.[ァ-ー]{{3}})){_DASH}+(?![0-9A-Za-z一-鿿])"
)
_INVISIBLE = "\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef"
_SHRINKS = re.compile(
    f"[\u0300-\u036f\u3099-\u309c{_INVISIBLE}]|(?<=ー)ー|(?<=[ぁ-ゖ一-鿿])ー++(?=い)|(?<=[まで])ー++(?=[すしせ])"
)
_MAY_NEED_MORE = re.compile(f"{_DASH}|[\u0300-\u036f\u3099-\u309c{_INVISIBLE}]|ー[ーいすしせ]")
_SPACING_TO_COMBINING = {"゛": "\u3099", "゜": "\u309a"}


class _Characters(dict[int, str]):
    """NFKC for one character at a time, except where it would add characters (…, ￣, ㈱)."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        folded = unicodedata.normalize("NFKC", character)
        if unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp"):
            folded = "\t"  # Skipped by the tokeniser like a space, but no word runs across it.
        elif len(folded) != 1:
            folded = character
        if code < 0x20000:
            self[code] = folded
        return folded


_CHARACTERS = _Characters()


class Normalized(NamedTuple):
    text: str
    origins: Sequence[int] | None
    """The original offset of each character and of the end; None when nothing moved."""

    def offset_of(self, original_offset: int) -> int:
        return original_offset if self.origins is None else bisect_left(self.origins, original_offset)


def check_text(text: object, name: str = "text") -> str:
    """Return `text` if it is a string within the length limit."""
    if not isinstance(text, str):
        raise InputError(f"{name} must be a string, not {type(text).__name__}")
    if len(text) > MAX_TEXT_LENGTH:
        raise LimitError(f"{name} has {len(text):,} characters and the limit is {MAX_TEXT_LENGTH:,}: split it")
    return text


def normalize(text: str) -> Normalized:
    """Fold width, voicing marks and long vowels, and blank out control characters."""
    folded = text.translate(_CHARACTERS)
    if not _MAY_NEED_MORE.search(folded):
        return Normalized(folded, None)
    folded = _LONG_VOWEL.sub(lambda dashes: "ー" * len(dashes[0]), folded)
    marks = {offset for mark in _SHRINKS.finditer(folded) for offset in range(*mark.span())}
    if not marks:
        return Normalized(folded, None)
    kept: list[str] = []
    origins: list[int] = []
    for offset, character in enumerate(folded):
        if offset not in marks:
            kept.append(character)
            origins.append(offset)
        elif kept:
            composed = unicodedata.normalize("NFC", kept[-1] + _SPACING_TO_COMBINING.get(character, character))
            if len(composed) == 1:
                kept[-1] = composed
    return Normalized("".join(kept), [*origins, len(text)])


def lookup_key(word: str) -> str:
    """The form under which a word is filed: normalised and in lower case."""
    return normalize(word).text.strip().lower()


def to_katakana(text: str) -> str:
    return text.translate(_TO_KATAKANA)


def to_hiragana(text: str) -> str:
    return text.translate(_TO_HIRAGANA)
