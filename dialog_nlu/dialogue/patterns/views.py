"""The words of an utterance, cut in one way, and where each of them stands."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

from dialog_nlu.dialogue.patterns.phrases import Phrase, group
from dialog_nlu.dialogue.patterns.spelling import honorific_verb_keys, spelling
from dialog_nlu.model import Word


class Cut:
    """The words of one passage."""

    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words

    @cached_property
    def keys(self) -> set[str]:
        """The spelling keys of all its words."""
        verbs = [honorific_verb_keys(word.tokens) for word in self.words if word.text[0] == "お"]
        return set().union(*[spelling(word.tokens, word.lemma, word.pos).offered for word in self.words], *verbs)

    @cached_property
    def phrases(self) -> list[Phrase]:
        return group(self.words)


class View:
    """The whole utterance. A pattern with a date in it needs a view with each date as one word."""

    def __init__(self, cuts: Sequence[Cut]) -> None:
        self.cuts = cuts

    @cached_property
    def phrases(self) -> list[Phrase]:
        return list(chain.from_iterable(cut.phrases for cut in self.cuts))
