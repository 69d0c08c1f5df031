"""Where in an utterance an element can stand, so that a pattern costs as much as its words occur, and no more."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from dialog_nlu.dialogue.patterns.pattern import Element
from dialog_nlu.dialogue.patterns.phrases import Phrase
from dialog_nlu.dialogue.patterns.readings import meanings
from dialog_nlu.dialogue.patterns.slot_types import WordType
from dialog_nlu.dialogue.patterns.spelling import suffix_keys
from dialog_nlu.dialogue.patterns.utterance import Utterance
from dialog_nlu.dialogue.patterns.views import View


def places(element: Element, view: View, utterance: Utterance) -> Sequence[int]:
    """In order, the indexes of the phrases that have the element's word or may be of its type."""
    if element.type is None or element.suffix:
        return view.places(element.keys or suffix_keys(element.suffix))
    triggers = element.type.triggers
    if not triggers and not isinstance(element.type, WordType):
        return range(len(view.phrases))
    if not triggers or (utterance.expected and element.type.is_expected(utterance)):
        return [index for index, phrase in enumerate(view.phrases) if phrase.word.pos in ("noun", "pronoun")]
    found = view.typed_places.get(triggers)
    if found is None:
        found = view.typed_places[triggers] = []
        offset = 0
        for cut in view.cuts:
            meant = meanings(cut, utterance)
            if not triggers.isdisjoint(meant.of_all):
                starts = [start for start, own in meant.by_start if not triggers.isdisjoint(own)]
                found += [offset + cut.indexes[start] for start in starts if start in cut.indexes]
            offset += len(cut.phrases)
    return found


def leading_to(candidates: Sequence[int], targets: Iterable[int], phrases: Sequence[Phrase]) -> list[int]:
    """The candidates that stand before some target, in the sentence that runs up to it."""
    found: list[int] = []
    floor = 0
    for target in sorted(targets):
        start = max(target - 1, floor)
        while start > floor and not phrases[start - 1].ends_sentence:
            start -= 1
        found += candidates[bisect_left(candidates, start) : bisect_left(candidates, target)]
        floor = target
    return found
