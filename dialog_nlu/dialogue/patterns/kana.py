"""Finding a pattern's word where it was typed in hiragana and cut wrongly: よ|やく, コーヒー|の|ん|だ."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from dialog_nlu.model import Analysis, Word
from dialog_nlu.text.normalize import normalize, to_hiragana
from dialog_nlu.text.tokenizer import path_cost

SHORTEST = 2
_SHORTEST_NOUN = 3
_AFTER_A_NOUN = re.compile("[^ぁ-ゖ]|$|[がをにへではものだし]|から|まで|って|と[はか一-鿿]|な[のんら]|じゃ|お願い|する")
_KANJI_STEM = re.compile("[一-鿿]+")
_LOANWORD = re.compile("[ァ-ヶ][ァ-ヶー]{3,}")
_CONTEXT = 8
_LEAST_GAIN = 1500
"""In path cost, for a verb or adjective. Below it, most of the changes in the training dialogues are wrong."""
_MOST_PLACES = 10


class KanaForm(NamedTuple):
    kana: str
    written: str
    is_noun: bool


class Respelling(NamedTuple):
    start: int
    end: int
    written: str


def kana_forms(word: Word) -> list[KanaForm]:
    """How a pattern's word may be spelt in hiragana, if it is long enough to be told from other words."""
    tokens = word.tokens
    if word.pos == "noun" and _LOANWORD.fullmatch(word.text):
        return [KanaForm(to_hiragana(word.text), word.text, True)]
    if not (_KANJI_STEM.search(word.text) and all(token.reading for token in tokens)):
        return []
    *first, last = (to_hiragana(token.reading) for token in tokens)
    if word.pos == "noun":
        voiced = unicodedata.normalize("NFC", last[0] + "\u3099") + last[1:]  # 誕生 + ひ is たんじょうび.
        endings = (last, voiced) if first and len(voiced) == len(last) else (last,)
        spellings = ("".join(first) + ending for ending in endings)
        return [KanaForm(kana, word.text, True) for kana in spellings if len(kana) >= _SHORTEST_NOUN]
    stem = _KANJI_STEM.match(word.text)
    if word.pos not in ("verb", "adjective") or first or stem is None:
        return []
    kana = last[: len(last) - len(tokens[0].base) + stem.end()] + word.text[stem.end() :]
    return [KanaForm(kana, word.text, False)] if len(kana) >= SHORTEST else []


def respellings(form: KanaForm, analysis: Analysis) -> list[Respelling]:
    """The places where the utterance reads better with the word as the pattern writes it."""
    text, words = analysis
    if form.kana not in text:
        return []
    places = {word.start: place for place, word in enumerate(words)}
    found = []
    for occurrence in islice(re.finditer(re.escape(form.kana), text), _MOST_PLACES):
        start, end = occurrence.span()
        place = places.get(start)
        if place is None or (words[place].end >= end and words[place].pos != "symbol"):
            continue
        if form.is_noun:
            fits = _AFTER_A_NOUN.match(text, end) is not None
        else:
            particles = "がはも" if form.kana.endswith("い") else "をがはもにへ"  # 家にいたい is not 痛い.
            fits = place > 0 and (words[place - 1].pos == "noun" or words[place - 1].text in particles)
        before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
        least_gain = 0 if form.is_noun else _LEAST_GAIN
        if fits and _cost(before + form.kana + after) - _cost(before + form.written + after) > least_gain:
            found.append(Respelling(start, end, form.written))
    return found


def _cost(text: str) -> int:
    return path_cost(normalize(text).text)


def respell(text: str, changes: Iterable[Respelling]) -> tuple[str, list[int]]:
    """The text with the changes made, and the original offset of each of its characters and of its end."""
    parts: list[str] = []
    origins: list[int] = []
    position = 0
    for start, end, written in sorted(changes):
        if start >= position:
            parts += (text[position:start], written)
            origins += (*range(position, start), *(min(start + step, end - 1) for step in range(len(written))))
            position = end
    return "".join((*parts, text[position:])), [*origins, *range(position, len(text) + 1)]
