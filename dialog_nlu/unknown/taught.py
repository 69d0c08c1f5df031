"""The user's own examples, which take effect as soon as they are added."""

import math
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from dialog_nlu.model import StoredExample
from dialog_nlu.unknown.context import KEY_ROLES
from dialog_nlu.unknown.examples import example_base, example_details

TAUGHT_VOTES = 40.0
"""How many shipped examples one that a user marked counts as."""
IMPORTED_VOTES = 0.25
"""And one whose words were marked from the lexicon."""
CANDIDATES_PER_KEY = 8

_SHARPNESS = 3
_RIVAL_VOTES = 0.12
_ABSTAINING_VOTES = 0.5
_LEXICON_VOTES = 1.0
_LEAST_SHARE = 0.02

_Ballot = tuple[float, StoredExample]
"""An example with its similarity."""

ExampleFinder = Callable[[Sequence[str]], Iterable[StoredExample]]
"""Given keys, returns up to CANDIDATES_PER_KEY examples filed under each: those with most votes, then the latest."""


class TaughtVote(NamedTuple):
    """A category's share of the votes of all examples, shipped ones included, and its most similar example."""

    share: float
    details: dict[str, Any]


def example_keys(word: str, features: Iterable[str]) -> tuple[str, ...]:
    return (f"is:{word}", *(feature for feature in features if feature.startswith(KEY_ROLES)))


def stored_example(line: str, word: str, category: str, features: list[str], votes: float) -> StoredExample:
    norm = math.sqrt(sum(example_base().squared_weights(features)))
    return StoredExample(line, word, category, tuple(features), example_keys(word, features), norm, votes)


class TaughtExamples:
    def __init__(self) -> None:
        self._by_key: dict[str, dict[StoredExample, None]] = {}
        self._lines: dict[StoredExample, str] = {}
        self._lock = threading.Lock()
        self.revision = 0
        self.finders: list[ExampleFinder] = []
        """Further places to look, such as a database that is too large to load."""

    def __bool__(self) -> bool:
        return bool(self._by_key or self.finders)

    def add(self, example: StoredExample) -> None:
        with self._lock:
            for key in example.keys:
                self._by_key.setdefault(key, {})[example] = None
            self._lines[example] = example.line
            self.revision += 1

    def remove(self, example: StoredExample) -> None:
        with self._lock:
            for key in example.keys:
                self._by_key.get(key, {}).pop(example, None)
                if not self._by_key.get(key):
                    self._by_key.pop(key, None)
            self._lines.pop(example, None)
            self.revision += 1

    def lines(self) -> list[str]:
        """Those held in memory, in the order added."""
        with self._lock:
            return list(dict.fromkeys(self._lines.values()))

    def _candidates(self, keys: Sequence[str]) -> list[StoredExample]:
        with self._lock:
            found = [
                example for key in keys for example in islice(reversed(self._by_key.get(key, {})), CANDIDATES_PER_KEY)
            ]
        found += [example for find in self.finders for example in find(keys)]
        return list({(example.line, example.word): example for example in found}.values())

    def has_word(self, word: str) -> bool:
        return f"is:{word}" in self._by_key

    def votes(self, word: str, features: Sequence[str]) -> dict[str, TaughtVote]:
        """For an unknown word. An example of the same word is as similar as can be, whatever its context."""
        candidates = self._candidates(example_keys(word, features))
        ballots = [
            (1.0 if example.word == word else similarity, example)
            for similarity, example in _compare(features, candidates)
        ]
        if not ballots:
            return {}
        # Shipped examples with the same cue dilute the vote: 「Xが好き」 teaches little, and 「Xを回した」 much.
        _, strongest = max(ballots, key=_ballot_votes)
        cue = next((key for key in strongest.keys if key in features and strongest.word != word), None)
        return _count(ballots, (example_base().count(cue) if cue else 0) * _RIVAL_VOTES + _ABSTAINING_VOTES)

    def votes_for_reading(self, word: str, features: Sequence[str]) -> dict[str, TaughtVote]:
        """For a known word: only its own examples vote, and the lexicon outvotes those with another context."""
        candidates = [example for example in self._candidates([f"is:{word}"]) if example.votes == TAUGHT_VOTES]
        return _count(_compare(features, candidates), _LEXICON_VOTES)


def _compare(features: Sequence[str], examples: list[StoredExample]) -> list[_Ballot]:
    """The cosine of each example's context and this one. `fsum` gives the same in any order of the set."""
    if not examples:
        return []
    weights = dict(zip(features, example_base().squared_weights(features), strict=True))
    norm = math.sqrt(sum(weights.values()))
    return [
        (math.fsum(map(weights.__getitem__, weights.keys() & example.features)) / (norm * example.norm), example)
        for example in examples
    ]


def _ballot_votes(ballot: _Ballot) -> float:
    similarity, example = ballot
    return example.votes * similarity**_SHARPNESS


def _count(ballots: list[_Ballot], other_votes: float) -> dict[str, TaughtVote]:
    sums: dict[str, float] = defaultdict(float)
    nearest: dict[str, _Ballot] = {}
    for ballot in sorted(ballots, key=_ballot_votes):
        sums[ballot[1].category] += _ballot_votes(ballot)
        nearest[ballot[1].category] = ballot
    total = sum(sums.values()) + other_votes
    results = {}
    for category, (similarity, example) in nearest.items():
        share, own_share = sums[category] / total, _ballot_votes(nearest[category]) / total
        if share >= _LEAST_SHARE:
            results[category] = TaughtVote(
                share, example_details(example.line, example.word, category, similarity, own_share, share)
            )
    return results
