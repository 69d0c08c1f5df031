"""The paper's measures: equations 1, 2, 4 and 5."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

Path = tuple[str, ...]
"""A sense and its hypernyms, root first."""
Bag = frozenset[tuple[str, int]]
"""Words, numbered so that one that occurs twice is two elements."""
Weights = NDArray[np.float64]

_NO_NODE = -1


def bag(words: Iterable[str]) -> Bag:
    return frozenset((word, nth) for word, count in Counter(words).items() for nth in range(count))


def dice(first: Bag, second: Bag) -> float:
    """Equation 1."""
    return 2 * len(first & second) / (len(first) + len(second))


class PathTree:
    """Paths as nodes of one tree. A synset with two ways up is two nodes, and one more node joins the roots."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self._nodes: dict[Path, int] = {}
        self._lengths = np.array([len(path) for path in paths], np.int64)
        self._levels = np.full((self._lengths.max(initial=0), len(paths)), _NO_NODE, np.int32)
        for column, path in enumerate(paths):
            self._levels[: len(path), column] = [
                self._nodes.setdefault(path[:depth], len(self._nodes)) for depth in range(1, len(path) + 1)
            ]

    def distances(self, path: Path) -> NDArray[np.int64]:
        """The number of edges from the end of `path` to the end of each of the tree's paths."""
        nodes = [self._nodes[path[:depth]] for depth in range(1, len(path) + 1) if path[:depth] in self._nodes]
        is_shared = self._levels[: len(nodes)] == np.array(nodes, np.int32)[:, None]
        shared: NDArray[np.int64] = is_shared.sum(axis=0, dtype=np.uint8).astype(np.int64)
        return self._lengths + len(path) - 2 * shared

    def weights(self, paths: Sequence[Path]) -> Weights:
        """Equation 2, with a row for each of `paths` and a column for each of the tree's."""
        return 1 / (np.array([self.distances(path) for path in paths]).reshape(len(paths), len(self._lengths)) + 1)


def best_pairs(weights: Weights) -> float:
    """Equation 5, from a row for each path of the input and a column for each of the example.

    Of equal pairs, the one earlier in the example is taken, and then the one earlier in the input.
    """
    remaining, total = weights.T.copy(), 0.0
    for _ in range(min(weights.shape)):
        in_example, in_input = divmod(int(remaining.argmax()), len(weights))
        total += float(remaining[in_example, in_input])
        remaining[in_example, :] = remaining[:, in_input] = 0
    return total / math.sqrt(weights.size or 1)
