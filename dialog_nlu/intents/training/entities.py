"""Training the entity extractor."""

import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import marisa_trie
import numpy as np
import pycrfsuite
from sklearn.linear_model import LogisticRegression

from dialog_nlu.errors import ModelError
from dialog_nlu.intents.boundaries import Boundaries
from dialog_nlu.intents.entity_features import looks_of, piece_features, span_features, tags_of
from dialog_nlu.intents.intent_features import meaning
from dialog_nlu.intents.known import Known, occurrences, summarize
from dialog_nlu.intents.pieces import Span
from dialog_nlu.intents.training.fitting import (
    MANY_EXAMPLES,
    MAX_WEIGHTS,
    Array,
    Marked,
    beside,
    fit,
    joint_svm,
    linear_parts,
    main_directions,
    presence_matrix,
    svm,
    tells,
)

_CRF: dict[str, float] = {"c1": 0.02, "c2": 1.0, "max_iterations": 45, "feature.possible_transitions": True}
_LEAST_CHANCE_OF_A_RIVAL = 0.01
_LEAST_CHANCE_OF_A_RIVAL_AMONG_MANY = 0.005
_KIND_COST = 0.1
_JOINT_KIND_COST = 0.023
_JUDGE_COST = 0.2
_LEAST_WEIGHT = 0.03
_VECTOR_LENGTH = 4.5
_KIND_SHARE = 1.25
_CONTEST_SHARE = 2.0


def train_entities(examples: Sequence[Marked], report: Callable[[float], None]) -> dict[str, Any]:
    report(0.0)
    examples = [example for example in examples if example.reading.pieces]
    known, known_in = _known_values(examples)
    looks = [looks_of(example.reading) for example in examples]
    sequences = [
        pycrfsuite.ItemSequence(piece_features(example.reading, look, example.intent, values))
        for example, look, values in zip(examples, looks, known_in, strict=True)
    ]
    crf = _train_boundaries(examples, sequences, lambda done: report(0.15 + 0.45 * done))
    boundaries = Boundaries(crf)
    many = len(examples) >= MANY_EXAMPLES
    least_chance = _LEAST_CHANCE_OF_A_RIVAL_AMONG_MANY if many else _LEAST_CHANCE_OF_A_RIVAL
    rows, vectors, kinds = [], [], []
    for (reading, intent, marks), look, values, sequence in zip(examples, looks, known_in, sequences, strict=True):
        for span in marks | boundaries.propose(sequence, least_chance):
            rows.append(span_features(reading, look, span, intent, values))
            vectors.append(meaning(reading.pieces[slice(*span)]))
            kinds.append(marks.get(span, -1))
    del sequences
    report(0.8)
    inside_words = {
        kind for reading, _, marks in examples for span, kind in marks.items() if reading.whole_words(span) != span
    }
    return _train_spans(rows, np.array(vectors), kinds, many) | {
        "known": known,
        # A few examples tend to fill every slot, and would teach the model to find values where there are none.
        "combinations": _combinations(examples) if many else [],
        "boundaries": np.frombuffer(crf, np.uint8),
        "kinds_inside_words": sorted(inside_words),
    }


def _combinations(examples: Sequence[Marked]) -> list[list[int]]:
    """What `Combinations` reads."""
    counts = Counter((example.intent, *sorted(example.kinds.values())) for example in examples)
    return [[count, *combination] for combination, count in counts.items()]


def _known_values(examples: Sequence[Marked]) -> tuple[dict[str, list[int | str]], list[dict[Span, Known]]]:
    """The marked values, and those in each example as the other examples know them: else none would seem new."""
    marked: dict[str, Counter[int]] = defaultdict(Counter)
    for reading, _, marks in examples:
        for span, kind in marks.items():
            marked[reading.text_of(span)][kind] += 1
    trie = marisa_trie.Trie(marked)
    found = [list(occurrences(trie, example.reading)) for example in examples]
    seen = Counter(value for spans in found for _, value in spans)
    known_in = []
    for example, spans in zip(examples, found, strict=True):
        known = {}
        for span, value in spans:
            own = Counter([example.kinds[span]] if span in example.kinds else [])
            if summary := summarize(marked[value] - own, seen[value] - 1):
                known[span] = summary
        known_in.append(known)
    return {value: list(summarize(kinds, seen[value]) or ()) for value, kinds in marked.items()}, known_in


def _train_boundaries(examples: Sequence[Marked], sequences: Sequence[Any], report: Callable[[float], None]) -> bytes:
    class Trainer(pycrfsuite.BaseTrainer):  # type: ignore[misc]
        rounds = 0

        def message(self, line: str) -> None:
            if line.startswith("***** Iteration"):
                self.rounds += 1
                report(self.rounds / _CRF["max_iterations"])

    trainer = Trainer("lbfgs", _CRF)
    for example, sequence in zip(examples, sequences, strict=True):
        tags = ["O"] * len(sequence)
        for span in example.kinds:
            tags[slice(*span)] = tags_of(span)
        trainer.append(sequence, tags)
    try:
        with tempfile.TemporaryDirectory() as folder:
            trainer.train(str(Path(folder, "crf")))
            return Path(folder, "crf").read_bytes()
    except OSError as error:
        raise ModelError(f"training needs a temporary folder ({error}): set TMPDIR to a writable one") from error


def _train_spans(rows: list[list[str]], vectors: Array, kinds: list[int], many: bool) -> dict[str, Any]:
    """A column for each kind, learned from the marked spans, and a last one that tells them from their rivals."""
    features, present = presence_matrix(rows)
    kept = min(len(features), MAX_WEIGHTS // (max(kinds) + 2))
    basis = _VECTOR_LENGTH * (main_directions(vectors) if many else np.eye(vectors.shape[1]))
    matrix = beside(present[:, :kept], vectors @ basis)
    is_marked = np.greater_equal(kinds, 0)
    sorter = joint_svm(_JOINT_KIND_COST) if many else svm(_KIND_COST)
    kind_columns = fit(sorter, matrix[is_marked], [kind for kind in kinds if kind >= 0])
    judge = LogisticRegression(C=_JUDGE_COST, solver="liblinear", dual=True, tol=0.1, random_state=0)
    columns = np.hstack([kind_columns, 2 * fit(judge, matrix, is_marked.tolist())[:, -1:]])
    if many and not is_marked.all():
        columns = _with_contest(columns, fit(sorter, matrix, kinds))
    stored = np.flatnonzero(tells(columns[:kept], _LEAST_WEIGHT if many else 0.0))
    dense = np.vstack([basis @ columns[kept:-1], columns[-1]])
    return linear_parts("span", [features[index] for index in stored], columns[stored], dense, many)


def _with_contest(columns: Array, contest: Array) -> Array:
    """Blends in a model whose first class is "no entity": unlike the judge, it learns where each kind's spans end."""
    kinds = _KIND_SHARE * columns[:, :-1] + _CONTEST_SHARE * (contest[:, 1:] - contest[:, :1])
    return np.hstack([kinds, columns[:, -1:]])
