"""The words of an utterance, cut in one way, and where each of them stands."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from dialog_nlu.dialogue.patterns.phrases import Phrase, group
from dialog_nlu.dialogue.patterns.spelling import honorific_verb_keys, spelling
from dialog_nlu.model import Word


class Meanings(NamedTuple):
    """The categories and synsets that a passage's words may have."""

    of_all: set[str]
    by_start: list[tuple[int, set[str]]]
    """Each noun's offset, with its own."""


class Cut:
    """The words of one passage."""

    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words
        self.meanings: Meanings | None = None
        heads = [word for word in words if word.pos != "particle" and word.pos != "auxiliary"]
        offered = [spelling(word.tokens, word.lemma, word.pos).offered for word in heads]
        offered += [honorific_verb_keys(word.tokens) for word in heads if word.text[0] == "お"]
        self.keys: set[str] = set().union(*offered)
        """The spelling keys of the words that can head a phrase."""

    @cached_property
    def phrases(self) -> list[Phrase]:
        return group(self.words)

    @cached_property
    def indexes(self) -> dict[int, int]:
        """Each phrase's index, by its offset."""
        return {phrase.word.start: index for index, phrase in enumerate(self.phrases)}


class View:
    """The whole utterance. A pattern with a date in it needs a view with each date as one word."""

    def __init__(self, cuts: Sequence[Cut]) -> None:
        self.cuts = cuts
        self.typed_places: dict[frozenset[str], list[int]] = {}
        """Where the nouns of each type stand, once a slot has asked."""
        self._places: dict[frozenset[str], list[int]] = {}

    @cached_property
    def phrases(self) -> list[Phrase]:
        return list(chain.from_iterable(cut.phrases for cut in self.cuts))

    def places(self, keys: frozenset[str]) -> list[int]:
        """The indexes of the phrases that offer one of the keys."""
        found = self._places.get(keys)
        if found is None:
            found = self._places[keys] = []
            offset = 0
            for cut in self.cuts:
                if not keys.isdisjoint(cut.keys):
                    found += [at for at, phrase in enumerate(cut.phrases, offset) if not keys.isdisjoint(phrase.keys)]
                offset += len(cut.phrases)
        return found
