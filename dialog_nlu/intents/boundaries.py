"""Proposing the spans that may be entities, with a CRF that knows boundaries and no kinds."""

import threading

import pycrfsuite

from dialog_nlu.intents.pieces import Span

LONGEST_SPAN = 30
"""In pieces."""


class Boundaries:
    def __init__(self, model: bytes) -> None:
        self._model = model  # CRFsuite does not copy it.
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(model)
        self._tags = frozenset(self._tagger.labels())
        self._lock = threading.Lock()

    def propose(self, features: list[list[str]] | pycrfsuite.ItemSequence, least: float) -> dict[Span, float]:
        """Each span whose chance, which is taken to be that of its least likely tag, is above `least`."""
        places = range(len(features))
        with self._lock:
            self._tagger.set(features)
            marginal = self._tagger.marginal
            single, begins, inside, ends = (
                [marginal(tag, place) if tag in self._tags else 0.0 for place in places] for tag in "SBIE"
            )
        spans = {(place, place + 1): chance for place, chance in enumerate(single) if chance > least}
        for first, chance in enumerate(begins):
            for last in places[first + 1 : first + LONGEST_SPAN]:
                if chance <= least:
                    break
                if ends[last] > least:
                    spans[first, last + 1] = min(chance, ends[last])
                chance = min(chance, inside[last])
        return spans
