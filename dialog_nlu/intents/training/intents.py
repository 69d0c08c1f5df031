"""Training the intent classifier."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.preprocessing import normalize

from dialog_nlu.intents.intent_features import EMPHASIS, intent_features, meaning
from dialog_nlu.intents.pieces import Reading
from dialog_nlu.intents.training.fitting import MAX_WEIGHTS, beside, fit, linear_parts, presence_matrix, svm

_COST = 1.0
_VECTOR_LENGTH = 0.7
_SMALL_TALK_WEIGHT = 0.3


def train_intents(readings: Sequence[Reading], intents: Sequence[int], small_talk: Sequence[Reading]) -> dict[str, Any]:
    """Small talk is one more class: without it, a bot's only intent would own every utterance."""
    everything, outside = [*readings, *small_talk], max(intents) + 1
    features, present = presence_matrix([intent_features(reading) for reading in everything])
    rarities = np.log((len(everything) + 1) / (present.getnnz(axis=0) + 1)) + 1
    values = rarities * [EMPHASIS[feature[0]] for feature in features]
    kept = min(len(features), MAX_WEIGHTS // (outside + 1))
    named = normalize(present.multiply(values).tocsr())[:, :kept]
    vectors = np.array([meaning([piece.token for piece in reading.pieces]) for reading in everything])
    classes = [*intents, *[outside] * len(small_talk)]
    weights = np.where(np.equal(classes, outside), _SMALL_TALK_WEIGHT, 1.0)
    columns = fit(svm(_COST), beside(named, vectors * _VECTOR_LENGTH), classes, weights)
    columns[kept:-1] *= _VECTOR_LENGTH
    return linear_parts("intent", features[:kept], columns) | {
        "intent.values": values[:kept].astype(np.float32),
        "intent.unseen_rarity": float(rarities.max()),
    }
