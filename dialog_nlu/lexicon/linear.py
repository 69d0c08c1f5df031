"""A linear model over named features, such as `verb:食べる`."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dialog_nlu.lexicon.features import FeatureNumbers
from dialog_nlu.lexicon.storage import Floats, load_array, load_json
from dialog_nlu.lexicon.vectors import vectors

STEP = 1 / 32
"""The weight that one unit of the stored int8 rows stands for."""
_STEP = np.array(STEP, np.float32)


class Weighed(NamedTuple):
    features: Sequence[str]
    rows: Floats
    """One row of weights for each feature."""
    total: Floats


class LinearModel:
    """A feature's weights are its own, plus what its word's vector says in its role: that covers unseen words."""

    def __init__(self, name: str, cached: int = 20_000) -> None:
        self._features = FeatureNumbers(name)
        self._weights = load_array(f"{name}-weights")
        self._width = self._weights.shape[1]
        self._projections = dict(zip(load_json(f"{name}-roles"), load_array(f"{name}-projections"), strict=True))
        self._zeros = bytes(4 * self._width)
        self._row = lru_cache(maxsize=cached)(self._read_row)

    def __contains__(self, feature: str) -> bool:
        return self._features.get(feature) is not None

    def _read_row(self, feature: str) -> bytes:
        number = self._features.get(feature)
        weights = None if number is None else self._weights[number].astype(np.float32) * _STEP
        role, _, word = feature.partition(":")
        projection = self._projections.get(role)
        if projection is not None and (row := vectors().row(word)) is not None:
            shared = vectors().matrix[row].astype(np.float32).dot(projection)
            weights = shared if weights is None else weights + shared
        return self._zeros if weights is None else weights.tobytes()

    def weigh(self, features: Sequence[str]) -> Weighed:
        """Joining cached bytes is the cheapest way to stack small rows."""
        rows: Floats = np.ndarray((len(features), self._width), np.float32, b"".join(map(self._row, features)))
        return Weighed(features, rows, np.add.reduce(rows))
