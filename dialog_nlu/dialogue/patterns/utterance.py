"""An utterance, prepared for matching."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Hashable, Sequence
from datetime import datetime
from functools import cache, cached_property
from typing import Any

from dialog_nlu.dialogue.patterns.colloquial import standard_forms
from dialog_nlu.dialogue.patterns.kana import KanaForm, Respelling, respell, respellings
from dialog_nlu.dialogue.patterns.phrases import Phrase, group
from dialog_nlu.dialogue.patterns.slot import Slot
from dialog_nlu.dialogue.patterns.spelling import honorific_verb_keys, spelling
from dialog_nlu.lexicon.categories import categories
from dialog_nlu.lexicon.entries import Entry, Lexicon, shipped_entry
from dialog_nlu.model import Analysis, Word
from dialog_nlu.text.normalize import Normalized, lookup_key, normalize
from dialog_nlu.words.segmenter import Segmenter

Span = tuple[int, int]

_FUSED = re.compile("(.+?)(?:大|だい)?(?:好き|嫌い|すき|きらい)")
_DONE_TO_A_NOUN = frozenset(("キャンセル", "変更", "確認", "取消", "取消し", "取り消し"))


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
    """The nouns inside words such as 猫好き and 予約キャンセル, which end in their own predicate."""
    spans: list[Span] = []
    for word in words:
        if len(word.tokens) > 1 and (done := word.tokens[-1].surface) in _DONE_TO_A_NOUN and word.text.endswith(done):
            is_own_word = word.category and word.category not in categories() and word.confidence == 1
            if word.tokens[-2].pos1 != "接頭辞" and not is_own_word:
                spans += ((word.start, word.end - len(done)), (word.end - len(done), word.end))
        found = _FUSED.fullmatch(word.text) if word.text[-1] in "きい" and len(word.text) > 2 else None
        if found and found[1] not in ("お", "物", "大", "だい"):
            entry = shipped_entry(lookup_key(found[1]))
            if entry and entry.readings:
                spans.append((word.start, word.start + len(found[1])))
    return spans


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
        self._views: dict[tuple[tuple[Span, ...], tuple[Respelling, ...]], View] = {}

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

    def respellings(self, form: KanaForm) -> list[Respelling]:
        if form not in self.found:
            self.found[form] = respellings(form, self.analysis)
        return list(self.found[form])

    def view(self, nouns: tuple[Span, ...] = (), changes: tuple[Respelling, ...] = ()) -> View:
        """Its words, with each span of `nouns` as exactly one, and read as if the changes had been made."""
        view = self._views.get((nouns, changes))
        if view is None:
            view = self._views[nouns, changes] = self._cut(nouns, changes)
        return view

    def _cut(self, nouns: tuple[Span, ...], changes: tuple[Respelling, ...]) -> View:
        text, words = self.analysis
        spans = [*nouns, *fused_nouns(words)]
        standard = tuple(standard_forms(text))
        if not (spans or changes or standard):
            return View(words)
        analysed = {(word.start, word.end): word for word in words}
        is_cut_already = all(span in analysed and analysed[span].pos in ("noun", "number") for span in nouns)
        if nouns and is_cut_already:
            return self.view((), changes)
        changes += standard
        # The bot's own words are unknown to this segmenter, so the nouns already found are passed on whole.
        spans += (
            (start, end)
            for (start, end), word in analysed.items()
            if word.pos == "noun" and not any(change.start < end and start < change.end for change in changes)
        )
        respelt, origins = respell(text, changes)
        moved = [(bisect_left(origins, start), bisect_left(origins, end)) for start, end in spans]
        values, recut = set(nouns), []
        for word in plain_words(_segmenter(), respelt, moved):
            start, end = span = origins[word.start], origins[word.end]
            if start < end:
                pos = "noun" if span in values else word.pos
                known = analysed.get(span)
                plain = word._replace(text=text[start:end], start=start, end=end, pos=pos)
                is_same = known and (
                    known.tokens == word.tokens or (known.pos == pos == "noun" and known.text == word.text)
                )
                recut.append(known if known and is_same and known.pos == pos else plain)
        return View(recut)
