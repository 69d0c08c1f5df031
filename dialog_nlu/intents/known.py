"""The entity values that the examples mark, and how often each is marked where it occurs."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import marisa_trie

from dialog_nlu.intents.listed import LONGEST_VALUE
from dialog_nlu.intents.pieces import Reading, Span


class Known(NamedTuple):
    kind: int
    """The commonest kind of entity that it is marked as."""
    strength: str
    """How regularly, and on how much evidence."""


def occurrences(values: marisa_trie.Trie, reading: Reading) -> Iterator[tuple[Span, str]]:
    ends = {piece.end: index for index, piece in enumerate(reading.pieces, 1)}
    for first, piece in enumerate(reading.pieces):
        for value in values.prefixes(reading.text[piece.start : piece.start + LONGEST_VALUE]):
            if end := ends.get(piece.start + len(value)):
                yield (first, end), value


def summarize(marked: Mapping[int, int], seen: int) -> Known | None:
    """`marked` counts a value's marks by kind, and `seen` all its occurrences."""
    total = sum(marked.values())
    if not total:
        return None
    return Known(max(marked, key=marked.__getitem__), f"{int(4 * total / (seen + 0.5))}{'+' if seen > 3 else ''}")


class KnownValues:
    def __init__(self, values: Mapping[str, Sequence[int | str]]) -> None:
        self._values = {value: Known(int(kind), str(strength)) for value, (kind, strength) in values.items()}
        self._trie = marisa_trie.Trie(values)

    def find(self, reading: Reading) -> dict[Span, Known]:
        return {span: self._values[value] for span, value in occurrences(self._trie, reading)}
