"""chiVe word vectors. Rare words share the row of their nearest common word."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from dialog_nlu.lexicon.storage import Floats, load_array, load_keys

SCALE = 1 / 400
"""Times this, the int8 rows have unit length."""


class Vectors:
    def __init__(self) -> None:
        self._words = load_keys("vector-words")
        self._rows = load_array("vector-rows")
        self.matrix = load_array("vectors")
        self.row = lru_cache(maxsize=20_000)(self._row)

    def _row(self, word: str) -> int | None:
        """The row of a word in lower case. chiVe spells most words like UniDic's lemma (為る, 美味しい)."""
        number = self._words.get(word)
        return None if number is None else int(self._rows[number])

    def cosines(self, rows: Sequence[int], other_rows: NDArray[np.intp]) -> Floats:
        first, second = (self.matrix.take(chosen, axis=0).astype(np.float32) for chosen in (rows, other_rows))
        products: Floats = first.dot(second.T)
        products *= SCALE * SCALE
        return products

    def vector(self, word: str) -> Floats | None:
        row = self.row(word)
        return None if row is None else self.matrix[row] * np.float32(SCALE)


@cache
def vectors() -> Vectors:
    return Vectors()
