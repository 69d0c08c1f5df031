"""How likely each intent is, given that the utterance may have none of them."""

import math
from typing import NamedTuple

import numpy as np

from dialog_nlu.intents.cache import Parts
from dialog_nlu.intents.intent_features import EMPHASIS, intent_features, meaning
from dialog_nlu.intents.linear import Linear
from dialog_nlu.intents.pieces import Reading
from dialog_nlu.lexicon.storage import Floats


class Scope(NamedTuple):
    """The signs that an utterance is one that the bot is meant for, and the bot's size, which shifts them."""

    lead: float
    """Of the best intent over small talk."""
    coverage: float
    """The share of the utterance's features that speak for the best intent."""
    likeness: float
    """Of its word vectors to those of the intent's examples."""
    log_examples: float
    log_intents: float
    constant: float = 1.0


# Fitted by benchmarks/intent_scope.py, on bots of many sizes.
SCOPE_WEIGHTS = Scope(0.8, 1.4, 3.04, -1.13, -0.41, 2.45)
_SHARPNESS = 1.3


class IntentClassifier:
    def __init__(self, parts: Parts) -> None:
        self._linear = Linear(parts, "intent")
        self._values = parts["intent.values"]
        self._unseen_rarity = parts["intent.unseen_rarity"]
        self._centres = parts["intent.centres"]
        self._sizes = parts["intent.sizes"].tolist()

    def confidences(self, reading: Reading) -> Floats:
        """One for each intent. What they lack of 1 is the chance that the utterance is out of scope."""
        logits, scope = self.weigh(reading)
        odds = np.exp(_SHARPNESS * (logits - logits.max()))
        in_scope = 1 / (1 + math.exp(-sum(sign * weight for sign, weight in zip(scope, SCOPE_WEIGHTS, strict=True))))
        chances: Floats = odds * (in_scope / odds.sum())
        return chances

    def weigh(self, reading: Reading) -> tuple[Floats, Scope]:
        features = intent_features(reading)
        found = list(map(self._linear.rows.get, features))
        rows = [row for row in found if row is not None]
        values = self._values.take(rows)
        # Features that no example has still count towards the length, so that strange text gets low scores.
        unseen = sum(EMPHASIS[feature[0]] ** 2 for feature, row in zip(features, found, strict=True) if row is None)
        values /= math.sqrt(values.dot(values) + unseen * self._unseen_rarity**2)
        vector = meaning(reading.pieces)
        logits = self._linear.weighted_scores(rows, values, vector)
        best = int(logits[:-1].argmax())
        return logits[:-1], Scope(
            float(logits[best] - logits[-1]),
            float((values * values).dot(self._linear.favours(rows, best))),
            float(vector.dot(self._centres[best])),
            math.log(self._sizes[best]),
            math.log(len(self._sizes)),
        )
