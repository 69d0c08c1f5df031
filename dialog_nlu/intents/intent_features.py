"""What the intent classifier sees of an utterance."""

from functools import lru_cache
from itertools import pairwise
from operator import add

import numpy as np

from dialog_nlu.intents.pieces import Piece, Reading, vector_row
from dialog_nlu.lexicon.concepts import hypernym_paths
from dialog_nlu.lexicon.storage import Floats
from dialog_nlu.lexicon.vectors import SCALE, vectors
from dialog_nlu.model import Token

EMPHASIS = {
    "1": 0.8,  # Runs of one, two and three characters.
    "2": 0.8,
    "3": 0.55,
    "w": 0.6,  # A content word,
    "r": 0.7,  # its reading,
    "c": 1.4,  # category
    "h": 0.5,  # and hypernyms.
    "f": 0.7,  # A function word.
    "p": 0.5,  # Two words in a row.
    "n": 0.35,  # Two content words near each other.
    "s": 0.4,  # Three words in a row, with categories for nouns.
    "e": 0.7,  # The words at the ends.
    "l": 2.0,  # A lookup table or regex that matches.
}
"""By the first letter of a feature's name."""

FUNCTIONAL = frozenset(("助詞", "助動詞", "補助記号", "記号", "空白"))
_COMMON_ROWS = 400


@lru_cache(maxsize=10_000)
def nearest_concepts(synset: str) -> tuple[str, ...]:
    """The synset and those just above it, without the roots, which say nothing."""
    return hypernym_paths(synset)[0][:-3][:4] or (synset,)


def intent_features(reading: Reading) -> list[str]:
    pieces = [piece for piece in reading.pieces if piece.word.pos != "symbol"] or reading.pieces
    text = "".join(piece.text for piece in pieces)
    padded = f"^{text}$"
    pairs = list(map(add, padded, padded[1:]))
    features = ["1" + character for character in text]
    features += ["2" + pair for pair in pairs]
    features += ["3" + triple for triple in map(add, pairs, padded[2:])]
    lemmas = [piece.token.lemma for piece in pieces]
    features += [f"p{left} {right}" for left, right in pairwise(lemmas)]
    for _, _, _, token, word, begins_word in pieces:
        if token.pos1 in FUNCTIONAL:
            features.append("f" + token.lemma)
            continue
        features += ("w" + token.lemma.lower(), "r" + (token.reading or token.lemma.lower()))
        if begins_word and word.category:
            features.append("c" + word.category)
        if begins_word and (synset := word.concept or word.sense):
            features += ["h" + concept for concept in nearest_concepts(synset)]
    features += ["l" + name for names in reading.listed.values() for name in names]
    return list(dict.fromkeys(features + _structure(pieces)))


def _structure(pieces: list[Piece]) -> list[str]:
    content = [piece.token.lemma for piece in pieces if piece.token.pos1 not in FUNCTIONAL]
    features = [f"n{min(pair)} {max(pair)}" for gap in (1, 2, 3) for pair in zip(content, content[gap:], strict=False)]
    features += [f"e^{lemma}" for lemma in content[:1]] + [f"e${lemma}" for lemma in content[-2:]]
    features += [f"e.{piece.token.lemma}{piece.token.form}" for piece in pieces[-1:]]
    outline = ["^", *(piece.word.category or piece.token.lemma for piece in pieces if piece.begins_word), "$"]
    return features + ["s" + " ".join(outline[index : index + 3]) for index in range(len(outline) - 2)]


@lru_cache(maxsize=20_000)
def _content_row(token: Token) -> int | None:
    return None if token.pos1 in FUNCTIONAL else vector_row(token)


@lru_cache(maxsize=1)
def _centre() -> Floats:
    centre: Floats = vectors().matrix[:_COMMON_ROWS].mean(axis=0, dtype=np.float32)
    return centre


def meaning(pieces: list[Piece]) -> Floats:
    """The pieces' word vectors, pooled to unit length. Rarer words, which have later rows, count for more."""
    rows = [row for piece in pieces if (row := _content_row(piece.token)) is not None]
    weights = np.array([row / (row + _COMMON_ROWS) + 0.1 for row in rows], np.float32)
    pooled: Floats = weights.dot(vectors().matrix.take(rows, axis=0) - _centre()) * np.float32(SCALE)
    return pooled / np.float32(np.sqrt(pooled.dot(pooled)) + 1e-6)
