"""Turning lines into a store's examples, and finding them again during an inference."""

import logging
import threading
import zlib
from collections import OrderedDict
from collections.abc import Iterable, Sequence
from itertools import islice

from dialog_nlu.analyzer import Analyzer
from dialog_nlu.errors import InputError
from dialog_nlu.lexicon.categories import categories
from dialog_nlu.lexicon.entries import shipped_words
from dialog_nlu.model import StoredExample
from dialog_nlu.store.base import Examples
from dialog_nlu.store.records import ExampleLine, Found, IndexedExample, one_line
from dialog_nlu.text.marks import MarkedSentence, parse_marked
from dialog_nlu.text.normalize import MAX_TEXT_LENGTH
from dialog_nlu.unknown.taught import CANDIDATES_PER_KEY, IMPORTED_VOTES

_LINES_AT_ONCE = 2_000
_KEYS_CACHED = 2_000
_LOGGED_PER_KEY = 3
"""More take time and add no accuracy."""
_PROBE = "最近何か食べましたか？ >> 駅前の店で、友達と[ヌペロッタ](food)とか[紅茶](drink)の味を試してみたよ"

_logger = logging.getLogger("dialog_nlu")


class Indexer:
    def __init__(self, analyzer: Analyzer) -> None:
        self._teacher = analyzer.teacher
        probed = [(word.features, word.keys, word.votes, round(word.norm, 3)) for word in self._encode(_PROBE)]
        lexicon = shipped_words().checksum()
        self.model = f"{zlib.crc32(repr((probed, IMPORTED_VOTES)).encode(), lexicon):08x}"
        """Changes with the lexicon, the kinds of feature and their weights."""

    def marked(self, sentence: MarkedSentence) -> IndexedExample:
        """A sentence that a user marked, with category ids as its labels."""
        is_own = any(mark.label not in categories() for mark in sentence.marks)
        return self.indexed(ExampleLine(str(sentence), is_loaded=is_own or self._teacher.sways_listed_word(sentence)))

    def from_log(self, text: str, earlier: str) -> IndexedExample | None:
        """None if it has no word to mark, or would read differently with its marks."""
        # Only a question says much about the nouns that follow it.
        text, earlier = one_line(text), one_line(earlier) if "?" in earlier or "？" in earlier else ""
        if len(text) + len(earlier) > MAX_TEXT_LENGTH:
            return None
        words = self._teacher.mark_and_encode(text, (earlier,) if earlier else ())
        if not words:
            return None
        try:
            read = parse_marked(line := words[0].line)
        except InputError:
            return None
        if read.text != text or len(read.marks) != len(words) or str(read) != line:
            return None
        return IndexedExample(ExampleLine(line, from_log=True), self.model, words)

    def indexed(self, example: ExampleLine) -> IndexedExample:
        words = self._encode(example.line)
        if example.from_log:
            words = [word._replace(votes=IMPORTED_VOTES) for word in words]
        return IndexedExample(example, self.model, [] if example.is_loaded else words)

    def _encode(self, line: str) -> list[StoredExample]:
        return self._teacher.encode(parse_marked(line))


def put_all(examples: Examples, indexed: Iterable[IndexedExample | None]) -> tuple[int, int]:
    """Store in batches, between which turns go on. Returns how many lines there were, and how many were new."""
    remaining, total, new = filter(None, indexed), 0, 0
    while batch := list(islice(remaining, _LINES_AT_ONCE)):
        total, new = total + len(batch), new + examples.put(batch)
    return total, new


class ExampleLookup:
    """An ExampleFinder over a store. The examples stay there, but for those of the keys used last."""

    def __init__(self, analyzer: Analyzer, examples: Examples) -> None:
        self._examples, self._indexer = examples, Indexer(analyzer)
        self._cache: OrderedDict[str, list[StoredExample]] = OrderedDict()
        self._guard = threading.Lock()
        self._has_warned = False

    def clear(self) -> None:
        self._cache = OrderedDict()

    def __call__(self, keys: Sequence[str]) -> list[StoredExample]:
        cache = self._cache
        with self._guard:
            groups = {key: cache.get(key) for key in keys}
        if missing := [key for key, group in groups.items() if group is None]:
            for key, found in zip(missing, self._examples.find(missing, _LOGGED_PER_KEY), strict=True):
                if len(found) == _LOGGED_PER_KEY and not found[-1].from_log:
                    found = [row for row in self._examples.find([key], CANDIDATES_PER_KEY)[0] if not row.from_log]
                groups[key] = [self._example(row) for row in found]
        with self._guard:
            for key, group in groups.items():
                cache[key] = group or []
                cache.move_to_end(key)
            while len(cache) > _KEYS_CACHED:
                cache.popitem(last=False)
        return [example for group in groups.values() for example in group or ()]

    def _example(self, found: Found) -> StoredExample:
        if found.model == self._indexer.model:
            return found.decoded()
        if not self._has_warned:
            self._has_warned = True
            _logger.warning(
                "the store's examples were indexed by another model, which is slow: run `dialog-nlu examples reindex`"
            )
        return self._indexer.indexed(ExampleLine(found.line, found.from_log)).words[found.place]
