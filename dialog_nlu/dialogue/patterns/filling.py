"""Whether one phrase is the word, or fills the slot, that an element asks for."""

from msgspec.structs import replace

from dialog_nlu.dialogue.patterns.particles import MAX_LIST, joins_next
from dialog_nlu.dialogue.patterns.passages import with_readings
from dialog_nlu.dialogue.patterns.pattern import Element
from dialog_nlu.dialogue.patterns.phrases import Phrase
from dialog_nlu.dialogue.patterns.slot import Slot
from dialog_nlu.dialogue.patterns.utterance import Utterance
from dialog_nlu.lexicon.entries import shipped_entry
from dialog_nlu.model import Word
from dialog_nlu.text.normalize import lookup_key, to_katakana


def is_same_word(element: Element, phrase: Phrase, utterance: Utterance) -> bool:
    if element.keys.isdisjoint(phrase.keys):
        return False
    if element.sense is None:
        return True
    name, kind = element.sense
    # Unlike a slot, a sense is the analyser's first choice and never a runner-up.
    return phrase.word.sense == name or bool(kind and kind.take(replace(phrase.word, alternatives=()), utterance))


def _without_suffix(word: Word, suffix: str) -> Word | None:
    """東京 in 東京駅. It keeps the whole word's category unless the lexicon knows it."""
    for cut in range(1, len(word.tokens)):
        tail = word.tokens[cut:]
        written = "".join(token.surface for token in tail)
        if to_katakana(suffix) in (to_katakana(written), "".join(token.reading for token in tail)):
            text = word.text[: -len(written)]
            stem = replace(word, text=text, end=word.end - len(written), lemma=text, tokens=word.tokens[:cut])
            return with_readings(stem, shipped_entry(lookup_key(text)))
    return None


def fill(element: Element, phrase: Phrase, utterance: Utterance) -> Slot | None:
    assert element.type is not None
    kind, context, taken = element.type, element.context, phrase.taken
    if kind not in taken:
        taken[kind] = kind.take(phrase.word, utterance)
    word: Word | None = phrase.word
    slot = taken[kind]
    if element.suffix:
        word = _without_suffix(phrase.word, element.suffix)
        slot = kind.take(word, utterance) if word else None
        if slot is None and word and taken[kind]:
            slot = utterance.slot(word, kind.name, phrase.word.confidence or 0.0)  # 森さん is a person; 森 is not.
    if slot is None and word and context:
        slot = context.take(word, utterance)
    return slot if slot and element.value in (None, slot.value) else None


def fill_list(element: Element, phrases: list[Phrase], index: int, utterance: Utterance) -> tuple[list[Slot], int]:
    """The slots of the list that begins at `index`, and the index of its last member."""
    slots: list[Slot] = []
    following: int | None = index
    while following is not None and len(slots) < MAX_LIST and (slot := fill(element, phrases[following], utterance)):
        slots.append(slot)
        index, following = following, joins_next(phrases, following)
    return slots, index
