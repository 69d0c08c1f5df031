"""An utterance, prepared for matching."""

import unicodedata
from collections.abc import Hashable, Iterable, Sequence
from datetime import datetime
from functools import cached_property
from typing import Any

from dialog_nlu.dialogue.patterns.passages import Span, passages
from dialog_nlu.dialogue.patterns.slot import Slot
from dialog_nlu.dialogue.patterns.views import View
from dialog_nlu.dialogue.patterns.word_forms import WordForm
from dialog_nlu.model import Analysis, Word
from dialog_nlu.text.normalize import Normalized, normalize


class Utterance:
    """One turn's analysis with what else slots depend on. It caches what it works out, and is for one thread.

    `now` is in the bot's time zone. `expected` is the slot type that the bot's question just asked for, and
    `mentioned` holds the `mentions()` of earlier turns, oldest first.
    """

    def __init__(
        self, analysis: Analysis, now: datetime, *, expected: Hashable = None, mentioned: Sequence[Slot] = ()
    ) -> None:
        self.analysis, self.now, self.expected, self.mentioned = analysis, now, expected, mentioned
        self.found: dict[Hashable, Any] = {}
        """Where slot types keep the values that they have found."""
        self._views: dict[tuple[tuple[Span, ...], tuple[WordForm, ...]], View] = {}
        self._misread: dict[WordForm, bool] = {}
        self.passages = passages(analysis)
        self._clues: set[str] = set().union(*[passage.clues for passage in self.passages])

    @cached_property
    def normalized(self) -> Normalized:
        return normalize(self.analysis.text)

    @cached_property
    def plain_view(self) -> View:
        return self.view()

    @property
    def is_question(self) -> bool:
        """Whether any of its sentences is a question."""
        return any(phrase.question for phrase in self.view().phrases)

    def mentions(self) -> list[Slot]:
        """Its nouns, for それ and そこ to refer to later."""
        return [
            self.slot(word, "noun", word.confidence or 0.0)
            for word in self.analysis.words
            if word.pos == "noun" and word.category not in ("time", "other")
        ]

    def slot(self, word: Word, type_name: str, confidence: float, value: str | None = None) -> Slot:
        value = value or unicodedata.normalize("NFKC", word.text)
        category, concept = word.category, word.concept
        return Slot(
            word.text, value, type_name, word.start, word.end, category, word.unknown, confidence, None, concept
        )

    def view(self, nouns: tuple[Span, ...] = (), forms: tuple[WordForm, ...] = ()) -> View:
        """Its words, with each span of `nouns` as exactly one, and the forms read as the words that they spell."""
        view = self._views.get((nouns, forms))
        if view is None:
            cuts = [
                passage.cut(
                    tuple(span for span in nouns if passage.start <= span[0] and span[1] <= passage.end),
                    tuple(change for form in forms for change in passage.respellings(form)),
                )
                for passage in self.passages
            ]
            view = self._views[nouns, forms] = View(cuts)
        return view

    def misread(self, forms: Iterable[WordForm]) -> tuple[WordForm, ...]:
        """Those of the forms that stand in it somewhere and were not read as their words."""
        return tuple([form for form in forms if not form.clues.isdisjoint(self._clues) and self._misreads(form)])

    def _misreads(self, form: WordForm) -> bool:
        if form not in self._misread:
            self._misread[form] = any(passage.respellings(form) for passage in self.passages)
        return self._misread[form]
