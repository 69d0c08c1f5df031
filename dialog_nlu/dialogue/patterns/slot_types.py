"""The slot types that take a word: any noun, a category, a WordNet concept."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from dialog_nlu.dialogue.patterns.passages import Span
from dialog_nlu.dialogue.patterns.phrases import Phrase, is_denied
from dialog_nlu.dialogue.patterns.readings import (
    POSSIBLE,
    antecedents,
    categories_by_head,
    is_listed,
    names_something,
    readings,
    word_meanings,
)
from dialog_nlu.dialogue.patterns.slot import Slot
from dialog_nlu.dialogue.patterns.utterance import Utterance
from dialog_nlu.lexicon.concepts import category_of
from dialog_nlu.lexicon.entries import Entry, Lexicon, shipped_entry
from dialog_nlu.model import Word
from dialog_nlu.text.normalize import lookup_key, normalize
from dialog_nlu.words.lexemes import noun_entry

LIKELY_FOR_A_LISTED_WORD = 0.05
"""Its runner-ups are real readings (魚 as an animal), and only a telling context brings one lower than this."""
LIKELY_FOR_A_KNOWN_WORD = 0.25
LIKELY_FOR_AN_UNKNOWN_WORD = 0.45
SURELY_SOMETHING_ELSE = 0.7
"""No pattern or question moves a word out of an inferred category that is this likely."""


class SlotType(ABC):
    """What a slot takes."""

    name: str
    specificity = 1.0
    """Scales the fit, so that between equally likely types the narrower wins."""
    triggers: frozenset[str] = frozenset()
    """If any, an utterance with a value of this type has one of these among its `meanings`."""

    def spans(self, utterance: Utterance) -> tuple[Span, ...]:
        """The stretches that must each be read as one word before this type can take them."""
        return ()

    def is_expected(self, utterance: Utterance) -> bool:
        """Whether the bot's question asked for it, so that any noun may be of it."""
        return isinstance(utterance.expected, SlotType) and not self.triggers.isdisjoint(utterance.expected.triggers)

    @abstractmethod
    def take(self, word: Word, utterance: Utterance) -> Slot | None:
        """The slot that this word fills, if it is of the type."""

    def find(self, utterance: Utterance) -> list[Slot]:
        """Every value of the type, in order, less those that are denied (3人 in 「3人じゃなくて4人」)."""
        phrases = utterance.view(self.spans(utterance)).phrases
        taken = ((index, self.take(phrase.word, utterance)) for index, phrase in enumerate(phrases))
        return [slot for index, slot in taken if slot and not is_denied(phrases, index)]


class WordType(SlotType):
    """Any noun. Subclasses narrow it."""

    specificity = 0.01

    def __init__(self, name: str, lexicon: Lexicon) -> None:
        self.name, self._lexicon = name, lexicon

    def probability(self, word: Word) -> float:
        return 1.0

    def take(self, word: Word, utterance: Utterance) -> Slot | None:
        if word.pos == "pronoun":
            slots = (self._take_noun(noun, utterance) for noun in antecedents(word, utterance))
            return next((replace(slot, start=word.start, end=word.end) for slot in slots if slot), None)
        return self._take_noun(word, utterance) if names_something(word) else None

    def _take_noun(self, word: Word, utterance: Utterance) -> Slot | None:
        probability = self.probability(word)
        if probability >= LIKELY_FOR_AN_UNKNOWN_WORD or (probability and probability >= self._threshold(word)):
            return self.slot(word, probability, utterance)
        if (
            utterance.expected
            and word.tokens
            and self.is_expected(utterance)
            and _is_bare_answer(utterance.view().phrases, word)
        ):
            is_open_minded = word.unknown and (word.confidence or 0.0) < SURELY_SOMETHING_ELSE
            if is_open_minded or self.is_possible(word):
                return self.slot(word, max(probability, 0.5), utterance)
        return None

    def _threshold(self, word: Word) -> float:
        if word.unknown:
            return LIKELY_FOR_AN_UNKNOWN_WORD
        return LIKELY_FOR_A_LISTED_WORD if is_listed(word) else LIKELY_FOR_A_KNOWN_WORD

    def is_possible(self, word: Word) -> bool:
        """Whether the word is near enough to the type for other evidence to settle it."""
        if not names_something(word) or self.probability(word) < POSSIBLE:
            return False
        is_settled = (word.confidence or 0.0) >= SURELY_SOMETHING_ELSE and not is_listed(word)
        return not (is_settled and self.triggers.isdisjoint(categories_by_head(word)))

    def slot(self, word: Word, confidence: float, utterance: Utterance) -> Slot:
        entry = self._own_entry(word)
        return utterance.slot(word, self.name, confidence, entry.lemma if entry else None)

    def _own_entry(self, word: Word) -> Entry | None:
        """The entry of a word that the bot lists."""
        if not self._lexicon.revision:
            return None
        surface = normalize(word.text).text
        entry = noun_entry(self._lexicon, surface, word.tokens) if word.tokens else self._lexicon.get(surface.lower())
        return entry if entry and entry.source == "user" else None


def _read_as(slot: Slot, word: Word, category: str) -> Slot:
    """The slot with the reading that the pattern chose, which may be the analyser's runner-up."""
    if category == word.category:
        return slot
    entry = shipped_entry(lookup_key(word.lemma))
    concepts = (reading.concept for reading in entry.readings if reading.category == category) if entry else iter(())
    return replace(slot, category=category, concept=next(concepts, None))


def _is_bare_answer(phrases: Sequence[Phrase], word: Word) -> bool:
    """Whether the word is given as the answer: 「Xです」, 「じゃあXで」, 「XとYをお願いします」, 「Xが好き」."""
    return len(phrases) <= 8 and all(
        phrase.head != "verb" or not phrase.keys.isdisjoint(("為る", "願う", "下さる", "頼む", "思う", "言う"))
        for phrase in phrases
        if phrase.word.start > word.start
    )


class CategoryType(WordType):
    """A built-in category, or a bot's own that is open to unknown words."""

    def __init__(self, name: str, lexicon: Lexicon, kinds: Mapping[str, str | None]) -> None:
        """`kinds` maps the bot's own categories to the built-in ones that they are kinds of."""
        super().__init__(name, lexicon)
        self._category, self._kinds = name, kinds
        self.triggers = frozenset((name, *(own for own, like in kinds.items() if like == name)))
        self.specificity = 1.0 if name in kinds else 0.98

    def probability(self, word: Word) -> float:
        if not self._kinds:
            return word.probability(self._category)
        is_listed_kind = word.category in self._kinds and word.concept and category_of(word.concept) == self.name
        return max(*map(word.probability, self.triggers), (word.confidence or 0.0) if is_listed_kind else 0.0)

    def slot(self, word: Word, confidence: float, utterance: Utterance) -> Slot:
        slot = super().slot(word, confidence, utterance)
        if self.name in self._kinds:
            return replace(slot, category=self.name)
        return slot if word.category in self.triggers else _read_as(slot, word, self.name)

    def _threshold(self, word: Word) -> float:
        """No list gives a word a chance of being in the bot's own category: that is always inferred."""
        return LIKELY_FOR_A_KNOWN_WORD if self.name in self._kinds and not word.unknown else super()._threshold(word)


class ClosedType(WordType):
    """A bot's own category that takes its listed words and no others."""

    specificity = 1.0

    def __init__(self, name: str, lexicon: Lexicon) -> None:
        super().__init__(name, lexicon)
        self.triggers = frozenset((name,))

    def probability(self, word: Word) -> float:
        entry = self._own_entry(word)
        return float(entry is not None and any(reading.category == self.name for reading in entry.readings))

    def is_expected(self, utterance: Utterance) -> bool:
        return False


class ConceptType(WordType):
    """Whatever is at or below some WordNet synsets."""

    specificity = 0.99

    def __init__(self, name: str, lexicon: Lexicon, synsets: frozenset[str]) -> None:
        super().__init__(name, lexicon)
        self.triggers = synsets

    def probability(self, word: Word) -> float:
        return min(1.0, sum(chance for _, chance, synsets in readings(word) if not synsets.isdisjoint(self.triggers)))

    def slot(self, word: Word, confidence: float, utterance: Utterance) -> Slot:
        slot = super().slot(word, confidence, utterance)
        if not word.alternatives:
            return slot
        fitting = (category for category, _, synsets in readings(word) if not synsets.isdisjoint(self.triggers))
        category = next(fitting, None)
        return _read_as(slot, word, category) if category else slot


class EitherType(SlotType):
    """`food|drink`: the likeliest of several types. In `pizza|food`, what is probably a pizza is not merely a food."""

    def __init__(self, types: Sequence[SlotType]) -> None:
        self.name, self.types = "|".join(kind.name for kind in types), types
        self.specificity = min(kind.specificity for kind in types) * 0.99
        if all(kind.triggers for kind in types):
            self.triggers = frozenset().union(*(kind.triggers for kind in types))

    def spans(self, utterance: Utterance) -> tuple[Span, ...]:
        return tuple(span for kind in self.types for span in kind.spans(utterance))

    def take(self, word: Word, utterance: Utterance) -> Slot | None:
        kinds = self.types
        if self.triggers and utterance.expected is None:
            meant = word_meanings(word, utterance)
            kinds = [kind for kind in kinds if not kind.triggers.isdisjoint(meant)]
        taken = [(kind.triggers, slot) for kind in kinds if (slot := kind.take(word, utterance))]
        if len(taken) < 2:
            return taken[0][1] if taken else None
        likely = [triggers for triggers, slot in taken if triggers and slot.confidence >= 0.5]
        slots = [slot for triggers, slot in taken if not any(narrower < triggers for narrower in likely)]
        return max(slots, key=lambda slot: slot.confidence, default=None)
