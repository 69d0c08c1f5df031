"""Looking words up: the user's own first, then the shipped lexicon."""

import sys
import threading
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Literal

import marisa_trie
from msgspec import Struct

from dialog_nlu.lexicon.categories import ABSTRACT
from dialog_nlu.lexicon.storage import Table, load_keys
from dialog_nlu.text.normalize import lookup_key

Source = Literal["vocabulary", "wordnet", "user"]
_SOURCES: dict[str, Source] = {"v": "vocabulary", "w": "wordnet"}
_LONGEST_NAME = 40


class Reading(Struct, frozen=True, gc=False):
    """One category that a noun can have."""

    category: str
    share: float
    concept: str | None


class Entry(Struct, frozen=True, gc=False):
    lemma: str
    source: Source
    readings: tuple[Reading, ...]
    """Likeliest first; empty for a word that is never a noun."""
    senses: tuple[str, ...]
    """The word's synsets in Japanese WordNet, of every part of speech."""

    @property
    def is_thing(self) -> bool:
        """Labelled or taught as something concrete. WordNet alone is too noisy to tell."""
        return self.source != "wordnet" and bool(self.readings) and self.readings[0].category not in ABSTRACT

    def to_record(self, key: str) -> str:
        readings = " ".join(f"{one.category}:{one.share:.2f}:{one.concept or ''}" for one in self.readings)
        return "\t".join((self.source[0], readings, " ".join(self.senses), "" if self.lemma == key else self.lemma))

    @classmethod
    def from_record(cls, key: str, record: str) -> "Entry":
        source, readings, senses, lemma = record.split("\t")
        return cls(lemma or key, _SOURCES[source], tuple(map(_reading, readings.split())), tuple(senses.split()))


@lru_cache(maxsize=10_000)
def _reading(record: str) -> Reading:
    category, share, concept = record.split(":")
    return Reading(sys.intern(category), float(share), concept or None)


@cache
def shipped_words() -> Table:
    return Table("words")


@cache
def _shipped_names() -> tuple[marisa_trie.Trie, frozenset[str]]:
    """With their first two characters, which rule out most places sooner than the trie can."""
    names = load_keys("names")
    return names, frozenset([name[:2] for name in names.keys()])  # noqa: SIM118 (twice as fast as iterating)


@lru_cache(maxsize=30_000)
def shipped_entry(key: str) -> Entry | None:
    record = shipped_words().get(key)
    return None if record is None else Entry.from_record(key, record)


class Lexicon:
    """The shipped words with the user's own on top. Words can be added while other threads look up."""

    def __init__(self) -> None:
        self._own: dict[str, Entry] = {}
        self._own_names: marisa_trie.Trie | None = None
        self._names, self._name_beginnings = _shipped_names()
        self._lock = threading.Lock()
        self.revision = 0
        """Goes up with each change, for those who cache look-ups."""

    def get(self, key: str) -> Entry | None:
        """The entry filed under a `lookup_key`."""
        return self._own.get(key) or shipped_entry(key)

    def add(self, word: str, readings: Iterable[Reading], canonical: str | None = None) -> None:
        key = lookup_key(word)
        shipped = shipped_entry(key)
        entry = Entry(canonical or word.strip(), "user", tuple(readings), shipped.senses if shipped else ())
        with self._lock:
            self._own[key] = entry
            self._changed()

    def remove(self, word: str) -> None:
        with self._lock:
            self._own.pop(lookup_key(word), None)
            self._changed()

    def _changed(self) -> None:
        self._own_names = None
        self.revision += 1

    def names_at(self, text: str, starts: list[int]) -> list[tuple[int, str]]:
        """The words that the tokeniser may not see as one noun (鬼滅の刃) and that begin at one of `starts`."""
        tries = [(self._names, [start for start in starts if text[start : start + 2] in self._name_beginnings])]
        if self._own:
            tries.append((self._own_trie(), starts))
        return [
            (start, name)
            for trie, places in tries
            for start in places
            for name in trie.prefixes(text[start : start + _LONGEST_NAME])
        ]

    def _own_trie(self) -> marisa_trie.Trie:
        with self._lock:
            if self._own_names is None:
                self._own_names = marisa_trie.Trie(self._own)
            return self._own_names
