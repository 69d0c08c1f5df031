"""Evidence from meaning: a nearby word speaks for the sense whose definition, synonyms and uses it resembles."""

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dialog_nlu.lexicon.storage import Floats
from dialog_nlu.lexicon.vectors import vectors
from dialog_nlu.words.segment import CONTENT, Lexeme

DIMENSIONS = 96
REACH = 20
_FAINT = 0.25
"""A context of only common words is about this long, and is not scaled up as if it said much."""
_ARGUMENT_PARTICLES = frozenset("をがに")
_NO_VECTORS = np.zeros((0, DIMENSIONS), np.float32)


class WordSpace(NamedTuple):
    """The word vectors in fewer dimensions. A word's is its direction times its scale, and longer if it is rare."""

    directions: NDArray[Any]
    scales: Sequence[float]


def vector_row(key: str, lemma: str, last_lemma: str) -> int | None:
    """The row of a word's vector, or of its last token's."""
    for form in (key, lemma, last_lemma):
        if (row := vectors().row(form.lower())) is not None:
            return row
    return None


@lru_cache(maxsize=10_000)
def word_row(word: Lexeme) -> int | None:
    return vector_row(word.key, word.lemma, word.tokens[-1].lemma)


def neighbours(words: list[Lexeme], index: int, space: WordSpace) -> tuple[list[str], Floats]:
    """The lemmas of the content words around `index`, and their vectors, scaled to a sum of nearly unit length."""
    rows: dict[str, int] = {}
    weights: dict[str, float] = {}
    target = words[index].lemma
    first = max(0, index - REACH)
    for position, word in enumerate(words[first : index + REACH + 1], first):
        if word.pos in CONTENT and (lemma := word.lemma) != target and (position < index or lemma not in rows):
            row = word_row(word)
            if row is not None:
                is_argument = position == index - 2 and words[index - 1].surface in _ARGUMENT_PARTICLES
                rows[lemma] = row
                weights[lemma] = (0.15 + 0.6 / abs(position - index) + 0.5 * is_argument) * space.scales[row]
    if not rows:
        return [], _NO_VECTORS
    matrix = space.directions.take(list(rows.values()), axis=0).astype(np.float32)
    scales = np.array(list(weights.values()), np.float32)
    total = scales.dot(matrix)
    return list(rows), matrix * (scales / sqrt(float(total.dot(total)) + _FAINT**2))[:, None]
