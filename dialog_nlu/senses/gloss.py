"""Evidence from meaning: a nearby word speaks for the sense whose definition, synonyms and uses it resembles."""

from collections.abc import Callable
from math import sqrt

import numpy as np

from dialog_nlu.lexicon.storage import Floats
from dialog_nlu.lexicon.vectors import vectors
from dialog_nlu.words.segment import CONTENT, Lexeme

DIMENSIONS = 96
REACH = 20
_FAINT = 0.25
"""A context of only common words is about this long, and is not scaled up as if it said much."""
_ARGUMENT_PARTICLES = frozenset("をがに")


def vector_row(key: str, lemma: str, last_lemma: str) -> int | None:
    """The row of a word's vector, or of its last token's."""
    row = vectors().row
    return next((found for form in (key, lemma, last_lemma) if (found := row(form.lower())) is not None), None)


def neighbours(
    words: list[Lexeme], index: int, vector: Callable[[str, str, str], Floats | None]
) -> tuple[list[str], Floats]:
    """The lemmas of the content words around `index`, and their vectors, scaled to a sum of nearly unit length."""
    rows: dict[str, Floats] = {}
    weights: dict[str, float] = {}
    target = words[index].lemma
    for position in range(max(0, index - REACH), min(len(words), index + REACH + 1)):
        word = words[position]
        if word.pos in CONTENT and (lemma := word.lemma) != target and (position < index or lemma not in rows):
            meaning = vector(word.key, lemma, word.tokens[-1].lemma)
            if meaning is not None:
                is_argument = position == index - 2 and words[index - 1].surface in _ARGUMENT_PARTICLES
                rows[lemma], weights[lemma] = meaning, 0.15 + 0.6 / abs(position - index) + 0.5 * is_argument
    if not rows:
        return [], np.zeros((0, DIMENSIONS), np.float32)
    matrix, scales = np.array(list(rows.values())), np.array(list(weights.values()), np.float32)
    total = scales.dot(matrix)
    return list(rows), matrix * (scales / sqrt(total.dot(total) + _FAINT**2))[:, None]
