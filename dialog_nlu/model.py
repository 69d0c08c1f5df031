"""The results of analysis.

They are frozen structs, which are made and read several times sooner than dataclasses or named tuples. None can be
part of a cycle, so the garbage collector is spared them.
"""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from msgspec import Struct

Pos = Literal[
    "noun",
    "pronoun",
    "number",
    "verb",
    "adjective",
    "adjectival_noun",
    "adverb",
    "determiner",
    "conjunction",
    "interjection",
    "particle",
    "auxiliary",
    "affix",
    "symbol",
]
Tagging = Literal["first-match", "vote"]
Inference = Literal["all-pairs", "best-pairs", "examples", "combined"]


class Token(Struct, frozen=True, gc=False, cache_hash=True):
    """A morpheme with its UniDic tags, which are empty where UniDic has none."""

    surface: str
    pos1: str
    pos2: str
    pos3: str
    conjugation: str
    form: str
    reading: str
    """Of the lemma, in katakana."""
    lemma: str
    """UniDic's, which merges words that sound alike (帰る, 返る). For comparing, never for showing."""
    base: str
    """The dictionary form, spelt as in the text."""


class Evidence(Struct, frozen=True, gc=False):
    """One reason for a decision, with the weight that it had."""

    kind: str
    weight: float
    details: Mapping[str, Any]

    def to_dict(self) -> dict[str, Any]:
        return {"kind": self.kind, "weight": round(self.weight, 3), **self.details}


class Word(Struct, frozen=True, gc=False):
    """A word of an utterance. Offsets count code points of the text as it was given, end exclusive."""

    text: str
    start: int
    end: int
    lemma: str
    pos: Pos
    tokens: tuple[Token, ...]
    sense: str | None = None
    """A WordNet 3.0 synset such as 07555863-n, or a sense name from the user's own decision lists."""
    unknown: bool = False
    category: str | None = None
    confidence: float | None = None
    """The probability that `category` is right."""
    evidence: tuple[Evidence, ...] = ()
    alternatives: tuple[tuple[str, float], ...] = ()
    """The runner-up categories with their probabilities, best first."""
    concept: str | None = None
    """The nearest WordNet synset in `category`. Unknown words have one too."""

    def probability(self, category: str) -> float:
        """How likely the word is to be of `category`; 0 for one too unlikely to be listed."""
        if category == self.category:
            return self.confidence or 0.0
        return next((chance for other, chance in self.alternatives if other == category), 0.0)

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "start": self.start,
            "end": self.end,
            "lemma": self.lemma,
            "pos": self.pos,
            "sense": self.sense,
            "unknown": self.unknown,
            "category": self.category,
            "confidence": self.confidence,
            "evidence": [reason.to_dict() for reason in self.evidence] if self.evidence else [],
            "alternatives": [{"category": c, "confidence": p} for c, p in self.alternatives]
            if self.alternatives
            else [],
            "concept": self.concept,
        }


class StoredExample(NamedTuple):
    """One marked word of an example sentence, in the form in which it is compared and retrieved."""

    line: str
    """The sentence with its marks."""
    word: str
    category: str
    features: tuple[str, ...]
    """Its context."""
    keys: tuple[str, ...]
    """The few features that it is filed under."""
    norm: float
    votes: float
    """How many shipped examples it counts as."""


class Analysis(Struct, frozen=True, gc=False):
    """An utterance and its words, in order."""

    text: str
    words: tuple[Word, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"text": self.text, "words": [word.to_dict() for word in self.words]}
