"""Numbering features by their hash, which finds one several times sooner than a trie does."""

from bisect import bisect_left
from zlib import crc32

import numpy as np

from dialog_nlu.lexicon.storage import load_array, save_array

_BUCKET_BITS = 14
_SHIFT = 32 - _BUCKET_BITS


class FeatureNumbers:
    """About one absent feature in 30,000 passes for another. It is one small vote among dozens, so that is harmless."""

    def __init__(self, name: str) -> None:
        hashes = load_array(f"{name}-features")
        self._hashes = hashes.data
        self._buckets = np.searchsorted(hashes >> _SHIFT, np.arange(2**_BUCKET_BITS + 1, dtype=np.uint32)).data

    def get(self, feature: str) -> int | None:
        hashed = crc32(feature.encode())
        start, end = self._buckets[hashed >> _SHIFT], self._buckets[(hashed >> _SHIFT) + 1]
        number = bisect_left(self._hashes, hashed, start, end)
        return number if number < end and self._hashes[number] == hashed else None


def save_features(name: str, features: list[str]) -> list[int]:
    """Return, for each feature number, its place in `features`. Of two with one hash, the first stays."""
    hashes, places = np.unique(np.array([crc32(one.encode()) for one in features], np.uint32), return_index=True)
    save_array(f"{name}-features", hashes)
    return [int(place) for place in places]
