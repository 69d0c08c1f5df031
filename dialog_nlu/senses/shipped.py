"""Reading the shipped sense model. A word's rules are unpacked when the word is first met."""

import math
import zlib
from functools import cache, lru_cache
from typing import Any

import numpy as np
import orjson

from dialog_nlu.lexicon.concepts import concept
from dialog_nlu.lexicon.storage import Floats, Table, load_array, load_json, load_keys
from dialog_nlu.lexicon.vectors import vectors
from dialog_nlu.senses.decision_list import DecisionList, Rule
from dialog_nlu.senses.gloss import vector_row
from dialog_nlu.senses.vote import OWN, Candidate, Weights

RAW_DEFLATE = -15
_CACHED = 5_000


def own_class(word: str, sense: str) -> str:
    return f"{word} {sense}"


def list_name(word: str) -> str:
    return f"{word} list"


def synset_classes(sense: str) -> list[str]:
    """The synset and its hypernyms, which share rules with their synonyms and hyponyms."""
    found = concept(sense)
    return [sense, *found.hypernyms] if found else [sense]


class SenseModel:
    def __init__(self) -> None:
        settings = load_json("sense-settings")
        self.topics = frozenset(settings["topics"])
        self._files: list[str] = settings["lexicographer_files"]
        self._vector_scale = np.float32(settings["vector_scale"])
        self._priors, self._chat = Table("sense-priors"), Table("sense-chat")
        self._names, self._bounds = load_keys("sense-rule-names"), load_array("sense-rule-bounds")
        self._packed, self._preset = load_array("sense-rules"), load_array("sense-rule-preset").data
        self._synsets, self._file_numbers = load_keys("sense-ids"), load_array("sense-files")
        self._vectors = load_array("sense-vectors")
        self._projection, self._rarity = load_array("sense-projection"), load_array("sense-rarity")
        self.weights = lru_cache(maxsize=_CACHED)(self._weights)
        self.decision_list = lru_cache(maxsize=_CACHED // 10)(self._decision_list)
        self.word_vector = lru_cache(maxsize=2 * _CACHED)(self._word_vector)

    def _unpack(self, name: str) -> Any:
        number = self._names.get(name)
        if number is None:
            return None
        packed = self._packed[self._bounds[number] : self._bounds[number + 1]].data
        return orjson.loads(zlib.decompressobj(RAW_DEFLATE, self._preset).decompress(packed))

    def _weights(self, name: str) -> Weights:
        return self._unpack(name) or {}

    def _decision_list(self, word: str) -> DecisionList | None:
        """The paper's list for a word, if it has been seen in training."""
        groups = self._unpack(list_name(word))
        if groups is None:
            return None
        return DecisionList([Rule(piece, sense, weight) for sense, weight, pieces in groups for piece in pieces])

    def priors(self, word: str) -> dict[str, float]:
        """The weight of each sense's default rule; empty unless the word is ambiguous."""
        pairs = (pair.split(":") for pair in (self._priors.get(word) or "").split())
        return {sense: -int(tenths) / 10 for sense, tenths in pairs}

    def chat_senses(self, word: str) -> dict[str, list[str]]:
        """A common word's senses in conversation, each with the words that call for it. The usual one has none."""
        rows = (row.split() for row in (self._chat.get(word) or "").splitlines())
        return {sense: cues for sense, *cues in rows}

    def candidate(self, word: str, sense: str, prior: float) -> Candidate:
        number = self._synsets.get(sense)
        shared = synset_classes(sense) + ([] if number is None else [self._files[self._file_numbers[number]]])
        rules = [(OWN, self.weights(own_class(word, sense))), *((name, self.weights(name)) for name in shared)]
        return Candidate(sense, prior, tuple(pair for pair in rules if pair[1]))

    def sense_vectors(self, senses: list[str]) -> Floats:
        """A row for each sense. Times a word's vector, it gives the weight of that word for the sense."""
        rows = np.zeros((len(senses), self._vectors.shape[1]), np.float32)
        for row, number in zip(rows, map(self._synsets.get, senses), strict=True):
            if number is not None:
                row[:] = self._vectors[number]
        return rows * self._vector_scale

    def _word_vector(self, key: str, lemma: str, last_lemma: str) -> Floats | None:
        row = vector_row(key, lemma, last_lemma)
        if row is None:
            return None
        projected = project(vectors().matrix[row], self._projection)
        return projected * (float(self._rarity[row]) / math.sqrt(projected.dot(projected)))


def project(rows: Any, projection: Floats) -> Floats:
    """Word vectors in fewer dimensions. The projection's last row centres them."""
    projected: Floats = rows.astype(np.float32).dot(projection[:-1]) + projection[-1]
    return projected


@cache
def sense_model() -> SenseModel:
    return SenseModel()
