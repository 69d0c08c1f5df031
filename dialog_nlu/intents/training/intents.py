"""Training the intent classifier: several linear models, averaged into one."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from dialog_nlu.intents.intent_features import EMPHASIS, intent_features, meaning
from dialog_nlu.intents.pieces import Reading
from dialog_nlu.intents.training.fitting import (
    MAX_WEIGHTS,
    Array,
    Marked,
    beside,
    fit,
    linear_parts,
    presence_matrix,
    svm,
)

_MANY_EXAMPLES = 3_000
_SMALL_TALK_WEIGHT = 0.1
_FRAME_WEIGHT = 0.3
_DIRECTIONS = 120
_SVM_SCALE = 4.0
"""Brings a margin to the scale of a logit."""


class _Learner(NamedTuple):
    estimator: Any
    classes: list[str]
    """The class that it takes each intent for."""
    share: float
    scale: float = 1.0


def train_intents(
    examples: Sequence[Marked], names: list[str], small_talk: Sequence[Reading], report: Callable[[float], None]
) -> dict[str, Any]:
    """Small talk is one more class, the last: without it, a bot's only intent would own every utterance."""
    many = len(examples) >= _MANY_EXAMPLES
    rows = [(example.reading, example.intent, 1.0) for example in examples]
    rows += [(reading, len(names), _SMALL_TALK_WEIGHT) for reading in small_talk]
    if not many:
        rows += [(frame, example.intent, _FRAME_WEIGHT) for example in examples if (frame := _frame(example))]
    readings, intents, weights = zip(*rows, strict=True)

    features, present = presence_matrix([intent_features(reading) for reading in readings])
    counts = present.getnnz(axis=0)
    rarities = (np.log((len(rows) + 1) / (counts + 1)) + 1) ** (0.8 if many else 0.3)
    values = rarities * [EMPHASIS[feature[0]] for feature in features]
    # Most features occur once, in the small talk, and would only slow the learners.
    useful = (counts > 1) | (present[np.less(intents, len(names))].getnnz(axis=0) > 0)
    kept = np.flatnonzero(useful)[: MAX_WEIGHTS // (len(names) + 1)]
    vectors = np.array([meaning(reading.pieces) for reading in readings])
    basis = 0.6 * _main_directions(vectors) if many else 0.8 * np.eye(vectors.shape[1])
    matrix = beside(normalize(present.multiply(values).tocsr())[:, kept], vectors @ basis).astype(np.float32)

    columns = np.zeros((matrix.shape[1] + 1, len(names) + 1))
    learners = list(_learners(names, many))
    for done, (estimator, classes, share, scale) in enumerate(learners):
        report(done / len(learners))
        # L-BFGS takes time for each weight, so on a large bot it goes without the rare features.
        used = np.ones(len(columns), np.bool_)
        if many and isinstance(estimator, LogisticRegression):
            used[: len(kept)] = counts[kept] > 3
        class_of = np.unique([*classes, ""], return_inverse=True)[1]
        learned = fit(estimator, matrix[:, used[:-1]], class_of[list(intents)].tolist(), np.array(weights))
        columns[used] += learned[:, class_of] * (scale * share / sum(learner.share for learner in learners))
    columns = np.vstack([columns[: len(kept)], basis @ columns[len(kept) : -1], columns[-1]])

    centres = np.zeros((len(names) + 1, vectors.shape[1]), np.float32)
    np.add.at(centres, list(intents), vectors)
    return linear_parts("intent", [features[index] for index in kept], columns) | {
        "intent.values": values[kept].astype(np.float32),
        "intent.unseen_rarity": float(rarities.max()),
        "intent.centres": normalize(centres),
        "intent.sizes": np.bincount([example.intent for example in examples]),
    }


def _main_directions(vectors: Array) -> Array:
    """Fewer dense columns make the learners faster, and a large bot has the words to do without the rest."""
    return np.linalg.eigh(vectors.T @ vectors).eigenvectors[:, -_DIRECTIONS:]


def _frame(example: Marked) -> Reading | None:
    """The example without its entities. It teaches that the words around them carry the intent."""
    inside = {index for span in example.kinds for index in range(*span)}
    pieces = [piece for index, piece in enumerate(example.reading.pieces) if index not in inside]
    if inside and any(piece.word.pos not in ("particle", "auxiliary", "symbol") for piece in pieces):
        return example.reading._replace(pieces=pieces, listed={})
    return None


def _learners(names: list[str], many: bool) -> Iterator[_Learner]:
    """Intents whose names share a half (alarm_set, alarm_query; alarm_set, timer_set) learn from each other."""
    halves = [re.split(r"(?<=.)[_/.-](?=.)", name, maxsplit=1) for name in names]
    firsts, lasts = [half[0] for half in halves], [half[-1] for half in halves]
    # Newton's method pays for each example and L-BFGS for each weight.
    solver, rounds = ("lbfgs", 40) if many else ("newton-cg", 12)
    logistic = LogisticRegression(C=20, solver=solver, max_iter=rounds, tol=1e-5 if many else 1e-4)
    yield _Learner(logistic, names, 1.0)
    if many:
        yield _Learner(svm(1.0), names, 1.0, _SVM_SCALE)
    for classes, share in [(firsts, 0.8)] if many else [(firsts, 0.7), (lasts, 0.4)]:
        if 1 < len(set(classes)) < len(names):
            yield _Learner(svm(1.0), classes, share, _SVM_SCALE) if many else _Learner(logistic, classes, share)
