"""Reading the shipped sense model."""

import zlib
from functools import cache, lru_cache

import numpy as np
import orjson

from dialog_nlu.lexicon.concepts import concept
from dialog_nlu.lexicon.storage import Floats, Table, load_array, load_json, load_keys
from dialog_nlu.senses.decision_list import DecisionList, Rule
from dialog_nlu.senses.gloss import WordSpace
from dialog_nlu.senses.shipped_rules import ShippedRules
from dialog_nlu.senses.vote import OWN, Candidate

RAW_DEFLATE = -15


def own_class(word: str, sense: str) -> str:
    return f"{word} {sense}"


def synset_classes(sense: str) -> list[str]:
    """The synset and its hypernyms, which share rules with their synonyms and hyponyms."""
    found = concept(sense)
    return [sense, *found.hypernyms] if found else [sense]


class SenseModel:
    def __init__(self) -> None:
        settings = load_json("sense-settings")
        self.topics = frozenset(settings["topics"])
        self._rules = ShippedRules()
        self._files = list(zip(settings["lexicographer_files"], self._rules.of_files, strict=True))
        self._priors, self._chat = Table("sense-priors"), Table("sense-chat")
        self._listed, self._bounds = load_keys("sense-list-words"), load_array("sense-list-bounds").data
        self._lists, self._preset = load_array("sense-lists").data, load_array("sense-list-preset").data
        self._synsets, self._file_numbers = load_keys("sense-ids"), load_array("sense-files").data
        self._vectors, self._vector_scale = load_array("sense-vectors"), settings["vector_scale"]
        self.words = WordSpace(load_array("sense-words"), load_array("sense-word-scales").data)
        self.decision_list = lru_cache(maxsize=500)(self._decision_list)

    def _decision_list(self, word: str) -> DecisionList | None:
        """The paper's list for a word, if it has been seen in training."""
        number = self._listed.get(word)
        if number is None:
            return None
        packed = self._lists[self._bounds[number] : self._bounds[number + 1]]
        groups = orjson.loads(zlib.decompressobj(RAW_DEFLATE, self._preset).decompress(packed))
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
        rules = [(OWN, self._rules.of_class(own_class(word, sense)))]
        rules += [(name, self._rules.of_class(name)) for name in synset_classes(sense)]
        if (number := self._synsets.get(sense)) is not None:
            rules.append(self._files[self._file_numbers[number]])
        return Candidate(sense, prior, tuple([pair for pair in rules if pair[1]]))

    def sense_vectors(self, senses: list[str]) -> Floats:
        """A row for each sense. Times a word's vector, it gives the weight of that word for the sense."""
        numbers = list(map(self._synsets.get, senses))
        rows = self._vectors.take([number or 0 for number in numbers], axis=0).astype(np.float32)
        if None in numbers:
            rows[[number is None for number in numbers]] = 0
        rows *= self._vector_scale
        return rows


@cache
def sense_model() -> SenseModel:
    return SenseModel()
