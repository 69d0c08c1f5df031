"""Keeping an analyser in step with a store: taught words and examples come in, and unknown words go out."""

import atexit
import logging
import re
import threading
import time
from typing import TYPE_CHECKING

from dialog_nlu.analyzer import Analyzer
from dialog_nlu.errors import StoreError
from dialog_nlu.model import Analysis
from dialog_nlu.store.base import MAX_UNKNOWN_WORDS, Store
from dialog_nlu.store.records import TaughtWord, UnknownWord, one_line
from dialog_nlu.text.marks import parse_marked

if TYPE_CHECKING:
    from dialog_nlu.dialogue.stored_examples import ExampleLookup

POLL_SECONDS = 0.5
"""How far behind the store a worker can be, and the store behind a worker's count of unknown words."""

_LONGEST_LISTED = 30
_LIKE_A_SECRET = re.compile(r"\d{4}|@|(?:[A-Za-z]\W?\d.*){2}")

_logger = logging.getLogger("dialog_nlu")


class StoreSync:
    """The analyser gets the store's words and examples at once, and changes to them at each `refresh`."""

    def __init__(self, analyzer: Analyzer, store: Store) -> None:
        self._analyzer, self._store = analyzer, store
        self._words: dict[str, TaughtWord] = {}
        self._hidden: dict[str, TaughtWord] = {}
        """The bot's own entries that the store's have replaced."""
        self._lines: dict[str, None] = {}
        self._lookup: ExampleLookup | None = None
        self._words_revision = self._examples_revision = ""
        self._next_poll = self._failed_at = 0.0
        self._failure = ""
        self._polling = threading.Lock()
        self._met: dict[str, UnknownWord] = {}
        self._timer: threading.Timer | None = None
        self._counting, self._flushing = threading.Lock(), threading.Lock()
        self.refresh()

    def refresh(self, *, now: bool = False) -> None:
        """Call it before each analysis. It costs a look at the clock, unless a poll is due."""
        asked = time.monotonic()
        if not now and asked < self._next_poll:
            return
        with self._polling:
            if not now and time.monotonic() < self._next_poll:
                return
            if not now and asked < self._failed_at:  # Else each in the queue would sit through a timeout in turn.
                raise StoreError(self._failure)
            try:
                self._poll()
            except StoreError as error:
                self._failed_at, self._failure = time.monotonic(), str(error)
                raise

    def _poll(self) -> None:
        if (revision := self._store.words.revision()) != self._words_revision:
            self._load_words()
            self._words_revision = revision
        if (revision := self._store.examples.revision()) != self._examples_revision:
            self._load_examples()
            self._examples_revision = revision
        self._next_poll = time.monotonic() + POLL_SECONDS

    def teach(self, word: TaughtWord) -> None:
        """Store a word for all workers. This one knows it on return."""
        self._store.words.teach([word])
        self.refresh(now=True)

    def _load_words(self) -> None:
        words = {word.key: word for word in self._store.words.taught()}
        for key in self._words.keys() - words.keys():
            self._analyzer.remove_word(self._words.pop(key).word)
            if hidden := self._hidden.pop(key, None):
                self._analyzer.add_word(*hidden)
        for key, word in words.items():
            if (
                key not in self._words
                and (entry := self._analyzer.segmenter.lexicon.get(key))
                and entry.source == "user"
            ):
                self._hidden[key] = TaughtWord(word.word, entry.readings[0].category, entry.lemma)
            if word != self._words.get(key):
                self._analyzer.add_word(*word)
                self._words[key] = word

    def _load_examples(self) -> None:
        from dialog_nlu.dialogue.stored_examples import ExampleLookup

        if self._lookup is None:
            self._lookup = ExampleLookup(self._analyzer, self._store.examples)
            self._analyzer.categorizer.taught.finders.append(self._lookup)
        self._lookup.clear()
        lines = dict.fromkeys(self._store.examples.to_load())
        for line in self._lines.keys() - lines.keys():
            self._analyzer.remove_example(line)
            del self._lines[line]
        from_files = {arguments[0] for method, arguments in self._analyzer.teacher.lessons() if method == "add_example"}
        for line in lines:
            if line not in self._lines and parse_marked(line) not in from_files:
                self._analyzer.add_example(line)
                self._lines[line] = None

    def note(self, analysis: Analysis) -> None:
        """Count an utterance's unknown nouns. They are written in the background, where they cannot fail a turn."""
        for word in analysis.words:
            if word.unknown and word.category and len(word.lemma) <= _LONGEST_LISTED:
                # What one user claims a word to be must not become the operator's suggestion for everyone.
                is_claimed = any(reason.kind == "told" for reason in word.evidence)
                confidence = 0.0 if is_claimed else round(float(word.confidence or 0.0), 3)
                met = UnknownWord(one_line(word.lemma), word.category, confidence)
                if met.key and not _LIKE_A_SECRET.search(met.key):
                    self._count(met)

    def _count(self, word: UnknownWord) -> None:
        with self._counting:
            if earlier := self._met.get(key := word.key):
                self._met[key] = earlier.merged(word)
            elif len(self._met) < MAX_UNKNOWN_WORDS:
                self._met[key] = word
            if not (self._timer and self._timer.is_alive()):
                self._timer = threading.Timer(POLL_SECONDS, self.flush)
                self._timer.daemon = True
                self._timer.start()
                _unflushed.add(self)

    def flush(self) -> None:
        """Write the unknown words counted so far."""
        with self._flushing:
            with self._counting:
                met, self._met = self._met, {}
                if self._timer:
                    self._timer.cancel()
                self._timer = None
            try:
                if met:
                    self._store.words.count_unknown(list(met.values()))
            except StoreError as error:
                _logger.warning("%d unknown words were not counted: %s", len(met), error)
            with self._counting:
                if not self._met:
                    _unflushed.discard(self)


_unflushed: set[StoreSync] = set()


@atexit.register
def _flush_all() -> None:
    for sync in list(_unflushed):
        sync.flush()
