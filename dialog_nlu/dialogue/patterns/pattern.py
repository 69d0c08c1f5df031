"""A compiled pattern."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from dialog_nlu.dialogue.patterns.claims import Head
from dialog_nlu.dialogue.patterns.context import SlotContext
from dialog_nlu.dialogue.patterns.slot_types import SlotType
from dialog_nlu.dialogue.patterns.word_forms import WordForm


class Sense(NamedTuple):
    """The meaning that a word of a pattern must have: a sense by name, or a type."""

    name: str
    type: SlotType | None


class Element(NamedTuple):
    """One phrase of a pattern: a word or a slot, with its ending and its particles."""

    label: str
    """As the author wrote it."""
    keys: frozenset[str]
    """The spelling keys that a word wants; empty for a slot or a number."""
    head: Head | None
    claim: int
    particles: tuple[str, ...]
    modifies: bool
    """Whether it describes the next element, so that only other descriptions may stand between them."""
    type: SlotType | None = None
    name: str | None = None
    is_list: bool = False
    value: int | float | None = None
    """The value of a number that is written out."""
    suffix: str = ""
    """What is written against a slot and so is part of the same word: the さん of `{name}さん`."""
    has_copula: bool = False
    is_remark: bool = False
    """Whether it is an adverb that its ending makes a whole remark: またね, unlike the また of また寝た."""
    sense: Sense | None = None
    context: SlotContext | None = None


class Variant(NamedTuple):
    """A pattern with one choice made for each alternative and optional part."""

    elements: tuple[Element, ...]
    size: int
    """How many words and slots it has, for choosing between rules."""
    cutters: tuple[SlotType, ...]
    """The types whose values must each be read as one word."""
    forms: tuple[WordForm, ...]
    """The ways of typing its words that the analyser may misread."""
    at_start: bool = False
    at_end: bool = False
    symbols: str = ""
    """All there is to a variant without words, such as 👍."""


@dataclass(frozen=True, eq=False)
class Pattern:
    source: str
    slots: Mapping[str, SlotType]
    optional: frozenset[str]
    """The slots that a match may leave unfilled."""
    lists: frozenset[str]
    """The slots that give a list."""
    variants: tuple[Variant, ...]
    exclusions: tuple[Variant, ...] = ()
    question: bool | None = None
    """True to match only questions, False to match only statements."""

    @property
    def signature(self) -> Hashable:
        """Equal for two patterns that match the same utterances in the same way, whatever their slots are called."""
        return _shapes(self.variants), _shapes(self.exclusions), self.question


def _shapes(variants: tuple[Variant, ...]) -> frozenset[Variant]:
    return frozenset(
        variant._replace(
            elements=tuple(element._replace(label="", name=None, context=None) for element in variant.elements)
        )
        for variant in variants
    )
