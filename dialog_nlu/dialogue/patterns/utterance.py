"""An utterance, prepared for matching."""

import re
import unicodedata
from collections.abc import Hashable, Sequence
from datetime import datetime
from functools import cache, cached_property
from typing import Any

from dialog_nlu.dialogue.patterns.phrases import Phrase, group
from dialog_nlu.dialogue.patterns.slot import Slot
from dialog_nlu.dialogue.patterns.spelling import honorific_verb_keys, spelling
from dialog_nlu.lexicon.entries import Entry, Lexicon, shipped_entry
from dialog_nlu.model import Analysis, Word
from dialog_nlu.text.normalize import Normalized, lookup_key, normalize
from dialog_nlu.words.segmenter import Segmenter

Span = tuple[int, int]

_FUSED = re.compile("(.+?)大?(?:好き|嫌い)")
_AFTER_A_NOUN = re.compile("[^ぁ-ゖ]|$|[がをにへではものだし]|から|まで|って|と[はか一-鿿]|な[のんら]|じゃ|お願い")


def with_readings(word: Word, entry: Entry | None) -> Word:
    """The word with the categories that the lexicon gives it."""
    if entry is None or not entry.readings:
        return word
    (category, share, concept), *others = entry.readings
    alternatives = tuple(other[:2] for other in others)
    return word._replace(unknown=False, category=category, confidence=share, alternatives=alternatives, concept=concept)


def plain_words(segmenter: Segmenter, text: str, nouns: Sequence[Span]) -> list[Word]:
    """The words of `text` with what the lexicon says of them, and nothing inferred."""
    words = []
    sentence = segmenter.segment(text, nouns)
    for lexeme, (start, end) in zip(sentence.words, sentence.spans, strict=True):
        word = Word(text[start:end], start, end, lexeme.lemma, lexeme.pos, lexeme.tokens, unknown=lexeme.unknown)
        words.append(with_readings(word, lexeme.entry) if lexeme.pos == "noun" else word)
    return words


def fused_nouns(words: Sequence[Word]) -> list[Span]:
    """The nouns inside words such as 猫好き, which the lexicon has whole."""
    fused = ((word, _FUSED.fullmatch(word.text)) for word in words if word.pos == "noun" and word.text[-1] in "きい")
    return [
        (word.start, word.start + len(found[1]))
        for word, found in fused
        if found
        and found[1] not in ("お", "物", "大")
        and (entry := shipped_entry(lookup_key(found[1])))
        and entry.readings
    ]


@cache
def _segmenter() -> Segmenter:
    return Segmenter(Lexicon())


class View:
    """The utterance cut into words in one way. A pattern with a date in it needs each date as one word."""

    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words

    @cached_property
    def keys(self) -> set[str]:
        """The spelling keys of all its words."""
        verbs = [honorific_verb_keys(word.tokens) for word in self.words if word.text[0] == "お"]
        return set().union(*[spelling(word.tokens, word.lemma, word.pos).offered for word in self.words], *verbs)

    @cached_property
    def phrases(self) -> list[Phrase]:
        return group(self.words)


class Utterance:
    """One turn's analysis with what else slots depend on. It caches what it works out, and is for one thread.

    `now` is in the bot's time zone. `expected` is the slot type that the bot's question just asked for, and
    `mentioned` holds the `mentions()` of earlier turns, oldest first.
    """

    def __init__(
        self, analysis: Analysis, now: datetime, *, expected: Hashable = None, mentioned: Sequence[Slot] = ()
    ) -> None:
        self.analysis, self.now, self.expected, self.mentioned = analysis, now, expected, mentioned
        self.found: dict[Hashable, Any] = {}
        """Where slot types keep the values that they have found."""
        self._views: dict[tuple[Span, ...], View] = {}

    @cached_property
    def normalized(self) -> Normalized:
        return normalize(self.analysis.text)

    @property
    def is_question(self) -> bool:
        """Whether any of its sentences is a question."""
        return any(phrase.question for phrase in self.view().phrases)

    def mentions(self) -> list[Slot]:
        """Its nouns, for それ and そこ to refer to later."""
        return [
            self.slot(word, "noun", word.confidence or 0.0)
            for word in self.analysis.words
            if word.pos == "noun" and word.category not in ("time", "other")
        ]

    def slot(self, word: Word, type_name: str, confidence: float, value: str | None = None) -> Slot:
        value = value or unicodedata.normalize("NFKC", word.text)
        category, concept = word.category, word.concept
        return Slot(
            word.text, value, type_name, word.start, word.end, category, word.unknown, confidence, None, concept
        )

    def spelt_out(self, kana: str) -> tuple[Span, ...]:
        """Where a noun stands in hiragana but was cut into other words (きょう|と, よ|やく)."""
        text, words = self.analysis
        if kana not in text:
            return ()
        starts, ends = {word.start for word in words}, {word.end: word.start for word in words}
        spans = (found.span() for found in re.finditer(kana, text))
        return tuple(
            (start, end)
            for start, end in spans
            if start in starts and ends.get(end, start) > start and _AFTER_A_NOUN.match(text, end)
        )

    def view(self, nouns: tuple[Span, ...] = ()) -> View:
        """Its words, with each span of `nouns` as exactly one."""
        view = self._views.get(nouns)
        if view is None:
            view = self._views[nouns] = self._cut(nouns)
        return view

    def _cut(self, nouns: tuple[Span, ...]) -> View:
        text, words = self.analysis
        spans = [*nouns, *fused_nouns(words)]
        if not spans:
            return View(words)
        analysed = {(word.start, word.end): word for word in words}
        kept = [span for span, word in analysed.items() if word.pos == "noun"]
        if nouns and all(span in analysed and analysed[span].pos in ("noun", "number") for span in nouns):
            return self.view()
        # The bot's own words are unknown to this segmenter, so the nouns already found are passed on whole.
        recut = plain_words(_segmenter(), text, [*spans, *kept])
        values = set(nouns)
        recut = [word._replace(pos="noun") if (word.start, word.end) in values else word for word in recut]
        return View([_richer(word, analysed.get((word.start, word.end))) for word in recut])


def _richer(plain: Word, analysed: Word | None) -> Word:
    return analysed if analysed and analysed.pos == plain.pos else plain
