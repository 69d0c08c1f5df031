"""Finding entities: the CRF proposes spans, one linear model judges each as a whole, and another gives its kind."""

import math
from collections import defaultdict

import numpy as np

from dialog_nlu.intents.boundaries import Boundaries
from dialog_nlu.intents.cache import Parts
from dialog_nlu.intents.combinations import SURE, Combinations, Found
from dialog_nlu.intents.entity_features import looks_of, piece_features, span_features
from dialog_nlu.intents.intent_features import meaning
from dialog_nlu.intents.known import Known, KnownValues
from dialog_nlu.intents.linear import Linear
from dialog_nlu.intents.pieces import Reading, Span

LEAST_CHANCE = 0.08
_BOUNDARY_WEIGHT = 0.5
_JUDGE_WEIGHT = 0.6
_KIND_WEIGHT = 0.5
_BIAS = 0.3
_LENGTH_WEIGHT = 0.35
"""A long span has more ways to be slightly wrong, which the other scores hold against it."""


def with_whole_compounds(entities: list[Found], reading: Reading) -> list[Found]:
    """Pieces of one word are one entity (ワイヤレス, イヤホン), unless each is sure (東京, 大阪)."""
    whole = entities[:1]
    for entity in entities[1:]:
        last = whole[-1]
        span, log_odds = (last.span[0], entity.span[1]), min(last.log_odds, entity.log_odds)
        is_one_word = reading.pieces[span[0]].word is reading.pieces[span[1] - 1].word
        if is_one_word and entity.kind == last.kind and log_odds < SURE:
            whole[-1] = Found(span, entity.kind, log_odds)
        else:
            whole.append(entity)
    return whole


class EntityExtractor:
    def __init__(self, parts: Parts) -> None:
        self._known = KnownValues(parts["known"])
        self._boundaries = Boundaries(parts["boundaries"].tobytes())
        self._spans = Linear(parts, "span")
        self._combinations = Combinations(parts["combinations"])
        self._kinds_of_list: dict[str, list[int]] = parts["trusted_lists"]
        self._kinds_inside_words = frozenset(parts["kinds_inside_words"])

    def extract(self, reading: Reading, intent: int) -> list[Found]:
        """In order, and never overlapping."""
        return with_whole_compounds(self._combinations.choose(self._candidates(reading, intent), intent), reading)

    def _candidates(self, reading: Reading, intent: int) -> list[Found]:
        looks, known = looks_of(reading), self._known.find(reading)
        proposed = self._boundaries.propose(piece_features(reading, looks, intent, known), LEAST_CHANCE)
        listed = {
            span: kinds
            for span, names in reading.listed.items()
            if (kinds := [kind for name in names for kind in self._kinds_of_list.get(name, ())])
        }
        known_at: dict[int, dict[Span, Known]] = defaultdict(dict)
        for span, value in known.items():
            for index in range(*span):
                known_at[index][span] = value
        candidates = []
        for span, chance in (dict.fromkeys(listed, LEAST_CHANCE) | proposed).items():
            vector = meaning(reading.pieces[slice(*span)])
            overlapping = {other: value for index in range(*span) for other, value in known_at[index].items()}
            scores = self._spans.scores(span_features(reading, looks, span, intent, overlapping), vector)
            kind = max(listed[span], key=scores.__getitem__) if span in listed else int(np.argmax(scores[:-1]))
            boundary = math.log(chance / (1.001 - chance))
            log_odds = _BOUNDARY_WEIGHT * boundary + _JUDGE_WEIGHT * scores[-1] + _KIND_WEIGHT * scores[kind] + _BIAS
            length = len(reading.text_of(span))
            log_odds += _LENGTH_WEIGHT * math.log(length)
            if span in listed:
                log_odds = max(log_odds, SURE + 0.01 * length)
            # A few examples cannot show that a value may be of several tokens, but the analyser knows.
            exact = span in listed or kind in self._kinds_inside_words
            candidates.append(Found(span if exact else reading.whole_words(span), kind, float(log_odds)))
        return candidates
