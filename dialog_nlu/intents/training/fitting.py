"""Between named features and scikit-learn's matrices."""

import warnings
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from dialog_nlu.intents.pieces import Reading, Span

MAX_WEIGHTS = 12_000_000
"""Of one classifier. Past it, the rarest features are left out."""

MANY_EXAMPLES = 3_000
"""From here on, faster learners and smaller models do as well as the careful ones."""
_DIRECTIONS = 60

Array = NDArray[Any]


class Marked(NamedTuple):
    """An example, with the numbers of its intent and of each entity's kind."""

    reading: Reading
    intent: int
    kinds: dict[Span, int]


def presence_matrix(rows: Sequence[Sequence[str]]) -> tuple[list[str], sparse.csr_matrix]:
    """The features, commonest first, and a matrix of ones with a column for each."""
    names = [name for name, _ in Counter(chain.from_iterable(rows)).most_common()]
    column = dict(zip(names, range(len(names)), strict=True))
    indexes = np.fromiter(map(column.__getitem__, chain.from_iterable(rows)), np.int32)
    offsets = np.cumsum([0, *map(len, rows)])
    return names, sparse.csr_matrix((np.ones(len(indexes)), indexes, offsets), (len(rows), len(names)))


def beside(named: sparse.csr_matrix, vectors: Array) -> sparse.csr_matrix:
    return sparse.hstack([named, sparse.csr_matrix(vectors)], format="csr")


def fit(estimator: Any, matrix: sparse.csr_matrix, classes: Sequence[int], weights: Array | None = None) -> Array:
    """A column of weights for each class, with the bias in the last row."""
    if len(set(classes)) == 1:
        return np.zeros((matrix.shape[1] + 1, 1))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "The number of unique classes|.*[Ll]ine [Ss]earch")
        estimator.fit(matrix, classes, sample_weight=weights)
    columns: Array = np.vstack([estimator.coef_.T, estimator.intercept_])
    return np.hstack([-columns, columns]) / 2 if columns.shape[1] == 1 else columns


def svm(cost: float) -> LinearSVC:
    return LinearSVC(C=cost, dual=True, tol=0.1, max_iter=100, random_state=0)


def joint_svm(cost: float) -> LinearSVC:
    """Learns all the classes at once, and soon visits only each example's rivals: much faster on many classes."""
    return LinearSVC(C=cost, multi_class="crammer_singer", tol=0.3, random_state=0)


def main_directions(vectors: Array) -> Array:
    """Fewer dense columns make the learners faster, and a large bot has the words to do without the rest."""
    return np.linalg.eigh(vectors.T @ vectors).eigenvectors[:, -_DIRECTIONS:]


def tells(weights: Array, least: float) -> Array:
    """Whether each row has a weight of at least this size."""
    found: Array = (weights.max(axis=1) >= least) | (weights.min(axis=1) <= -least)
    return found


def linear_parts(name: str, features: list[str], weights: Array, dense: Array, many: bool) -> dict[str, Any]:
    """What `Linear` reads. The rows of `dense` are for each place of the vector, and then the bias."""
    whole = np.iinfo(np.int8 if many else np.int16)
    step = float(np.abs(weights).max(initial=1.0)) / whole.max
    return {
        f"{name}.features": features,
        f"{name}.weights": np.rint(weights / step).astype(whole.dtype, order="C"),
        f"{name}.step": step,
        f"{name}.projection": dense[:-1].astype(np.float32, order="C"),
        f"{name}.bias": dense[-1].astype(np.float32),
    }
