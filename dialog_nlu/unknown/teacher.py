"""Turning the user's words and examples into what the categoriser uses."""

import re
import threading

from dialog_nlu.errors import InputError
from dialog_nlu.lexicon.categories import categories
from dialog_nlu.lexicon.entries import Lexicon, Reading
from dialog_nlu.model import StoredExample
from dialog_nlu.text.marks import Mark, MarkedSentence
from dialog_nlu.text.normalize import check_text, lookup_key
from dialog_nlu.unknown.categorizer import Categorizer
from dialog_nlu.unknown.context import HISTORY_USED, compared_features, dialogue_features, local_features
from dialog_nlu.unknown.own_categories import describe_word
from dialog_nlu.unknown.taught import IMPORTED_VOTES, TAUGHT_VOTES, stored_example
from dialog_nlu.words.segment import Lexeme, Sentence
from dialog_nlu.words.segmenter import Segmenter

Lesson = tuple[str, tuple[object, ...]]
"""The name of one of the teacher's methods, and its arguments."""

_SURROGATE = re.compile("[\ud800-\udfff]")


class Teacher:
    def __init__(self, segmenter: Segmenter, categorizer: Categorizer) -> None:
        self._lexicon = segmenter.lexicon
        self._categorizer = categorizer
        self._own = categorizer.own_categories
        # Examples are read with the shipped lexicon alone, so that they are the same whatever was taught first.
        self._segmenter = Segmenter(Lexicon())
        self._lessons: dict[tuple[str, object], Lesson] = {}
        self._teaching = threading.Lock()
        """A lesson changes several things, and two lessons must not be mixed. Analyses do not wait for it."""

    def lessons(self) -> list[Lesson]:
        """All that has been taught and not removed."""
        with self._teaching:
            return list(self._lessons.values())

    def repeat(self, lessons: list[Lesson]) -> None:
        for method, arguments in lessons:
            getattr(self, method)(*arguments)

    def add_category(self, name: str, like: str | None, closed: bool) -> None:
        with self._teaching:
            name = self._own.declare(name, like, not closed)
            self._lessons["category", name] = ("add_category", (name, like, closed))

    def add_word(self, word: str, category: str, canonical: str | None) -> None:
        key = lookup_key(check_text(word, "word"))
        if not key:
            raise InputError("the word is empty")
        if _SURROGATE.search(word + check_text(category, "category")):
            raise InputError("the word or its category has a broken character in it: check how it was decoded")
        if canonical is not None and not check_text(canonical, "canonical form").replace("\u3000", " ").isprintable():
            raise InputError("the canonical form has a control character in it")
        with self._teaching:
            category = self._own.resolve(category)
            self._own.remove_member(key)
            concept = None
            if category not in categories():
                concept = self._enrol(category, key, self._segmenter.segment(word, [(0, len(word))]), 0)
            self._lexicon.add(word, [Reading(category, 1.0, concept)], canonical)
            self._lessons["word", key] = ("add_word", (word, category, canonical))

    def remove_word(self, word: str) -> None:
        with self._teaching:
            self._own.remove_member(lookup_key(word))
            self._lexicon.remove(word)
            self._lessons.pop(("word", lookup_key(word)), None)

    def add_example(self, example: MarkedSentence) -> None:
        sentence = self._read(example)
        with self._teaching:
            for mark, stored in zip(example.marks, self._encode(example, sentence, TAUGHT_VOTES), strict=True):
                self._categorizer.taught.add(stored)
                if stored.category not in categories():
                    self._enrol(stored.category, _source(stored), sentence, sentence.index_at(mark.start, mark.end))
            self._lessons["example", example] = ("add_example", (example,))

    def remove_example(self, example: MarkedSentence) -> None:
        with self._teaching:
            if self._lessons.pop(("example", example), None):
                for stored in self.encode(example):
                    self._categorizer.taught.remove(stored)
                    self._own.remove_member(_source(stored))

    def encode(self, example: MarkedSentence) -> list[StoredExample]:
        """The example's marked words, ready to be stored."""
        return self._encode(example, self._read(example), TAUGHT_VOTES)

    def sways_listed_word(self, example: MarkedSentence) -> bool:
        """Whether a mark gives a word of the vocabulary anything but its only category."""
        sentence = self._read(example)
        marked = ((sentence.words[sentence.index_at(start, end)], label) for start, end, label in example.marks)
        return any(
            word.entry and word.entry.source == "vocabulary" and not (_is_settled(word) and word.category == label)
            for word, label in marked
        )

    def mark_and_encode(self, text: str, history: tuple[str, ...] = ()) -> list[StoredExample]:
        """The same for a plain utterance, of whose nouns those that have one listed category are marked."""
        sentence = self._segmenter.segment(check_text(text))
        marks = tuple(
            Mark(start, end, word.category) for word, start, end in zip(*sentence, strict=True) if _is_settled(word)
        )
        return self._encode(MarkedSentence(text, marks, history), sentence, IMPORTED_VOTES) if marks else []

    def _read(self, example: MarkedSentence) -> Sentence:
        sentence = self._segmenter.segment(example.text, [mark[:2] for mark in example.marks])
        if not sentence.words:
            raise InputError("the example has no words")
        return sentence

    def _encode(self, example: MarkedSentence, sentence: Sentence, votes: float) -> list[StoredExample]:
        line, words = str(example), sentence.words
        history = [self._segmenter.segment(earlier).words for earlier in example.history[-HISTORY_USED:]]
        stored = []
        for start, end, label in example.marks:
            index = sentence.index_at(start, end)
            features = compared_features(local_features(words, index), dialogue_features(words, index, history))
            category = label if label in categories() else self._own.resolve(label)
            stored.append(stored_example(line, words[index].lemma, category, features, votes))
        return stored

    def _enrol(self, category: str, source: str, sentence: Sentence, index: int) -> str | None:
        """Make a word a member of an own category, and return its concept."""
        decision, _ = self._categorizer.builtin_decision(sentence, index, ())
        self._own.add_member(category, source, describe_word(sentence.words[index], decision))
        return decision.concept


def _source(example: StoredExample) -> str:
    """What its word is filed under as a member of an own category."""
    return f"{example.line} {example.word}"


def _is_settled(word: Lexeme) -> bool:
    entry = word.entry
    return word.pos == "noun" and entry is not None and entry.source == "vocabulary" and len(entry.readings) == 1
