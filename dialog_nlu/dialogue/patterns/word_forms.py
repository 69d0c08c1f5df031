"""The ways of typing a pattern's word that the analyser may misread: よやく, かってます, スマホ修理."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import add
from typing import Literal

from dialog_nlu.model import Token, Word
from dialog_nlu.text.normalize import to_hiragana

_SHORTEST_NOUN = 3
_KANJI = re.compile("[一-鿿]")
_LOANWORD = re.compile("[ァ-ヶ][ァ-ヶー]{2,}")

# How each class goes on after its root, far enough to tell it from most other words.
_FIVE_STEP_ENDINGS = {
    last: (last, f"{a}な", f"{o}う", f"{i}ま", f"{i}た", f"{i}す", *(past + start for start in starts))
    for last, a, i, o, past, *starts in (
        "うわいおったてち くかきこいたてち ぐがぎごいだでじ すさしそしたてち つたちとったてち "
        "ぬなにのんだでじ ぶばびぼんだでじ むまみもんだでじ るらりろったてち"
    ).split()
}
_ONE_STEP_ENDINGS = ("る", "な", "よう", "ま", "た", "す", "て", "ち")
_ADJECTIVE_ENDINGS = ("い", "く", "かっ", "すぎ")


@dataclass(frozen=True, slots=True)
class WordForm:
    """A way of typing a pattern's word that the analyser may misread."""

    kind: Literal["noun", "verb", "adjective", "tail"]
    """A `tail` is a noun written against its object (スマホ修理). The others are typed in hiragana."""
    typed: str
    written: str
    keys: frozenset[str]
    endings: tuple[str, ...] = ("",)
    has_object: bool = False
    """Whether the pattern has a noun before it whose particle may be dropped."""
    clues: frozenset[str] = field(init=False, compare=False)
    """A text in which it stands has one of these among its `clues`."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "clues", frozenset((self.typed + ending)[:3] for ending in self.endings))

    @property
    def stem_length(self) -> int:
        """The characters that the tokeniser would take as the word itself: かっ of かった, but たべ of たべた."""
        return len(self.typed) + (self.kind in ("verb", "adjective") and self.endings is not _ONE_STEP_ENDINGS)


def word_forms(word: Word, keys: frozenset[str], has_object: bool) -> Iterator[WordForm]:
    """The forms of a pattern's word, if it is long enough to be told from other words."""
    tokens = word.tokens
    if word.pos in ("verb", "adjective"):
        yield from _inflected_forms(tokens[-1], keys) if len(tokens) == 1 else ()
    elif word.pos in ("noun", "adjectival_noun"):
        is_predicate = word.pos != "noun" or tokens[0].pos3.startswith(("サ変", "形状詞"))
        has_object &= is_predicate
        if is_predicate and len(tokens) == 1 and len(word.text) > 1:
            yield WordForm("tail", word.text, word.text, keys, has_object=has_object)
        for kana in _in_hiragana(word):
            if len(kana) >= _SHORTEST_NOUN:
                yield WordForm("noun", kana, word.text, keys, has_object=has_object)


def _in_hiragana(noun: Word) -> list[str]:
    if _LOANWORD.fullmatch(noun.text):
        return [to_hiragana(noun.text)]
    if not (_KANJI.search(noun.text) and all(token.reading for token in noun.tokens)):
        return []
    *first, last = (to_hiragana(token.reading) for token in noun.tokens)
    voiced = unicodedata.normalize("NFC", last[0] + "\u3099") + last[1:]  # 誕生 + ひ is たんじょうび.
    return ["".join(first) + ending for ending in ((last, voiced) if first and len(voiced) == len(last) else (last,))]


def _inflected_forms(token: Token, keys: frozenset[str]) -> Iterator[WordForm]:
    written, kana = token.base, to_hiragana(token.reading)
    if not _KANJI.match(written) and "kanji " in "".join(keys):
        written = token.lemma
    if not (_KANJI.match(written) and len(kana) > 1 and kana[-1] == written[-1]):
        return
    if token.pos1 == "形容詞":
        yield WordForm("adjective", kana[:-1], written[:-1], keys, _ADJECTIVE_ENDINGS)
    elif token.conjugation.startswith("五段") and kana[-1] in _FIVE_STEP_ENDINGS:
        endings = _FIVE_STEP_ENDINGS[kana[-1]] + (("った", "って", "っち") if kana == "いく" else ())
        yield WordForm("verb", kana[:-1], written[:-1], keys, endings)
    elif "一段" in token.conjugation and (_KANJI.match(written[-2]) or written[-2] == kana[-2]):
        yield WordForm("verb", kana[:-1], written[:-1], keys, _ONE_STEP_ENDINGS)


def clues(text: str) -> set[str]:
    """Each two and three characters of the text."""
    pairs = list(map(add, text, text[1:]))
    return {*pairs, *map(add, pairs, text[2:])}
