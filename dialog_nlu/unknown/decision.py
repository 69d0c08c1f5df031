"""Adding up the sources of evidence into a decision that can be explained."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from operator import attrgetter, itemgetter
from typing import Any

import numpy as np
from msgspec import Struct

from dialog_nlu.lexicon.categories import categories
from dialog_nlu.lexicon.entries import Entry
from dialog_nlu.lexicon.linear import Weighed
from dialog_nlu.lexicon.storage import Floats
from dialog_nlu.model import Evidence

_MOST_ALTERNATIVES = 5
_LEAST_ALTERNATIVE = 0.02
_CUES_SHOWN = 3
_WEIGHT = attrgetter("weight")
_CHANCE = itemgetter(1)


class Decision(Struct, frozen=True, gc=False):
    category: str
    confidence: float
    alternatives: tuple[tuple[str, float], ...]
    evidence: tuple[Evidence, ...]
    concept: str | None = None

    def chances(self) -> dict[str, float]:
        return {self.category: self.confidence, **dict(self.alternatives)}


class Source(Struct, frozen=True, gc=False):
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


def rounded(value: float, steps: int) -> float:
    """To the nearest 1/`steps`. `round` with digits goes through a decimal string, which is several times slower."""
    return round(value * steps) / steps


def softmax(scores: Floats) -> Floats:
    odds: Floats = np.exp(scores - scores[scores.argmax()])
    odds /= np.add.reduce(odds)
    return odds


def feature_source(kind: str, weighed: Weighed, trust: float, **details: Any) -> Source:
    """The summed weights of features, reported with the few that did most for the winner."""
    features, rows = weighed.features, weighed.rows

    def describe(column: int) -> Mapping[str, Any]:
        weights = rows[:, column].tolist()
        strongest = sorted(range(len(weights)), key=weights.__getitem__, reverse=True)[:_CUES_SHOWN]
        return {
            **details,
            "cues": {features[at]: rounded(trust * weights[at], 1000) for at in strongest if weights[at] > 0},
        }

    return Source(kind, weighed.total * trust, describe)


def strongest_first(evidence: Iterable[Evidence]) -> tuple[Evidence, ...]:
    return tuple(sorted(evidence, key=_WEIGHT, reverse=True))


def entry_evidence(entry: Entry, weight: float) -> Evidence:
    listed = [reading.category for reading in entry.readings]
    return Evidence("lexicon", weight, {"word": entry.lemma, "source": entry.source, "categories": listed})


def ranked(chances: Mapping[str, float], evidence: Sequence[Evidence]) -> Decision:
    (category, confidence), *others = sorted(chances.items(), key=_CHANCE, reverse=True)
    alternatives = tuple(
        (name, rounded(chance, 10_000)) for name, chance in others[:_MOST_ALTERNATIVES] if chance >= _LEAST_ALTERNATIVE
    )
    return Decision(category, rounded(confidence, 10_000), alternatives, strongest_first(evidence))


def decide(sources: Sequence[Source]) -> Decision:
    """The softmax of the summed scores.

    A source's weight is what it gave the winner above the average category, so the weights add up to the winner's
    log-probability less the mean log-probability.
    """
    scores = np.array([source.scores for source in sources])
    chances = softmax(np.add.reduce(scores))
    winner = int(chances.argmax())
    evidence = [
        Evidence(source.kind, row[winner] - sum(row) / len(row), source.describe(winner))
        for source, row in zip(sources, scores.tolist(), strict=True)
    ]
    return ranked(dict(zip(column_names(), chances.tolist(), strict=True)), evidence)
