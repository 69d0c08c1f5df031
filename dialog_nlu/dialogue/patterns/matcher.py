"""Matching one pattern: its variants, its exclusions, and the slots that result."""

from typing import NamedTuple

from dialog_nlu.dialogue.patterns.pattern import Pattern, Variant
from dialog_nlu.dialogue.patterns.search import Search, confidence_of, walk
from dialog_nlu.dialogue.patterns.slot import SlotValue
from dialog_nlu.dialogue.patterns.utterance import Utterance
from dialog_nlu.dialogue.patterns.value_types import TEXT


class Match(NamedTuple):
    """Between two matches, more `elements` win, and then the better `fit`."""

    pattern: Pattern
    slots: dict[str, SlotValue]
    elements: int
    fit: float
    """From 0 to 1: how likely and how narrow the slots' types are. 1 for a pattern without slots."""
    start: int
    end: int


def match_variant(pattern: Pattern, variant: Variant, utterance: Utterance, question: bool | None) -> Match | None:
    if variant.symbols:
        text = utterance.normalized.text.strip()
        start = text.rfind(variant.symbols) if variant.at_end and not variant.at_start else text.find(variant.symbols)
        is_placed = not (variant.at_start and start) and not (variant.at_end and text[start:] != variant.symbols)
        return Match(pattern, {}, 1, 1.0, 0, len(utterance.analysis.text)) if start >= 0 and is_placed else None
    search = Search(variant, utterance, question)
    best = search.best()
    if best is None:
        return None
    steps = list(walk(best)) if best.rest else [best]
    slots: dict[str, SlotValue] = {}
    fit = 1.0
    for position, (element, step) in enumerate(zip(variant.elements, steps, strict=True)):
        if element.name and element.type:
            is_text = element.type is TEXT
            value = search.text(element, step, steps[position - 1] if position else None) if is_text else step.value
            if value is None:
                return None
            slots[element.name] = value
            fit *= confidence_of(value) * element.type.specificity
    phrases = search.phrases
    start = 0 if variant.elements[0].type is TEXT else phrases[steps[0].first].word.start
    end = phrases[steps[-1].last].end if steps[-1].last < len(phrases) else len(utterance.analysis.text)
    return Match(pattern, slots, variant.size, fit, start, end)


def exclusion(pattern: Pattern, utterance: Utterance) -> Match | None:
    """The match of something that the pattern excludes."""
    found = (match_variant(pattern, variant, utterance, None) for variant in pattern.exclusions)
    return next(filter(None, found), None)


def match(pattern: Pattern, utterance: Utterance, variants: list[Variant] | None = None) -> Match | None:
    """The pattern's best match, if any. `variants` narrows the search to some of its own."""
    best = None
    for variant in variants or pattern.variants:
        found = match_variant(pattern, variant, utterance, pattern.question)
        if found and (best is None or (found.elements, found.fit) > (best.elements, best.fit)):
            best = found
    return None if best and pattern.exclusions and exclusion(pattern, utterance) else best
