"""Words and examples in memory."""

import threading
from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import count

from dialog_nlu.store.base import Examples, Words
from dialog_nlu.store.records import ExampleLine, Found, IndexedExample, TaughtWord, UnknownWord, filed_under


class MemoryWords(Words):
    def __init__(self) -> None:
        self._taught: dict[str, TaughtWord] = {}
        self._unknown: dict[str, UnknownWord] = {}
        self._changes = 0
        self._guard = threading.RLock()

    def revision(self) -> str:
        return str(self._changes or "")

    def taught(self) -> list[TaughtWord]:
        with self._guard:
            return [word for _, word in sorted(self._taught.items())]

    def teach(self, words: Sequence[TaughtWord]) -> None:
        with self._guard:
            self.forget([word.key for word in words])
            self._taught |= {word.key: word for word in words}

    def forget(self, keys: Sequence[str]) -> None:
        with self._guard:
            for key in keys:
                self._taught.pop(key, None)
                self._unknown.pop(key, None)
            self._changes += 1

    def unknown(self) -> list[UnknownWord]:
        with self._guard:
            return [self._unknown[key] for key in self._ranking()]

    def count_unknown(self, words: Sequence[UnknownWord]) -> None:
        with self._guard:
            for word in words:
                if (key := word.key) not in self._taught:
                    earlier = self._unknown.pop(key, None)
                    self._unknown[key] = earlier.merged(word) if earlier else word
            if len(self._unknown) > self.max_unknown:
                for key in self._ranking()[self.max_unknown :]:
                    del self._unknown[key]

    def _ranking(self) -> list[str]:
        return sorted(self._unknown, key=lambda key: self._unknown[key].times)[::-1]


class MemoryExamples(Examples):
    def __init__(self) -> None:
        self._rows: dict[int, tuple[ExampleLine, str, bytes]] = {}
        self._numbers: dict[str, int] = {}
        self._index: dict[str, set[tuple[bool, int, int]]] = {}
        self._next_number = count(1)
        self._changes = 0
        self._guard = threading.Lock()

    def revision(self) -> str:
        return str(self._changes or "")

    def put(self, examples: Sequence[IndexedExample]) -> int:
        with self._guard:
            before = len(self._rows)
            for indexed in examples:
                example, entries = indexed.example, indexed.entries()
                if number := self._numbers.get(example.line):
                    if example.from_log and not self._rows[number][0].from_log:
                        continue
                    self._unfile(number)
                else:
                    number = self._numbers[example.line] = next(self._next_number)
                self._rows[number] = (example, indexed.model, entries)
                for key, place in filed_under(entries):
                    self._index.setdefault(key, set()).add((not example.from_log, number, place))
            self._changes += 1
            return len(self._rows) - before

    def remove(self, numbers: Sequence[int]) -> None:
        with self._guard:
            for number in self._rows.keys() & numbers:
                self._unfile(number)
                del self._numbers[self._rows.pop(number)[0].line]
            self._changes += 1

    def _unfile(self, number: int) -> None:
        example, _, entries = self._rows[number]
        for key, place in filed_under(entries):
            self._index[key].discard((not example.from_log, number, place))

    def scan(self) -> Iterator[tuple[int, ExampleLine]]:
        with self._guard:
            return iter([(number, row[0]) for number, row in self._rows.items()])

    def to_load(self) -> list[str]:
        return [example.line for _, example in self.scan() if example.is_loaded]

    def find(self, keys: Sequence[str], most: int) -> list[list[Found]]:
        with self._guard:
            return [[self._found(*at[1:]) for at in nlargest(most, self._index.get(key, ()))] for key in keys]

    def _found(self, number: int, place: int) -> Found:
        example, model, entries = self._rows[number]
        return Found(example.line, example.from_log, model, entries, place)
