"""The ways of typing a pattern's word that the analyser may misread: よやく, かってます, スマホ修理."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from operator import add
from typing import Literal, NamedTuple

from dialog_nlu.model import Token, Word
from dialog_nlu.text.normalize import to_hiragana

Kind = Literal["noun", "verb", "adjective", "tail"]

_SHORTEST_NOUN = 3
_KANJI = re.compile("[一-鿿]")
_LOANWORD = re.compile("[ァ-ヶ][ァ-ヶー]{2,}")

# How each class goes on after its root, far enough to tell it from most other words.
_FIVE_STEP_ENDINGS = {
    last: (last, *endings.split())
    for last, endings in {
        "う": "わな おう いま いた いす った って っち",
        "く": "かな こう きま きた きす いた いて いち",
        "ぐ": "がな ごう ぎま ぎた ぎす いだ いで いじ",
        "す": "さな そう しま した しす して しち",
        "つ": "たな とう ちま ちた ちす った って っち",
        "ぬ": "なな のう にま にた にす んだ んで んじ",
        "ぶ": "ばな ぼう びま びた びす んだ んで んじ",
        "む": "まな もう みま みた みす んだ んで んじ",
        "る": "らな ろう りま りた りす った って っち",
    }.items()
}
_ONE_STEP_ENDINGS = ("る", "な", "よう", "ま", "た", "す", "て", "ち")
_ADJECTIVE_ENDINGS = ("い", "く", "かっ", "すぎ")


class WordForm(NamedTuple):
    kind: Kind
    """A `tail` is a noun written against its object (スマホ修理). The others are typed in hiragana."""
    typed: str
    written: str
    keys: frozenset[str]
    endings: tuple[str, ...]
    has_object: bool
    """Whether the pattern has a noun before it whose particle may be dropped."""
    clues: frozenset[str]
    """A text in which it stands has one of these among its `clues`."""
    slot_particles: tuple[str, ...] = ()
    """If any, it is the noun before it, with one of these or none, that may be misread, and not the word itself."""

    @property
    def stem_length(self) -> int:
        """The characters that the tokeniser would take as the word itself: かっ of かった, but たべ of たべた."""
        return len(self.typed) + (self.kind in ("verb", "adjective") and self.endings is not _ONE_STEP_ENDINGS)


@lru_cache(maxsize=1_000)  # Many patterns share a verb.
def _form(
    kind: Kind,
    typed: str,
    written: str,
    keys: frozenset[str],
    endings: tuple[str, ...] = ("",),
    has_object: bool = False,
    slot_particles: tuple[str, ...] = (),
) -> WordForm:
    beginnings = frozenset((typed + ending)[:3] for ending in endings)
    return WordForm(kind, typed, written, keys, endings, has_object, beginnings, slot_particles)


def is_predicative(noun: Token) -> bool:
    """A noun such as 予約 or 便利."""
    return noun.pos3.startswith(("サ変", "形状詞"))


def word_forms(word: Word, keys: frozenset[str], has_object: bool) -> Iterator[WordForm]:
    """The forms of a pattern's word, if it is long enough to be told from other words."""
    tokens = word.tokens
    if word.pos in ("verb", "adjective"):
        yield from _inflected_forms(tokens[-1], keys) if len(tokens) == 1 else ()
    elif word.pos == "interjection" and len(word.text) > _SHORTEST_NOUN and word.text.endswith("う"):
        yield _form("noun", word.text[:-1] + "ー", word.text, keys)  # おはよー
    elif word.pos in ("noun", "adjectival_noun"):
        is_predicate = word.pos != "noun" or is_predicative(tokens[0])
        has_object &= is_predicate
        if is_predicate and len(tokens) == 1 and len(word.text) > 1:
            for typed in dict.fromkeys((word.text, tokens[0].lemma, tokens[0].reading or word.text)):  # 膝怪我, 膝ケガ
                yield _form("tail", typed, word.text, keys, has_object=has_object)
        for kana in _in_hiragana(word):
            if len(kana) >= _SHORTEST_NOUN:
                yield _form("noun", kana, word.text, keys, has_object=has_object)


def forms_after_slot(word: Word, keys: frozenset[str], particles: tuple[str, ...]) -> Iterator[WordForm]:
    """The forms of a predicate, as written and in hiragana, by which the noun for the slot before it is found."""
    forms = [form for form in word_forms(word, keys, True) if form.kind != "tail"]
    if word.pos == "adjectival_noun" and not forms and len(word.tokens) == 1:  # すき
        forms = [_form("noun", kana, word.text, keys) for kana in _in_hiragana(word)]
    for form in forms:
        for typed in (form.typed, form.written):
            yield _form(form.kind, typed, form.written, keys, form.endings, slot_particles=particles)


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
        yield _form("adjective", kana[:-1], written[:-1], keys, _ADJECTIVE_ENDINGS)
    elif token.conjugation.startswith("五段") and kana[-1] in _FIVE_STEP_ENDINGS:
        endings = _FIVE_STEP_ENDINGS[kana[-1]] + (("った", "って", "っち") if kana == "いく" else ())
        yield _form("verb", kana[:-1], written[:-1], keys, endings)
    elif "一段" in token.conjugation and (_KANJI.match(written[-2]) or written[-2] == kana[-2]):
        yield _form("verb", kana[:-1], written[:-1], keys, _ONE_STEP_ENDINGS)


def clues(text: str) -> set[str]:
    """Each two and three characters of the text."""
    pairs = list(map(add, text, text[1:]))
    return {*pairs, *map(add, pairs, text[2:])}
