"""The outcome of deciding a noun's category."""

from typing import NamedTuple

from dialog_nlu.model import Evidence


class Decision(NamedTuple):
    category: str
    confidence: float
    alternatives: tuple[tuple[str, float], ...]
    evidence: tuple[Evidence, ...]
    concept: str | None
