"""Word lists as CSV: a bot's words.csv, and the files of `words import` and `words export`."""

from collections.abc import Iterable
from os import PathLike
from typing import NamedTuple

from dialog_nlu.errors import FileError, InputError, LimitError
from dialog_nlu.store.records import TaughtWord, UnknownWord, one_line
from dialog_nlu.store.tables import cell_of, read_table, table_bytes
from dialog_nlu.text.files import read_text
from dialog_nlu.text.normalize import lookup_key

MAX_WORD_LENGTH = 200

_NAMES = {
    "word": ("word", "words", "term", "surface", "単語", "語", "言葉", "用語", "語句", "表記", "見出し語"),
    "category": ("category", "categories", "カテゴリ", "カテゴリー", "分類", "種類", "種別"),
    "canonical": (
        "canonical",
        "canonicalform",
        "lemma",
        "正規形",
        "標準形",
        "代表形",
        "代表表記",
        "正規表記",
        "正式名称",
    ),
    "inferred": ("inferred",),
}
_WITHOUT_HEADER = {"word": 0, "category": 1, "canonical": 2}


class WordRow(NamedTuple):
    line: int
    word: str
    category: str
    canonical: str | None


def checked_word(word: str, category: str, canonical: str | None = None) -> TaughtWord:
    """The word as it is stored, if it can be."""
    for name, value in (("word", word), ("category", category), ("canonical form", canonical or "")):
        if not isinstance(value, str):
            raise InputError(f"the {name} must be a string, not {type(value).__name__}")
        if len(value) > MAX_WORD_LENGTH:
            raise LimitError(f"the {name} has {len(value):,} characters and the limit is {MAX_WORD_LENGTH}: shorten it")
    taught = TaughtWord(one_line(word), one_line(category), one_line(canonical or "") or None)
    if not taught.key:
        raise InputError("the word is empty: give a word and its category, as in マリトッツォ,food")
    if not lookup_key(taught.category):
        raise InputError(f"{taught.word!r} has no category: give one, as in マリトッツォ,food")
    return taught


def read_word_list(path: str | PathLike[str]) -> list[WordRow]:
    """The rows that teach a word. An exported unknown word does so once its category has been filled in."""
    named, rows = read_table(path, read_text(path), _NAMES, ("word", "category"))
    columns, words = named or _WITHOUT_HEADER, []
    for line, cells in rows:
        word, category, canonical, inferred = (cell_of(cells, columns, name) for name in _NAMES)
        is_comment = cells[0].startswith(("#", "＃")) and (not category or cells[0][1:2].isspace())
        if is_comment or (inferred and not category):
            continue
        if not named and any(cells[len(columns) :]):
            raise FileError(path, line, "has more than three columns: add the header word,category,canonical")
        try:
            words.append(WordRow(line, *checked_word(word, category, canonical)))
        except InputError as error:
            raise FileError(path, line, str(error)) from error
    return words


def word_list_bytes(taught: Iterable[TaughtWord], unknown: Iterable[UnknownWord]) -> bytes:
    """A guess goes in a column of its own, so that importing the file again does not turn it into a fact."""
    return table_bytes(
        [
            ("word", "category", "canonical", "inferred", "confidence", "count"),
            *((word.word, word.category, word.canonical or "", "", "", "") for word in taught),
            *((word.word, "", "", word.category, round(word.confidence, 2), word.times) for word in unknown),
        ]
    )
