"""Adding up the sources of evidence into a decision that can be explained."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from dialog_nlu.lexicon.categories import categories
from dialog_nlu.lexicon.entries import Entry
from dialog_nlu.lexicon.storage import Floats
from dialog_nlu.model import Evidence

_MOST_ALTERNATIVES = 5
_LEAST_ALTERNATIVE = 0.02
_CUES_SHOWN = 3


class Decision(NamedTuple):
    category: str
    confidence: float
    alternatives: tuple[tuple[str, float], ...]
    evidence: tuple[Evidence, ...]
    concept: str | None = None

    def chances(self) -> dict[str, float]:
        return {self.category: self.confidence, **dict(self.alternatives)}


class Source(NamedTuple):
    """What one kind of evidence adds to each category's score."""

    kind: str
    scores: Floats
    describe: Callable[[int], Mapping[str, Any]]
    """The details to report when the category of this column wins."""


@cache
def columns() -> dict[str, int]:
    return {category: column for column, category in enumerate(categories())}


@cache
def column_names() -> tuple[str, ...]:
    return tuple(categories())


def softmax(scores: Floats) -> Floats:
    odds: Floats = np.exp(scores - scores.max())
    odds /= odds.sum()
    return odds


def feature_source(kind: str, features: Sequence[str], rows: Floats, trust: float, **details: Any) -> Source:
    """The summed weights of features, reported with the few that did most for the winner."""

    def describe(column: int) -> Mapping[str, Any]:
        strongest = sorted(zip(rows[:, column].tolist(), features, strict=True), reverse=True)[:_CUES_SHOWN]
        return {**details, "cues": {feature: round(trust * weight, 3) for weight, feature in strongest if weight > 0}}

    return Source(kind, rows.sum(axis=0) * np.float32(trust), describe)


def strongest_first(evidence: Iterable[Evidence]) -> tuple[Evidence, ...]:
    return tuple(sorted(evidence, key=lambda reason: -reason.weight))


def entry_evidence(entry: Entry, weight: float) -> Evidence:
    listed = [reading.category for reading in entry.readings]
    return Evidence("lexicon", weight, {"word": entry.lemma, "source": entry.source, "categories": listed})


def ranked(chances: Mapping[str, float], evidence: Sequence[Evidence]) -> Decision:
    (category, confidence), *others = sorted(chances.items(), key=lambda pair: -pair[1])
    alternatives = tuple(
        (name, round(chance, 4)) for name, chance in others[:_MOST_ALTERNATIVES] if chance >= _LEAST_ALTERNATIVE
    )
    return Decision(category, round(confidence, 4), alternatives, strongest_first(evidence))


def decide(sources: Sequence[Source]) -> Decision:
    """The softmax of the summed scores.

    A source's weight is what it gave the winner above the average category, so the weights add up to the winner's
    log-probability less the mean log-probability.
    """
    scores = np.array([source.scores for source in sources])
    chances = softmax(scores.sum(axis=0))
    winner = int(chances.argmax())
    weights = (scores[:, winner] - scores.sum(axis=1) / scores.shape[1]).tolist()
    evidence = [
        Evidence(kind, weight, describe(winner)) for (kind, _, describe), weight in zip(sources, weights, strict=True)
    ]
    return ranked(dict(zip(column_names(), chances.tolist(), strict=True)), evidence)
