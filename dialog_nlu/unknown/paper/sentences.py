"""A sentence as the paper sees it (step 1): words, parts of speech and hypernym paths."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from dialog_nlu.lexicon.categories import builtin_category
from dialog_nlu.lexicon.concepts import hypernym_paths
from dialog_nlu.lexicon.entries import Entry
from dialog_nlu.model import Pos
from dialog_nlu.text.marks import parse_marked
from dialog_nlu.unknown.paper.similarity import Bag, Path, bag
from dialog_nlu.unknown.paper.tags import paper_tags
from dialog_nlu.words.segment import Lexeme
from dialog_nlu.words.segmenter import Segmenter

REACH = 50
"""Words on each side that count as the input sentence, so that time stays linear in text without full stops."""

_FULL_STOPS = ("。", "!", "?")
_WORDNET_POS: dict[Pos, str] = {"noun": "n", "verb": "v", "adjective": "a", "adjectival_noun": "an", "adverb": "r"}


class Pattern(NamedTuple):
    """The parts of speech on either side of a word; empty at the edge of the sentence."""

    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.before} * {self.after}".strip()


class Slot(NamedTuple):
    """A noun of an example, which can lend its category to an unknown word."""

    pattern: Pattern
    word: str
    category: str


class Example(NamedTuple):
    line: str
    surfaces: Bag
    paths: tuple[Path, ...]
    slots: tuple[Slot, ...]


class Query(NamedTuple):
    pattern: Pattern
    surfaces: Bag
    paths: tuple[Path, ...]


@lru_cache(maxsize=20_000)
def _word_paths(entry: Entry, pos: Pos) -> tuple[Path, ...]:
    """Every path of every sense. A noun that WordNet lacks has the concepts that the vocabulary files it under."""
    senses = [sense for sense in entry.senses if sense[-1] in _WORDNET_POS.get(pos, "")]
    if not senses and pos == "noun":
        senses = [reading.concept for reading in entry.readings if reading.concept]
    return tuple(path[::-1] for sense in senses for path in hypernym_paths(sense))


def _paths(words: list[Lexeme]) -> tuple[Path, ...]:
    return tuple(path for word in words if word.entry for path in _word_paths(word.entry, word.pos))


def _patterns(words: list[Lexeme]) -> list[Pattern]:
    tags = ["", *paper_tags([token for word in words for token in word.tokens]), ""]
    ends = accumulate(len(word.tokens) for word in words)
    return [Pattern(tags[end - len(word.tokens)], tags[end + 1]) for word, end in zip(words, ends, strict=True)]


def _sentences(words: list[Lexeme]) -> Iterator[tuple[int, list[Lexeme]]]:
    """Each sentence with the index of its first word."""
    start = 0
    for end, word in enumerate(words, 1):
        if end == len(words) or (word.surface[0] in _FULL_STOPS and words[end].surface[0] not in _FULL_STOPS):
            yield start, words[start:end]
            start = end


def read_query(words: list[Lexeme], index: int) -> Query:
    """The sentence of the utterance that holds the unknown word."""
    first = max(0, index - REACH)
    start, sentence = next(
        (first + start, sentence)
        for start, sentence in _sentences(words[first : index + REACH + 1])
        if first + start + len(sentence) > index
    )
    return Query(_patterns(sentence)[index - start], bag(word.surface for word in sentence), _paths(sentence))


def _slots(sentence: list[Lexeme], start: int, marked: Mapping[int, str | None]) -> Iterator[Slot]:
    for index, (word, pattern) in enumerate(zip(sentence, _patterns(sentence), strict=True), start):
        listed = word.entry.readings[0].category if word.pos == "noun" and word.entry else None
        if category := marked.get(index) or listed:
            yield Slot(pattern, word.surface, category)


def read_examples(segmenter: Segmenter, line: str) -> tuple[Example, ...]:
    """Each sentence of a marked line. A noun has the built-in category that it is marked with, else the lexicon's."""
    text, marks, _ = parse_marked(line)
    utterance = segmenter.segment(text, [mark[:2] for mark in marks])
    marked = {utterance.index_at(start, end): builtin_category(label) for start, end, label in marks}
    return tuple(
        Example(line, bag(word.surface for word in words), _paths(words), tuple(_slots(words, start, marked)))
        for start, words in _sentences(utterance.words)
    )
