"""A linear model over named features, such as `verb:食べる`."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dialog_nlu.lexicon.storage import Floats, load_array, load_json, load_keys
from dialog_nlu.lexicon.vectors import vectors

STEP = 1 / 32
"""The weight that one unit of the stored int8 rows stands for."""


class Weighed(NamedTuple):
    features: Sequence[str]
    rows: Floats
    """One row of weights for each feature."""
    total: Floats


class LinearModel:
    """A feature's weights are its own, plus what its word's vector says in its role: that covers unseen words."""

    def __init__(self, name: str, cached: int = 20_000) -> None:
        self._features = load_keys(f"{name}-features")
        weights = load_array(f"{name}-weights")
        self._width = weights.shape[1]
        self._weights = weights.reshape(-1).view(np.uint8).data
        self._as_float = [row.tobytes() for row in np.arange(256).astype(np.int8) * np.float32(STEP)]
        self._projections = dict(zip(load_json(f"{name}-roles"), load_array(f"{name}-projections"), strict=True))
        self._zeros = bytes(4 * self._width)
        self._row = lru_cache(maxsize=cached)(self._read_row)

    def __contains__(self, feature: str) -> bool:
        return feature in self._features

    def _read_row(self, feature: str) -> bytes:
        number, width = self._features.get(feature), self._width
        own = self._zeros
        if number is not None:
            own = b"".join(map(self._as_float.__getitem__, self._weights[number * width : (number + 1) * width]))
        role, _, word = feature.partition(":")
        projection = self._projections.get(role)
        if projection is None or (row := vectors().row(word)) is None:
            return own
        shared = vectors().matrix[row].astype(np.float32).dot(projection)
        if number is not None:
            shared += np.frombuffer(own, np.float32)
        return bytes(shared)

    def weigh(self, features: Sequence[str]) -> Weighed:
        """Joining cached bytes is the cheapest way to stack small rows."""
        rows: Floats = np.ndarray((len(features), self._width), np.float32, b"".join(map(self._row, features)))
        return Weighed(features, rows, np.add.reduce(rows))
