"""Numbering features by their hash, which finds one several times sooner than a trie does."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from dialog_nlu.lexicon.storage import load_array, save_array

ABSENT = 0
"""The number of every feature that a model lacks. Its row is empty."""


def _hashes(features: Sequence[str]) -> NDArray[np.uint32]:
    return np.fromiter(map(crc32, map(str.encode, features)), np.uint32, len(features))


class FeatureNumbers:
    """About one absent feature in 30,000 passes for another. It is one small vote among dozens, so that is harmless."""

    def __init__(self, name: str) -> None:
        self._hashes = load_array(f"{name}-features")

    def find(self, features: Sequence[str]) -> NDArray[np.intp]:
        hashes = _hashes(features)
        numbers = self._hashes.searchsorted(hashes)
        numbers[self._hashes.take(numbers, mode="clip") != hashes] = ABSENT
        return numbers


def save_features(name: str, features: list[str]) -> list[int]:
    """Return the place in `features` of each number after ABSENT. Of two with one hash, the first stays."""
    hashes, places = np.unique(_hashes(["", *features]), return_index=True)  # The hash of "" is 0.
    save_array(f"{name}-features", hashes)
    return [int(place) - 1 for place in places[1:]]
