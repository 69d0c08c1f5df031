"""Vectors for synsets, in the space of the shipped word vectors."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from dialog_nlu.build.senses.corpus import Corpus, Gloss, Instance
from dialog_nlu.lexicon.storage import Floats
from dialog_nlu.lexicon.vectors import vectors
from dialog_nlu.senses.gloss import DIMENSIONS, WordSpace, neighbours, vector_row, word_row
from dialog_nlu.text.tokenizer import tokenize
from dialog_nlu.words.segment import CONTENT

_COMMON_WORDS = 5_000
_HALF_WEIGHT_COUNT = 300
"""A word that is this common in the glosses counts half."""
_SHRINKAGE = 4


def _unit(rows: Any) -> Floats:
    unit: Floats = (rows / (np.linalg.norm(rows, axis=-1, keepdims=True) + 1e-6)).astype(np.float32)
    return unit


def _reduced_vectors() -> Floats:
    """The word vectors, centred, along their principal axes."""
    rows = vectors().matrix.astype(float)
    mean = rows[:_COMMON_WORDS].mean(0)
    axes = np.linalg.eigh((rows - mean).T @ (rows - mean))[1][:, ::-1][:, :DIMENSIONS]
    return _unit((rows - mean) @ (axes * np.sign(axes.sum(0))))


@cache
def _entry_row(word: str) -> int | None:
    stem = next((token.lemma for token in tokenize(word) if token.pos1 not in ("接頭辞", "助詞")), word)
    return vector_row(word, word, stem)


class _Uses:
    """The mean context of each synset in tagged text, with any one document left out."""

    def __init__(self, uses: Iterable[tuple[str, str, Floats]]) -> None:
        self._sums: dict[tuple[str, str | None], Any] = defaultdict(lambda: np.zeros(DIMENSIONS + 1, np.float32))
        for synset, document, context in uses:
            counted = np.append(context, np.float32(1))
            for key in ((synset, document), (synset, None), ("", None)):
                self._sums[key] += counted
        self._mean = self._sums["", None][:-1] / self._sums["", None][-1]
        self._nothing = np.zeros(DIMENSIONS + 1, np.float32)

    def vector(self, synset: str, without: str) -> Any:
        sums = self._sums.get((synset, None), self._nothing) - self._sums.get((synset, without), self._nothing)
        return (sums[:-1] - sums[-1] * self._mean) / (sums[-1] + _SHRINKAGE)


class Spaces:
    """Several views of each synset: its definition, examples, synonyms, hypernyms, relatives and uses."""

    def __init__(self, corpus: Corpus) -> None:
        self._numbers = {synset: number for number, synset in enumerate(corpus.synsets)}
        self._words = _reduced_vectors()
        defining, illustrating = self._bags(corpus.definitions), self._bags(corpus.examples)
        counts = defining.sum(0) + illustrating.sum(0)
        rarity = (_HALF_WEIGHT_COUNT / (_HALF_WEIGHT_COUNT + counts)).astype(np.float16)
        self._weighted = self._words * rarity[:, None]
        self.words = WordSpace(self._words, rarity.tolist())
        naming = self._matrix(
            ((synset, _entry_row(word), len(its) ** -0.5) for word, its in corpus.senses.items() for synset in its),
            len(self._words),
        )
        own = [_unit(defining @ self._weighted), _unit(illustrating @ self._weighted), _unit(naming @ self._words)]
        self._meanings = _unit(own[0] + own[1] / 2 + own[2])
        above = self._around({synset: its.hypernyms for synset, its in corpus.synsets.items()})
        beside = self._around({synset: its.related for synset, its in corpus.synsets.items()})
        self._views = np.stack([*own, above, beside], axis=1)
        japanese = ((s, one.document, self.context(one)) for one in corpus.tagged for s in one.senses)
        self._uses = _Uses(japanese), _Uses(self._english_uses(corpus))

    def _matrix(self, cells: Iterable[tuple[str, int | None, float]], width: int) -> Any:
        kept = [(self._numbers[synset], column, value) for synset, column, value in cells if column is not None]
        rows, columns, values = zip(*kept, strict=True)
        return csr_array((values, (rows, columns)), shape=(len(self._numbers), width), dtype=np.float32)

    def _bags(self, glosses: list[Gloss]) -> Any:
        cells = (
            (synset, word_row(word), 1.0)
            for synset, _, words in glosses
            for word in words
            if word.pos in CONTENT and not (word.entry and synset in word.entry.senses)
        )
        return self._matrix(cells, len(self._words))

    def _around(self, links: dict[str, list[str]]) -> Floats:
        cells = ((synset, self._numbers[other], 1.0) for synset, others in links.items() for other in others)
        return _unit(self._matrix(cells, len(self._numbers)) @ self._meanings)

    def _english_uses(self, corpus: Corpus) -> Iterable[tuple[str, str, Floats]]:
        """The synsets around an English word stand for the Japanese words that would be there."""
        for document, sentences in corpus.english.items():
            for sentence in (sentence for sentence in sentences if len(sentence) > 1):
                places = np.arange(len(sentence))
                distances = abs(places[:, None] - places)
                weights = (distances > 0) * (1 + 2 / np.maximum(distances, 1))
                contexts = _unit(weights @ self._meanings[[self._numbers[synset] for _, synset in sentence]])
                yield from ((synset, document, row) for (_, synset), row in zip(sentence, contexts, strict=True))

    def context(self, instance: Instance) -> Floats:
        total: Floats = neighbours(instance.words, instance.position, self.words)[1].sum(0)
        return total

    def views(self, synset: str, without: str = "") -> Floats:
        """A row for each view, as it would be had the document `without` never been read."""
        uses = [2 * its.vector(synset, without) for its in self._uses]
        return np.vstack([self._views[self._numbers[synset]], *uses])

    def kinship(self, word: str, other: str) -> float:
        """Near 1 for words that mean the same, and near 0 for most others."""
        first, second = _entry_row(word), _entry_row(other)
        return (
            0.0 if first is None or second is None else max(0.0, float(self._words[first] @ self._words[second])) ** 4
        )

    def likeness(self, word: str, senses: list[str]) -> Floats:
        """For each sense, how much each of its fixed views resembles the word, and it the word's other senses."""
        numbers = [self._numbers[sense] for sense in senses]
        row = _entry_row(word)
        vector = np.zeros(DIMENSIONS, np.float32) if row is None else self._words[row]
        meanings = self._meanings[numbers]
        return np.column_stack([self._views[numbers] @ vector, meanings @ meanings.mean(0)])
