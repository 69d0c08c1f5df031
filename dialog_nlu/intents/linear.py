"""Applying a trained linear classifier over named features and a vector."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from dialog_nlu.intents.cache import Parts
from dialog_nlu.lexicon.storage import Floats


class Linear:
    def __init__(self, parts: Parts, name: str) -> None:
        features = parts[f"{name}.features"]
        self.rows: dict[str, int] = dict(zip(features, range(len(features)), strict=True))
        self._weights = parts[f"{name}.weights"]
        self._step = np.float32(parts[f"{name}.step"])
        self._projection = parts[f"{name}.projection"]
        self._bias = parts[f"{name}.bias"]

    def scores(self, features: Iterable[str], vector: Floats) -> Floats:
        """One for each class, where each feature counts once."""
        rows = [row for row in map(self.rows.get, features) if row is not None]
        return self.weighted_scores(rows, np.ones(len(rows), np.float32), vector)

    def favours(self, rows: list[int], column: int) -> NDArray[np.bool_]:
        """Whether each feature speaks for the class."""
        positive: NDArray[np.bool_] = self._weights[rows, column] > 0
        return positive

    def weighted_scores(self, rows: list[int], values: Floats, vector: Floats) -> Floats:
        named = values.dot(self._weights.take(rows, axis=0).astype(np.float32))
        scores: Floats = named * self._step + vector.dot(self._projection) + self._bias
        return scores
