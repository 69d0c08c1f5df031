"""Entities that the intent model found as pieces of one word: ワイヤレス and イヤホン."""

import unicodedata
from bisect import bisect_right

from dialog_nlu.dialogue.patterns import Slot
from dialog_nlu.dialogue.understanding import Intent
from dialog_nlu.model import Analysis

_SURE = 0.95
"""A value that nlu.yml lists is at least this likely. Two such stay two: 東京大阪間."""


def with_whole_compounds(intent: Intent, analysis: Analysis) -> Intent:
    if all(len(values) < 2 for values in intent.slots.values()):
        return intent
    return intent._replace(slots={name: _joined(values, analysis) for name, values in intent.slots.items()})


def _joined(values: list[Slot], analysis: Analysis) -> list[Slot]:
    whole = values[:1]
    for value in values[1:]:
        last = whole[-1]
        word = analysis.words[bisect_right(analysis.words, last.start, key=lambda word: word.start) - 1]
        confidence = min(last.confidence, value.confidence)
        if value.end > word.end or confidence >= _SURE:
            whole.append(value)
            continue
        text = analysis.text[last.start : value.end]
        slot = Slot(text, unicodedata.normalize("NFKC", text), last.type, last.start, value.end, confidence=confidence)
        if word.text == text:
            slot = slot._replace(category=word.category, unknown=word.unknown, concept=word.concept)
        whole[-1] = slot
    return whole
