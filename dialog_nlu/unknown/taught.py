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
_RIVAL_VOTES = 0.08
_ABSTAINING_VOTES = 0.5
_LEAST_SHARE = 0.02

ExampleFinder = Callable[[Sequence[str]], Iterable[StoredExample]]
"""Given keys, returns up to CANDIDATES_PER_KEY examples filed under each: those with most votes, then the latest."""


class TaughtVote(NamedTuple):
    """A category's share of the votes of all examples, shipped ones included, and its most similar example."""

    share: float
    details: dict[str, Any]


def example_keys(word: str, features: Iterable[str]) -> tuple[str, ...]:
    return (f"is:{word}", *(feature for feature in features if feature.startswith(KEY_ROLES)))


def stored_example(line: str, word: str, category: str, features: list[str], votes: float) -> StoredExample:
    norm = math.sqrt(sum(map(example_base().squared_weight, features)))
    return StoredExample(line, word, category, tuple(features), example_keys(word, features), norm, votes)


class TaughtExamples:
    def __init__(self) -> None:
        self._by_key: dict[str, dict[StoredExample, None]] = {}
        self._lock = threading.Lock()
        self.finders: list[ExampleFinder] = []
        """Further places to look, such as a database that is too large to load."""

    def __bool__(self) -> bool:
        return bool(self._by_key or self.finders)

    def add(self, example: StoredExample) -> None:
        with self._lock:
            for key in example.keys:
                self._by_key.setdefault(key, {})[example] = None

    def remove(self, example: StoredExample) -> None:
        with self._lock:
            for key in example.keys:
                self._by_key.get(key, {}).pop(example, None)
                if not self._by_key.get(key):
                    self._by_key.pop(key, None)

    def _candidates(self, keys: Sequence[str]) -> dict[tuple[str, str], StoredExample]:
        with self._lock:
            found = [
                example for key in keys for example in islice(reversed(self._by_key.get(key, {})), CANDIDATES_PER_KEY)
            ]
        found += [example for find in self.finders for example in find(keys)]
        return {(example.line, example.word): example for example in found}

    def votes(self, word: str, features: Sequence[str]) -> dict[str, TaughtVote]:
        """Shipped examples with the same cue dilute the vote: 「Xが好き」 teaches little, and 「Xを回した」 much."""
        candidates = self._candidates(example_keys(word, features)).values()
        if not candidates:
            return {}
        base = example_base()
        weights = {feature: base.squared_weight(feature) for feature in features}
        norm = math.sqrt(sum(weights.values()))
        cast: dict[str, list[tuple[float, float, StoredExample]]] = defaultdict(list)
        for example in candidates:
            shared = sum(map(weights.__getitem__, weights.keys() & example.features))
            similarity = 1.0 if example.word == word else shared / (norm * example.norm)
            cast[example.category].append((example.votes * similarity**_SHARPNESS, similarity, example))
        sums = {category: sum(votes for votes, _, _ in ballots) for category, ballots in cast.items()}
        strongest = max(map(max, cast.values()))[2]
        cue = max(weights.keys() & strongest.keys, key=lambda key: (weights[key], key), default=None)
        rivals = 0 if cue is None or strongest.word == word else base.count(cue)
        total = sum(sums.values()) + rivals * _RIVAL_VOTES + _ABSTAINING_VOTES
        results = {}
        for category, ballots in cast.items():
            share = sums[category] / total
            if share >= _LEAST_SHARE:
                votes, similarity, example = max(ballots)
                results[category] = TaughtVote(
                    share, example_details(example.line, example.word, category, similarity, votes / total, share)
                )
        return results
