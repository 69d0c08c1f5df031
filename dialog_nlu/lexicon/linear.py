"""A linear model over named features, such as `verb:食べる`."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from dialog_nlu.lexicon.features import ABSENT, FeatureNumbers
from dialog_nlu.lexicon.storage import Floats, load_array, load_json
from dialog_nlu.lexicon.vectors import vectors

STEP = 1 / 32
"""The weight that one unit of the stored int8 rows stands for."""
_STEP = np.array(STEP, np.float32)


class Weighed(Struct, frozen=True, gc=False):
    features: Sequence[str]
    rows: Floats
    """One row of weights for each feature."""
    total: Floats


class LinearModel:
    """A feature's weights are its own, plus what its word's vector says in its role: that covers unseen words.

    The stored rows hold that sum already.
    """

    def __init__(self, name: str) -> None:
        self._features = FeatureNumbers(name)
        self._weights = load_array(f"{name}-weights")
        self._projections = dict(zip(load_json(f"{name}-roles"), load_array(f"{name}-projections"), strict=True))

    def count_known(self, features: Sequence[str]) -> int:
        return int(np.count_nonzero(self._features.find(features) != ABSENT))

    def weigh(self, features: Sequence[str]) -> Weighed:
        numbers = self._features.find(features)
        rows = self._weights.take(numbers, axis=0).astype(np.float32)
        rows *= _STEP
        for place, number in enumerate(numbers.tolist()):
            if number == ABSENT:
                role, _, word = features[place].partition(":")
                if role in self._projections and (row := vectors().row(word)) is not None:
                    rows[place] = vectors().matrix[row].astype(np.float32).dot(self._projections[role])
        return Weighed(features, rows, np.add.reduce(rows))
