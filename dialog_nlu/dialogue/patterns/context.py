"""A pattern as evidence: whether its own words make a slot's type likely, as を食べた does for food."""

from collections.abc import Sequence
from functools import cached_property

from dialog_nlu.analyzer import Analyzer
from dialog_nlu.dialogue.patterns.slot import Slot
from dialog_nlu.dialogue.patterns.slot_types import WordType
from dialog_nlu.dialogue.patterns.utterance import Utterance
from dialog_nlu.model import Word

_MADE_UP_WORDS = ("ズモッキ", "ガルボニア", "ケフィンタ")
_LIKELY = 0.3
_LEAST_LIFT = 3.0
"""How many times likelier the type must be in the pattern than for the word alone: が好き says little."""


class SlotContext:
    """The words around one slot. They are only analysed when some word's fit is in doubt."""

    def __init__(self, analyzer: Analyzer, kind: WordType, between_slots: Sequence[str], place: int) -> None:
        self._analyzer, self._kind, self._between_slots, self._place = analyzer, kind, between_slots, place

    def take(self, word: Word, utterance: Utterance) -> Slot | None:
        """The slot for a word that is too doubtful by itself, if the pattern speaks for it."""
        if self._kind.is_possible(word) and self._favours_type:
            return self._kind.slot(word, self._kind.probability(word), utterance)
        return None

    @cached_property
    def _favours_type(self) -> bool:
        in_pattern = self._mean_chance(self._between_slots, self._place)
        return in_pattern >= _LIKELY and in_pattern >= _LEAST_LIFT * self._mean_chance(("", ""), 0)

    def _mean_chance(self, between_slots: Sequence[str], place: int) -> float:
        return sum(self._chance(word, between_slots, place) for word in _MADE_UP_WORDS) / len(_MADE_UP_WORDS)

    def _chance(self, made_up: str, between_slots: Sequence[str], place: int) -> float:
        start = len(made_up.join(between_slots[: place + 1]))
        analysis = self._analyzer.analyze(made_up.join(between_slots), nouns=[(start, start + len(made_up))])
        return next((self._kind.probability(word) for word in analysis.words if word.start == start), 0.0)
