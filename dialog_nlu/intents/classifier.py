"""Ranking the intents of an utterance."""

import numpy as np

from dialog_nlu.intents.cache import Parts
from dialog_nlu.intents.intent_features import EMPHASIS, intent_features, meaning
from dialog_nlu.intents.linear import Linear
from dialog_nlu.intents.pieces import Reading
from dialog_nlu.lexicon.storage import Floats


class IntentClassifier:
    def __init__(self, parts: Parts) -> None:
        self._linear = Linear(parts, "intent")
        self._values = parts["intent.values"]
        self._unseen_rarity = parts["intent.unseen_rarity"]

    def margins(self, reading: Reading) -> Floats:
        """One for each intent, and a last one for small talk."""
        features = intent_features(reading)
        found = list(map(self._linear.rows.get, features))
        rows = [row for row in found if row is not None]
        values = self._values.take(rows)
        # Features that no example has still count towards the length, so that strange text gets low margins.
        unseen = sum(EMPHASIS[feature[0]] ** 2 for feature, row in zip(features, found, strict=True) if row is None)
        length = float(values.dot(values) + unseen * self._unseen_rarity**2) ** 0.5
        return self._linear.weighted_scores(rows, values / length, meaning([piece.token for piece in reading.pieces]))

    def confidences(self, margins: Floats) -> Floats:
        odds = np.exp(5 * (margins[:-1] + 0.4))
        chances: Floats = odds / (odds.sum() + 1)
        return chances
