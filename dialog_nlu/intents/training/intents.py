"""Training the intent classifier: several linear models, averaged into one."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from dialog_nlu.intents.intent_features import EMPHASIS, intent_features, meaning
from dialog_nlu.intents.pieces import Reading
from dialog_nlu.intents.training.fitting import (
    MANY_EXAMPLES,
    MAX_WEIGHTS,
    Marked,
    beside,
    fit,
    joint_svm,
    linear_parts,
    main_directions,
    presence_matrix,
    tells,
)

_SMALL_TALK_WEIGHT = 0.1
_FRAME_WEIGHT = 0.3
_LEAST_WEIGHT = 0.3
_SVM_SCALE = 6.0
"""Brings a margin to the scale of a logit."""


class _Learner(NamedTuple):
    estimator: Any
    classes: list[str]
    """The class that it takes each intent for."""
    share: float
    words_only: bool = False
    """Without the runs of characters, which otherwise leave the words little to learn."""


def train_intents(
    examples: Sequence[Marked], names: list[str], small_talk: Sequence[Reading], report: Callable[[float], None]
) -> dict[str, Any]:
    """Small talk is one more class, the last: without it, a bot's only intent would own every utterance."""
    many = len(examples) >= MANY_EXAMPLES
    rows = [(example.reading, example.intent, 1.0) for example in examples]
    rows += [(reading, len(names), 1.0 if many else _SMALL_TALK_WEIGHT) for reading in small_talk]
    rows += [(frame, example.intent, _FRAME_WEIGHT) for example in examples if (frame := _frame(example))]
    readings, intents, weights = zip(*rows, strict=True)

    features, present = presence_matrix([intent_features(reading) for reading in readings])
    counts = present.getnnz(axis=0)
    rarities = (np.log((len(rows) + 1) / (counts + 1)) + 1) ** (0.5 if many else 0.3)
    values = rarities * [EMPHASIS[feature[0]] for feature in features]
    # Most features occur once, in the small talk, and would only slow the learners.
    useful = (counts > 1) | (present[np.less(intents, len(names))].getnnz(axis=0) > 0)
    kept = np.flatnonzero(useful)[: MAX_WEIGHTS // (len(names) + 1)]
    vectors = np.array([meaning(reading.pieces) for reading in readings])
    basis = 0.6 * main_directions(vectors) if many else 0.8 * np.eye(vectors.shape[1])
    matrix = beside(normalize(present.multiply(values).tocsr())[:, kept], vectors @ basis).astype(np.float32)

    columns = np.zeros((matrix.shape[1] + 1, len(names) + 1))
    learners = _learners(names, many)
    scale = (_SVM_SCALE if many else 1.0) / sum(learner.share for learner in learners)
    for done, (estimator, classes, share, words_only) in enumerate(learners):
        report(done / len(learners))
        used = np.ones(len(columns), np.bool_)
        if words_only:
            used[: len(kept)] = [not features[index][0].isdigit() for index in kept]
        class_of = np.unique([*classes, ""], return_inverse=True)[1]
        learned = fit(estimator, matrix[:, used[:-1]], class_of[list(intents)].tolist(), np.array(weights))
        columns[used] += learned[:, class_of] * (scale * share)
    named, dense = columns[: len(kept)], np.vstack([basis @ columns[len(kept) : -1], columns[-1]])
    # A feature that is left out counts as never seen, which is nearly true only of the rarest.
    stored = np.flatnonzero((counts[kept] > 2) | tells(named, _LEAST_WEIGHT if many else 0.0))
    kept = kept[stored]

    centres = np.zeros((len(names) + 1, vectors.shape[1]), np.float32)
    np.add.at(centres, list(intents), vectors)
    return linear_parts("intent", [features[index] for index in kept], named[stored], dense, many) | {
        "intent.values": values[kept].astype(np.float32),
        "intent.unseen_rarity": float(rarities.max()),
        "intent.centres": normalize(centres),
        "intent.sizes": np.bincount([example.intent for example in examples]),
    }


def _frame(example: Marked) -> Reading | None:
    """The example without its entities. It teaches that the words around them carry the intent."""
    inside = {index for span in example.kinds for index in range(*span)}
    pieces = [piece for index, piece in enumerate(example.reading.pieces) if index not in inside]
    if inside and any(piece.word.pos not in ("particle", "auxiliary", "symbol") for piece in pieces):
        return example.reading._replace(pieces=pieces, listed={})
    return None


def _learners(names: list[str], many: bool) -> list[_Learner]:
    """Intents whose names share a half (alarm_set, alarm_query; alarm_set, timer_set) learn from each other."""
    halves = [re.split(r"(?<=.)[_/.-](?=.)", name, maxsplit=1) for name in names]
    firsts, lasts = [half[0] for half in halves], [half[-1] for half in halves]
    if many:
        estimator = joint_svm(1.0)
        whole = [_Learner(estimator, names, 0.5), _Learner(joint_svm(2.0), names, 0.5, words_only=True)]
    else:
        estimator = LogisticRegression(C=20, solver="newton-cg", max_iter=12)
        whole = [_Learner(estimator, names, 1.0)]
    partial = [_Learner(estimator, firsts, 0.7), _Learner(estimator, lasts, 0.4)]
    return whole + [learner for learner in partial if 1 < len(set(learner.classes)) < len(names)]
