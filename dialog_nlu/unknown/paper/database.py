"""The example database: retrieval by parts of speech (section 3.3) and the choice of one example (section 3.4)."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dialog_nlu.model import Inference
from dialog_nlu.unknown.paper.sentences import Example, Pattern, Query, Slot
from dialog_nlu.unknown.paper.similarity import Path, PathTree, Weights, best_pairs, dice

_TIE = 1e-9
"""Similarities this close differ only in the order of summing."""


class Match(NamedTuple):
    example: Example
    slot: Slot
    similarity: float
    surface_similarity: float


def looser_patterns(pattern: Pattern) -> list[Pattern]:
    """The pattern, then what is left of it without its first side, its second side, and both."""
    return list(dict.fromkeys((pattern, Pattern("", pattern.after), Pattern(pattern.before, ""), Pattern("", ""))))


class Retrieved:
    """The examples that one pattern finds, in the order stored."""

    def __init__(self, found: Sequence[tuple[Example, Slot]]) -> None:
        self.count = len(found)
        self._found = found
        columns: dict[Path, int] = {}
        numbers = [columns.setdefault(path, len(columns)) for example, _ in found for path in example.paths]
        self._tree = PathTree(list(columns))
        self._columns = np.array(numbers, np.intp)
        self._sizes = np.array([len(example.paths) for example, _ in found], np.intp)
        self._starts = self._sizes.cumsum() - self._sizes
        self._owners = np.repeat(np.arange(len(found)), self._sizes)

    def _normalised_sums(self, by_column: Weights, input_size: int) -> Weights:
        sums = np.bincount(self._owners, by_column[self._columns], len(self._found))
        norms: Weights = np.sqrt(np.maximum(self._sizes * input_size, 1))
        return sums / norms

    def _all_pairs(self, weights: Weights) -> Weights:
        """Equation 4."""
        return self._normalised_sums(weights.sum(axis=0), len(weights))

    def _best_pairs(self, weights: Weights) -> Weights:
        """Equation 5 for the examples that may win, and 0 for the rest.

        No path does better than with its nearest partner, which bounds an example's similarity before it is paired.
        """
        bounds = self._normalised_sums(weights.max(axis=0, initial=0), len(weights))
        similarities, best = np.zeros(len(bounds)), 0.0
        for place in np.argsort(-bounds):
            if bounds[place] <= max(0.0, best - 2 * _TIE):
                break
            pairs = weights[:, self._columns_of(place)]
            if pairs.max(axis=1).sum() / pairs.size**0.5 >= best - 2 * _TIE:
                similarities[place] = best_pairs(pairs)
                best = max(best, similarities[place])
        return similarities

    def _columns_of(self, place: int) -> NDArray[np.intp]:
        return self._columns[self._starts[place] : self._starts[place] + self._sizes[place]]

    def closest(self, query: Query, method: Inference) -> Match:
        weights = self._tree.weights(query.paths)
        similarities = self._all_pairs(weights) if method == "all-pairs" else self._best_pairs(weights)
        tied = np.flatnonzero(similarities >= similarities.max() - _TIE).tolist()
        place = max(tied, key=lambda place: dice(query.surfaces, self._found[place][0].surfaces))
        example, slot = self._found[place]
        return Match(example, slot, float(similarities[place]), dice(query.surfaces, example.surfaces))


class Database:
    def __init__(self, examples: Iterable[Example]) -> None:
        self._by_pattern: dict[Pattern, list[tuple[Example, Slot]]] = defaultdict(list)
        self._retrieved: dict[Pattern, Retrieved] = {}
        for example in examples:
            for slot in example.slots:
                for pattern in looser_patterns(slot.pattern):
                    self._by_pattern[pattern].append((example, slot))

    def retrieve(self, pattern: Pattern) -> Retrieved | None:
        """An empty side of the pattern matches anything. An example that matches in two places is found twice."""
        if pattern not in self._retrieved and pattern in self._by_pattern:
            self._retrieved[pattern] = Retrieved(self._by_pattern[pattern])
        return self._retrieved.get(pattern)


class Choice(NamedTuple):
    match: Match
    pattern: Pattern
    """The one that retrieved it."""
    retrieved: int


def choose(databases: Sequence[Database], query: Query, method: Inference) -> Choice:
    """The example with the highest semantic similarity, then the highest Dice coefficient, then the earliest.

    Where the paper would retrieve nothing and give no answer, the pattern is loosened.
    """
    pattern, found = next(
        (pattern, found)
        for pattern in looser_patterns(query.pattern)
        if (found := [retrieved for database in databases if (retrieved := database.retrieve(pattern))])
    )
    matches = [retrieved.closest(query, method) for retrieved in found]
    highest = max(match.similarity for match in matches)
    tied = (match for match in matches if match.similarity >= highest - _TIE)
    best = max(tied, key=lambda match: match.surface_similarity)
    return Choice(best, pattern, sum(retrieved.count for retrieved in found))
