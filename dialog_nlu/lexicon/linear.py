"""A linear model over named features, such as `verb:食べる`."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from dialog_nlu.lexicon.storage import Floats, load_array, load_json, load_keys
from dialog_nlu.lexicon.vectors import vectors

STEP = 1 / 32
"""The weight that one unit of the stored int8 rows stands for."""


class LinearModel:
    """A feature's weights are its own, plus what its word's vector says in its role: that covers unseen words."""

    def __init__(self, name: str, cached: int = 20_000) -> None:
        self._features = load_keys(f"{name}-features")
        self._weights = load_array(f"{name}-weights")
        self._projections = dict(zip(load_json(f"{name}-roles"), load_array(f"{name}-projections"), strict=True))
        self._width = self._weights.shape[1]
        self._zeros = bytes(4 * self._width)
        self._row = lru_cache(maxsize=cached)(self._read_row)

    def __contains__(self, feature: str) -> bool:
        return feature in self._features

    def _read_row(self, feature: str) -> bytes:
        number = self._features.get(feature)
        weights = None if number is None else self._weights[number] * np.float32(STEP)
        role, _, word = feature.partition(":")
        projection = self._projections.get(role)
        if projection is not None and (row := vectors().row(word)) is not None:
            shared = vectors().matrix[row].astype(np.float32).dot(projection)
            weights = shared if weights is None else weights + shared
        return self._zeros if weights is None else weights.tobytes()

    def rows(self, features: Iterable[str]) -> Floats:
        """One row of weights for each feature. Joining cached bytes is the cheapest way to stack small rows."""
        return np.frombuffer(b"".join(map(self._row, features)), np.float32).reshape(-1, self._width)
