"""Fitting the weights of the vote's rules, all together, by penalised maximum likelihood."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dialog_nlu.senses.evidence import DEFAULT
from dialog_nlu.senses.vote import OWN, Candidate

_ITERATIONS = 100
# Chosen by cross-validation within the training part of Senseval-2.
_WORD_PENALTY = 0.1
_OWN_LIKELIHOOD_SHARE = 0.2
_SMOOTHING = 0.1
_PSEUDO_EXAMPLES = 1.5

Numbers = NDArray[Any]


class Choice(NamedTuple):
    """One tagged word. `classes`, `right` and `offsets` have an item for each of its senses."""

    evidence: Collection[str]
    classes: Sequence[Sequence[str]]
    """The names under which the sense collects rules. Senses with a name in common share those rules."""
    right: Sequence[bool]
    offsets: Sequence[float]
    """What the sense scores before any rule."""
    importance: float = 1.0


def _design(choices: Sequence[Choice]) -> tuple[Any, list[tuple[str, str]]]:
    """A row for each sense of each choice, and a column for each class and evidence seen with a right sense."""
    from scipy.sparse import csr_array

    names = sorted({name for choice in choices for classes in choice.classes for name in classes})
    pieces = sorted({piece for choice in choices for piece in choice.evidence})
    name_codes = {name: number * len(pieces) for number, name in enumerate(names)}
    piece_codes = {piece: number for number, piece in enumerate(pieces)}
    rows, right_rows = [], []
    for choice in choices:
        evidence = np.array(sorted(piece_codes[piece] for piece in choice.evidence), np.int64)
        for classes, is_right in zip(choice.classes, choice.right, strict=True):
            rows.append(np.add.outer([name_codes[name] for name in classes], evidence).ravel())
            if is_right:
                right_rows.append(rows[-1])
    kept, codes = np.unique(np.concatenate(right_rows)), np.concatenate(rows)
    columns = np.minimum(np.searchsorted(kept, codes), len(kept) - 1)
    bounds = np.cumsum([0, *map(len, rows)])
    matrix = csr_array(((kept[columns] == codes).astype(float), columns, bounds), shape=(len(rows), len(kept)))
    matrix.eliminate_zeros()
    return matrix, [(names[code // len(pieces)], pieces[code % len(pieces)]) for code in kept.tolist()]


def fit_rules(choices: Sequence[Choice], penalty: Callable[[str, str], float]) -> dict[str, dict[str, float]]:
    """Each class's weights by evidence. `penalty` says, for a class and evidence, how firmly to hold it to zero."""
    from scipy.optimize import minimize

    matrix, rules = _design(choices)
    sizes = [len(choice.right) for choice in choices]
    starts, owner = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(choices)), sizes)
    wanted = np.concatenate([np.divide(choice.right, sum(choice.right)) for choice in choices])
    offsets = np.concatenate([choice.offsets for choice in choices])
    importance = np.array([choice.importance for choice in choices])[owner]
    penalties = np.array([penalty(*rule) for rule in rules])
    # Rules differ a thousandfold in how often they fire. Scaled by that, the search needs far fewer steps.
    scale = (penalties + 0.1 * (matrix.T @ importance)) ** -0.5

    def cost(scaled: Numbers) -> tuple[float, Numbers]:
        weights = scaled * scale
        scores = matrix @ weights + offsets
        scores -= np.maximum.reduceat(scores, starts)[owner]
        log_chances = scores - np.log(np.add.reduceat(np.exp(scores), starts))[owner]
        gradient = matrix.T @ (importance * (np.exp(log_chances) - wanted)) + penalties * weights
        return penalties @ weights**2 / 2 - (importance * wanted) @ log_chances, gradient * scale

    options = {"maxiter": _ITERATIONS, "maxcor": 5, "ftol": 1e-6}
    fitted = minimize(cost, np.zeros(len(rules)), jac=True, method="L-BFGS-B", options=options).x * scale
    weights: dict[str, dict[str, float]] = defaultdict(dict)
    for (name, piece), weight in zip(rules, fitted.tolist(), strict=True):
        weights[name][piece] = weight
    return weights


def _counts(examples: Sequence[tuple[Collection[str], str]], senses: list[str]) -> tuple[list[str], Numbers]:
    """The pieces of evidence, and how often each was seen with each sense."""
    seen = Counter((piece, sense) for evidence, sense in examples for piece in evidence)
    pieces = sorted({piece for piece, _ in seen})
    return pieces, np.array([[seen[piece, sense] for sense in senses] for piece in pieces]).reshape(-1, len(senses))


def _informativeness(counts: Numbers) -> Numbers:
    """How far each piece of evidence moves the senses' shares: the Kullback-Leibler divergence."""
    overall = (counts.sum(0) + 1) / (counts.sum() + counts.shape[1])
    given = (counts + _PSEUDO_EXAMPLES * overall) / (counts.sum(1, keepdims=True) + _PSEUDO_EXAMPLES)
    divergence: Numbers = (given * np.log(given / overall)).sum(1)
    return divergence


def learn_vote(examples: Sequence[tuple[Collection[str], str]]) -> list[Candidate]:
    """One word's senses with their weighted rules, from the evidence and the sense of each example.

    Fitting leaves a rule weak once others explain its examples, though it may fire alone in a new sentence.
    So each rule also gets a share of its own log-likelihood, as in naive Bayes.
    """
    senses = sorted({sense for _, sense in examples})
    pieces, counts = _counts(examples, senses)
    penalties = dict(zip(pieces, (_WORD_PENALTY / (_informativeness(counts) + 0.02)).tolist(), strict=True))
    classes, offsets = [(sense,) for sense in senses], [0.0] * len(senses)
    choices = [
        Choice({DEFAULT, *evidence}, classes, [sense == right for sense in senses], offsets)
        for evidence, right in examples
    ]
    fitted = fit_rules(choices, lambda _, piece: penalties.get(piece, 1.0))
    alone = _OWN_LIKELIHOOD_SHARE * np.log((counts + _SMOOTHING) / (counts + _SMOOTHING).sum(0))
    weights = alone + np.array([[fitted[s].get(piece, 0.0) for s in senses] for piece in pieces]).reshape(alone.shape)
    weights -= weights.min(1, keepdims=True)
    return [
        Candidate(sense, fitted[sense][DEFAULT], ((OWN, {p: w for p, w in zip(pieces, column, strict=True) if w}),))
        for sense, column in zip(senses, weights.T.tolist(), strict=True)
    ]
