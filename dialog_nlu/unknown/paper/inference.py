"""An unknown word takes the category of the word that stands in its place in the one most similar example."""

from collections.abc import Iterable
from functools import cache, lru_cache

from dialog_nlu.errors import InputError
from dialog_nlu.lexicon.entries import Lexicon
from dialog_nlu.model import Evidence, Inference
from dialog_nlu.unknown.decision import Decision, ranked
from dialog_nlu.unknown.examples import example_base, example_details
from dialog_nlu.unknown.paper.database import Database, choose
from dialog_nlu.unknown.paper.sentences import Example, read_examples, read_query
from dialog_nlu.unknown.taught import TaughtExamples, example_keys
from dialog_nlu.words.segment import Lexeme
from dialog_nlu.words.segmenter import Segmenter

CONFIDENCE = 0.11
"""The paper has none. This is about how often either method is right on development data."""


@cache
def _segmenter() -> Segmenter:
    return Segmenter(Lexicon())


@lru_cache(maxsize=30_000)
def _read(line: str) -> tuple[Example, ...]:
    try:
        return read_examples(_segmenter(), line)
    except InputError:  # An imported utterance can be too long once its marks are written out.
        return ()


def _database(lines: Iterable[str]) -> Database:
    return Database(example for line in lines for example in _read(line))


@cache
def shipped_database() -> Database:
    return _database(example_base().lines())


class PaperInference:
    def __init__(self, method: Inference, taught: TaughtExamples) -> None:
        self._method = method
        self._taught = taught
        self._own_database = lru_cache(maxsize=1)(lambda _revision: _database(taught.lines()))

    def _stored(self, word: str, features: list[str]) -> Database:
        """A store can be too large to load, so only what it files under this word and context takes part."""
        keys = example_keys(word, features)
        return _database(dict.fromkeys(example.line for find in self._taught.finders for example in find(keys)))

    def decide(self, words: list[Lexeme], index: int, features: list[str]) -> Decision:
        query = read_query(words, index)
        stored = self._stored(words[index].lemma, features)
        databases = [shipped_database(), self._own_database(self._taught.revision), stored]
        (example, (_, word, category), similarity, dice), pattern, retrieved = choose(databases, query, self._method)
        details = {
            **example_details(example.line, word, category, similarity, vote=1.0, agreeing=1.0),
            "surface_similarity": round(dice, 3),
            "pattern": str(pattern),
            "loosened": pattern != query.pattern,
            "retrieved": retrieved,
        }
        return ranked({category: CONFIDENCE}, [Evidence("example", 1.0, details)])
