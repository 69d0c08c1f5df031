"""The figures of an evaluation. Shares are percentages to one decimal."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from statistics import fmean
from typing import Any, NamedTuple

from dialog_nlu.evaluation.gold import Task
from dialog_nlu.evaluation.outcomes import NO_ANSWER, Outcome, commonest_answer
from dialog_nlu.lexicon.concepts import concept

Figures = dict[str, Any]

_BAND_EDGES: dict[Task, tuple[float, ...]] = {
    "categories": (0.2, 0.4, 0.6, 0.8, 0.9, 0.95),
    "senses": (0.25, 0.5, 1, 2, 4),
}


def percent(hits: Iterable[bool]) -> float | None:
    counts = Counter(hits)
    return round(100 * counts[True] / counts.total(), 1) if counts else None


def named(answer: str) -> str:
    """A synset with a word for it, and any other answer as it is."""
    found = concept(answer)
    return f"{answer} {found.name}" if found else answer


def _figures(outcomes: Sequence[Outcome]) -> Figures:
    return {
        "count": len(outcomes),
        "accuracy": percent(one.is_right for one in outcomes),
        "baseline": percent(one.baseline in one.item.answers for one in outcomes),
        "coverage": percent(one.is_covered for one in outcomes),
    }


def _category_figures(outcomes: Sequence[Outcome]) -> Figures:
    commonest = commonest_answer(one.item for one in outcomes)
    surest = sorted(outcomes, key=lambda one: -(one.strength or 0))[: len(outcomes) * 7 // 10]
    return {
        **_figures(outcomes),
        "commonest": percent(commonest in one.item.answers for one in outcomes),
        "surest_70": percent(one.is_right for one in surest),
        "flagged": percent(one.flagged for one in outcomes),
        "span": percent(one.has_span for one in outcomes),
    }


def _split(outcomes: Iterable[Outcome], names: Callable[[Outcome], Iterable[str]]) -> dict[str, list[Outcome]]:
    """Largest first."""
    parts = defaultdict(list)
    for one in outcomes:
        for name in dict.fromkeys(names(one)):
            parts[name].append(one)
    return dict(sorted(parts.items(), key=lambda part: -len(part[1])))


def calibration(outcomes: Iterable[Outcome], task: Task) -> dict[str, Figures]:
    """Accuracy in each band of confidence or, for senses, of the strongest rule's weight."""
    edges = _BAND_EDGES[task]
    names = [f"< {edges[0]}", *(f"{low}–{high}" for low, high in pairwise(edges)), f"≥ {edges[-1]}"]
    answered = (one for one in outcomes if one.strength is not None)
    bands = _split(answered, lambda one: [names[bisect_right(edges, one.strength or 0)]])
    field, scale, digits = ("confidence", 100, 1) if task == "categories" else ("weight", 1, 2)
    return {
        name: {
            "count": len(bands[name]),
            field: round(scale * fmean(one.strength or 0 for one in bands[name]), digits),
            "accuracy": percent(one.is_right for one in bands[name]),
        }
        for name in names
        if name in bands
    }


def calibration_error(bands: dict[str, Figures]) -> float | None:
    """The mean gap between confidence and accuracy, in points (ECE)."""
    gaps = [abs(band["confidence"] - band["accuracy"]) for band in bands.values()]
    return round(fmean(gaps, [band["count"] for band in bands.values()]), 1) if gaps else None


def _confusion(outcomes: Iterable[Outcome]) -> dict[str, dict[str, int]]:
    """A word with several right answers is filed under the one it got, else under the first."""
    by_gold = _split(outcomes, lambda one: [one.answer if one.answer and one.is_right else one.item.answers[0]])
    return {gold: dict(Counter(one.answer or NO_ANSWER for one in its).most_common()) for gold, its in by_gold.items()}


def _miss(outcome: Outcome) -> Figures:
    item = outcome.item
    return {"line": item.line, "word": item.word, "gold": item.answers, "answer": outcome.answer, "text": item.text}


class Report(NamedTuple):
    task: Task
    groups: dict[str, Figures]
    by_type: dict[str, Figures]
    by_word: dict[str, Figures]
    confusion: dict[str, dict[str, int]]
    """For each gold answer, how often each answer was given."""
    calibration: dict[str, Figures]
    calibration_error: float | None
    misses: list[Figures]


def make_report(task: Task, outcomes: Sequence[Outcome]) -> Report:
    summarize = _category_figures if task == "categories" else _figures
    bands = calibration(outcomes, task)
    return Report(
        task,
        {name: summarize(its) for name, its in _split(outcomes, lambda one: ("all", *one.groups)).items()},
        {name: _figures(its) for name, its in _split(outcomes, lambda one: [one.type]).items()},
        {name: _figures(its) for name, its in _split(outcomes, lambda one: [one.item.word]).items()},
        _confusion(outcomes),
        bands,
        calibration_error(bands) if task == "categories" else None,
        [_miss(one) for one in outcomes if not one.is_right],
    )
