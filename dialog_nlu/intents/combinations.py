"""Choosing among candidate entities as a set, since each intent has its usual combinations of them."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dialog_nlu.intents.pieces import Span

SURE = 3.0
"""The log odds from which a candidate is taken, whatever the others."""
_MOST_IN_DOUBT = 5
"""Every subset of so many candidates is tried."""
_WEIGHT = 0.29
_UNSEEN_COUNT = 0.5


class Found(NamedTuple):
    span: Span
    kind: int
    log_odds: float


class Combinations:
    def __init__(self, rows: Iterable[Sequence[int]]) -> None:
        """Each row is a number of examples, their intent, and the kinds of their entities in ascending order."""
        self._bonus = {tuple(key): _WEIGHT * math.log1p(count / _UNSEEN_COUNT) for count, *key in rows}

    def choose(self, candidates: Iterable[Found], intent: int) -> list[Found]:
        """In order, and never overlapping."""
        ranked = sorted(candidates, key=lambda found: -found.log_odds)
        taken: set[int] = set()
        sure = [found for found in ranked if found.log_odds >= SURE and _claim(found, taken)]
        doubtful = [found for found in ranked if taken.isdisjoint(range(*found.span))]
        options: list[list[Found]] = [[]]
        for found in doubtful[:_MOST_IN_DOUBT]:
            options += [[*option, found] for option in options if all(_apart(found, other) for other in option)]

        def score(option: list[Found]) -> float:
            kinds = sorted([found.kind for found in sure + option])
            return sum([found.log_odds for found in option]) + self._bonus.get((intent, *kinds), 0.0)

        rest = [found for found in doubtful[_MOST_IN_DOUBT:] if found.log_odds > 0]
        return sorted(sure + [found for found in max(options, key=score) + rest if _claim(found, taken)])


def _apart(one: Found, other: Found) -> bool:
    return one.span[1] <= other.span[0] or other.span[1] <= one.span[0]


def _claim(found: Found, taken: set[int]) -> bool:
    """Adds its pieces to `taken`, if they are all free."""
    if free := taken.isdisjoint(range(*found.span)):
        taken.update(range(*found.span))
    return free
