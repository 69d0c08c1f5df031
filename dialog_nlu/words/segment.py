"""A word before it is given a sense or a category."""

from typing import NamedTuple

from msgspec import Struct

from dialog_nlu.lexicon.entries import Entry
from dialog_nlu.model import Pos, Token

CONTENT: frozenset[Pos] = frozenset({"noun", "verb", "adjective", "adjectival_noun", "adverb"})
PREDICATES: frozenset[Pos] = frozenset({"verb", "adjective", "adjectival_noun"})


class Lexeme(Struct, frozen=True, gc=False, cache_hash=True):
    """What a stretch of text is, wherever it stands. Cached, so that a word is looked up only once."""

    surface: str
    """Normalised."""
    lemma: str
    pos: Pos
    tokens: tuple[Token, ...]
    entry: Entry | None
    unknown: bool
    key: str
    """The same for every spelling of the word: what statistics about it are filed under."""
    category: str = ""
    """A noun's likeliest category out of context, where it or its last part is in the lexicon."""


class Sentence(NamedTuple):
    """The words of an utterance and, in step with them, their offsets in the original text."""

    words: list[Lexeme]
    starts: list[int]
    ends: list[int]

    @property
    def spans(self) -> list[tuple[int, int]]:
        return list(zip(self.starts, self.ends, strict=True))

    def index_at(self, start: int, end: int) -> int:
        """The word that overlaps the span most."""
        overlaps = [min(end, last) - max(start, first) for first, last in zip(self.starts, self.ends, strict=True)]
        return overlaps.index(max(overlaps))
