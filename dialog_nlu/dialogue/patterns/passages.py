"""Cutting an utterance into words again, a passage at a time, so that a long text is not cut whole for each change."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from itertools import pairwise, zip_longest

from msgspec.structs import replace

from dialog_nlu.dialogue.patterns.colloquial import is_adjective_stem, standard_forms
from dialog_nlu.dialogue.patterns.kana_nouns import kana_nouns
from dialog_nlu.dialogue.patterns.phrases import NEVER_HEADS
from dialog_nlu.dialogue.patterns.respelling import Respelling, respell, respellings
from dialog_nlu.dialogue.patterns.views import Cut
from dialog_nlu.dialogue.patterns.word_forms import WordForm, clues
from dialog_nlu.lexicon.categories import categories
from dialog_nlu.lexicon.entries import Entry, Lexicon, Reading, shipped_entry
from dialog_nlu.model import Analysis, Word
from dialog_nlu.text.normalize import lookup_key
from dialog_nlu.words.segmenter import Segmenter

Span = tuple[int, int]

_PASSAGE_LENGTH = 100
_HIRAGANA = re.compile("[ぁ-ゖー]+")
_VERB_STEM = re.compile("(?<=.)[一-鿿][ぁ-ゖ]{1,3}$")
_FUSED = re.compile("(.+?)(?:大|だい)?(?:好き|嫌い|すき|きらい)")
_DONE_TO_A_NOUN = frozenset(("キャンセル", "変更", "確認", "取消", "取消し", "取り消し"))


def with_readings(word: Word, entry: Entry | None) -> Word:
    """The word with the categories that the lexicon gives it."""
    if entry is None or not entry.readings:
        return word
    first, *others = entry.readings
    alternatives = tuple((other.category, other.share) for other in others)
    return replace(
        word,
        unknown=False,
        category=first.category,
        confidence=first.share,
        alternatives=alternatives,
        concept=first.concept,
    )


def plain_words(segmenter: Segmenter, text: str, nouns: Sequence[Span]) -> list[Word]:
    """The words of `text` with what the lexicon says of them, and nothing inferred."""
    words = []
    sentence = segmenter.segment(text, nouns)
    for lexeme, start, end in zip(*sentence, strict=True):
        word = Word(text[start:end], start, end, lexeme.lemma, lexeme.pos, lexeme.tokens, unknown=lexeme.unknown)
        words.append(with_readings(word, lexeme.entry) if lexeme.pos == "noun" else word)
    return words


def fused_nouns(words: Sequence[Word]) -> list[Span]:
    """The nouns inside words such as 猫好き and 予約キャンセル, which end in their own predicate."""
    spans: list[Span] = []
    for word, following in zip_longest(words, words[1:]):
        if len(word.text) < 3:
            continue
        if word.pos == "noun" and (predicate := _swallowed_predicate(word, following)):
            spans.append((word.start, word.end - len(predicate)))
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


def _swallowed_predicate(noun: Word, following: Word | None) -> str:
    """The stem that was taken for a part of the noun in ゴミ捨て|たい and 電気代高すぎ."""
    if following and following.pos == "auxiliary" and following.lemma in ("たい", "ます"):
        verb = _VERB_STEM.search(noun.text)
        return verb[0] if verb else ""
    if len(noun.tokens) > 2 and noun.tokens[-1].lemma == "過ぎ" and is_adjective_stem(noun.tokens[-2].surface):
        return noun.tokens[-2].surface + noun.tokens[-1].surface
    return ""


@cache
def _segmenter() -> Segmenter:
    return Segmenter(Lexicon())


class Passage:
    """Some whole sentences: the words from `start` to `end` of `text`."""

    def __init__(self, text: str, words: Sequence[Word], start: int, end: int) -> None:
        self.text, self.words, self.start, self.end = text, words, start, end
        self.clues = clues(text[start:end])
        self._cuts: dict[tuple[tuple[Span, ...], tuple[Respelling, ...]], Cut] = {}
        self._respellings: dict[WordForm, list[Respelling]] = {}

    def respellings(self, form: WordForm) -> list[Respelling]:
        if form.clues.isdisjoint(self.clues) or not self.words:
            return []
        found = self._respellings.get(form)
        if found is None:
            find = kana_nouns if form.slot_particles else respellings
            found = self._respellings[form] = find(form, self.text, self.words)
        return found

    def cut(self, nouns: tuple[Span, ...] = (), changes: tuple[Respelling, ...] = ()) -> Cut:
        """Its words, with each span of `nouns` as exactly one, and read as if the changes had been made."""
        cut = self._cuts.get((nouns, changes))
        if cut is None:
            cut = self._cuts[nouns, changes] = self._cut(nouns, changes)
        return cut

    def _cut(self, nouns: tuple[Span, ...], changes: tuple[Respelling, ...]) -> Cut:
        text, words = self.text, self.words
        fused, standard = fused_nouns(words), tuple(standard_forms(text, self.start, self.end))
        if not (nouns or fused or changes or standard):
            return Cut(words)
        analysed = {(word.start, word.end): word for word in words}
        if nouns and all(span in analysed and analysed[span].pos in ("noun", "number") for span in nouns):
            return self.cut((), changes)
        changes += standard
        spans = [*nouns, *((change.start, change.end) for change in changes if change.is_noun), *fused]
        # The bot's own words are unknown to this segmenter, so the nouns already found are passed on whole.
        spans += (span for span, word in analysed.items() if word.pos == "noun" and _survives(word, changes, text))
        respelt, origins = respell(text, self.start, self.end, changes)
        moved = [(bisect_left(origins, start), bisect_left(origins, end)) for start, end in spans]
        values, recut = set(nouns), []
        heard = {(change.start, change.end): change.readings for change in changes if change.readings}
        for word in plain_words(_segmenter(), respelt, moved):
            start, end = span = origins[word.start], origins[word.end]
            if span in heard and span not in values:
                noun = replace(word, text=text[start:end], start=start, end=end)
                recut.append(_as_heard(noun, analysed.get(span), heard[span]))
            elif start < end:
                pos = "noun" if span in values else word.pos
                known = analysed.get(span)
                plain = replace(word, text=text[start:end], start=start, end=end, pos=pos)
                is_same = known and (
                    known.tokens == word.tokens or (known.pos == pos == "noun" and known.text == word.text)
                )
                recut.append(known if known and is_same and known.pos == pos else plain)
        return Cut(recut)


def _as_heard(noun: Word, analysed: Word | None, readings: tuple[Reading, ...]) -> Word:
    """A noun in kana with the categories of the words that sound so. A known one keeps its own as the first."""
    if analysed and analysed.pos == "noun" and not analysed.unknown:
        others = {one.category: one.share for one in readings if one.category != analysed.category}
        return replace(analysed, alternatives=tuple((dict(analysed.alternatives) | others).items()))
    return with_readings(noun, Entry(noun.lemma, "vocabulary", readings, ()))


def _survives(noun: Word, changes: Sequence[Respelling], text: str) -> bool:
    """Not if a change overlaps it, or if it may be a piece of the kana before one: しゅく|だ|いわす|れ|た."""
    for start, end, *_ in changes:
        is_near = 0 < start - noun.end <= 3 and noun.confidence != 1 and _HIRAGANA.fullmatch(text, noun.start, start)
        if is_near or (start < noun.end and noun.start < end):
            return False
    return True


def passages(analysis: Analysis) -> list[Passage]:
    """An ordinary utterance is one. A long one is divided after some of its full stops."""
    text, words = analysis.text, analysis.words
    if len(text) <= 2 * _PASSAGE_LENGTH:
        return [Passage(text, words, 0, len(text))]
    edges = [(0, 0)]
    for index, (stop, word) in enumerate(pairwise(words), 1):
        if stop.text == "。" and word.start - edges[-1][1] >= _PASSAGE_LENGTH and word.pos not in NEVER_HEADS:
            edges.append((index, word.start))
    edges.append((len(words), len(text)))
    return [Passage(text, words[first:after], start, end) for (first, start), (after, end) in pairwise(edges)]
