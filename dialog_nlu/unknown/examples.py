"""The shipped example base, and the vote of the examples most similar to a context."""

import math
import struct
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from dialog_nlu.lexicon.features import FeatureNumbers
from dialog_nlu.lexicon.storage import Floats, Table, load_array
from dialog_nlu.unknown.decision import Source, column_names, columns, rounded, softmax

_NEIGHBOURS = 40
_COMMON = 700
"""A feature of more examples than this tells too little to be worth looking up."""
_OVERLAP_SHARE = 0.3
_SHARPNESS = 22.0
_SMOOTHING = 0.01
_FLOAT = struct.Struct("f")
# What two contexts must share to be alike: the predicate above all, the exact run of particles least.
_EMPHASIS = {"predicate": 2.0, "modifies": 1.5, "asked": 1.5, "previous two": 0.5, "between": 0.5, "next three": 0.5}


def squared_weight(feature: str, example_count: int, total: int) -> float:
    """A feature weighs more, the fewer examples have it."""
    return (_EMPHASIS.get(feature.partition(":")[0], 1.0) * math.log((total + 1) / (example_count + 1))) ** 2


def profile(context_scores: Floats) -> Floats:
    """A unit vector for what a context expects. The dot product of two is their Bhattacharyya coefficient."""
    return np.sqrt(softmax(context_scores))


class Neighbours(Struct, frozen=True, gc=False):
    numbers: NDArray[np.intp]
    """Most similar first."""
    similarities: Floats


def _greatest(similarities: Floats) -> Neighbours:
    """Only those that reach the 40th highest of the columns' peaks can be among the first 40, so few are sorted."""
    blocks = similarities[len(similarities) % _NEIGHBOURS :].reshape(_NEIGHBOURS, -1)
    peaks = np.maximum.reduce(blocks)
    peaks.sort()
    (numbers,) = (similarities >= peaks[-_NEIGHBOURS]).nonzero()
    best = numbers[(-similarities[numbers]).argsort(kind="stable")[:_NEIGHBOURS]]
    return Neighbours(best, similarities[best])


class ExampleBase:
    """Similarity mixes the features that two contexts share with how alike their expectations are.

    The second part lets 「Xを茹でた」 find 「[枝豆](food)を蒸した」, with which it has no word in common.
    """

    def __init__(self) -> None:
        self._lines = Table("example-lines")
        self._features = FeatureNumbers("example")
        self._bounds, self._weights = load_array("example-bounds"), load_array("example-weights")
        self._postings = load_array("example-postings").data  # A view, as numpy is slow to cut out a few items.
        self._norms = load_array("example-norms")
        self._profiles = load_array("example-profiles")
        self._columns = load_array("example-categories")

    def count(self, feature: str) -> int:
        start, end = self._bounds[self._features.find([feature])[0]]
        return int(end - start)

    def squared_weights(self, features: Sequence[str]) -> list[float]:
        return self._squared_weights(features, self._features.find(features))

    def _squared_weights(self, features: Sequence[str], numbers: NDArray[np.intp]) -> list[float]:
        stored = zip(features, self._weights.take(numbers).tolist(), strict=True)
        return [weight or squared_weight(feature, 0, len(self._norms)) for feature, weight in stored]

    def nearest(self, features: Sequence[str], context_scores: Floats) -> Neighbours:
        numbers = self._features.find(features)
        squares = self._squared_weights(features, numbers)
        weights, postings = [], []
        for weight, (start, end) in zip(squares, self._bounds.take(numbers, axis=0).tolist(), strict=True):
            if 0 < end - start <= _COMMON:
                weights.append(_FLOAT.pack(weight) * (end - start))
                postings.append(self._postings[start:end])
        similarities = (profile(context_scores) * (1 - _OVERLAP_SHARE)).dot(self._profiles)
        if postings:
            sharing = np.frombuffer(b"".join(postings), self._postings.format).astype(np.intp)
            shared = np.frombuffer(b"".join(weights), np.float32) * (_OVERLAP_SHARE / math.sqrt(sum(squares)))
            np.add.at(similarities, sharing, shared / self._norms.take(sharing))
        return _greatest(similarities)

    def vote(self, neighbours: Neighbours, trust: float) -> Source:
        """The log of each category's share of the votes, in which nearer examples count for more."""
        numbers, similarities = neighbours.numbers, neighbours.similarities
        votes = softmax(similarities * _SHARPNESS)
        voted_for = self._columns[numbers]
        shares = np.bincount(voted_for, votes, len(columns()))

        def describe(column: int) -> Mapping[str, Any]:
            place = int((voted_for == column).argmax())  # The nearest that agrees; with none, the nearest.
            word, _, line = (self._lines.get(str(numbers[place])) or "").partition("\t")
            category = column_names()[voted_for[place]]
            return example_details(
                line, word, category, float(similarities[place]), float(votes[place]), float(shares[column])
            )

        return Source("example", (trust * np.log(shares + _SMOOTHING)).astype(np.float32), describe)

    def lines(self) -> list[str]:
        """Every example sentence with its marks, in the order stored."""
        records = sorted(self._lines.items(), key=lambda record: int(record[0]))
        return list(dict.fromkeys(record.partition("\t")[2] for _, record in records))


def example_details(
    line: str, word: str, category: str, similarity: float, vote: float, agreeing: float
) -> dict[str, Any]:
    """`vote` is this example's share of all the votes, and `agreeing` the share that went to the winner."""
    figures = {
        "similarity": rounded(similarity, 1000),
        "vote": rounded(vote, 1000),
        "agreeing": rounded(agreeing, 1000),
    }
    return {"example": line, "word": word, "category": category, **figures}


@cache
def example_base() -> ExampleBase:
    return ExampleBase()
