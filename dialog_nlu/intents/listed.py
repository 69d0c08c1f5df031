"""Finding the values that nlu.yml lists, in lookup tables, synonyms and regexes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import marisa_trie

from dialog_nlu.text.normalize import normalize, to_katakana
from dialog_nlu.text.regexes import UserRegex

LONGEST_VALUE = 100
_SHORTEST_TO_CUT_A_TOKEN = 4
_ONE_RUN = re.compile("[0-9a-z]{2}")


class Hit(NamedTuple):
    """Offsets are into the folded text."""

    start: int
    end: int
    name: str
    cuts: bool
    """Whether it holds even where the tokeniser sees no boundary."""


def fold(normalized: str) -> str:
    """One case and one kana, with the length unchanged."""
    return to_katakana(normalized.replace("İ", "i").lower())


def folded(text: str) -> str:
    return fold(normalize(text.strip()).text)


class ListedValues:
    def __init__(self, lookups: Mapping[str, Sequence[str]], regexes: Mapping[str, Sequence[str]]) -> None:
        """`lookups` gives the names of the tables that hold each folded value."""
        self._lookups = lookups
        self._trie = marisa_trie.Trie(lookups)
        self._regexes = [(name, UserRegex(source, name)) for name, sources in regexes.items() for source in sources]

    def find(self, normalized: str, text: str) -> list[Hit]:
        """`text` is `normalized`, folded."""
        return [hit for hit in self._matches(normalized, text) if not _is_inside_a_run(hit, text)]

    def _matches(self, normalized: str, text: str) -> Iterator[Hit]:
        for start in range(len(text) if self._lookups else 0):
            for value in self._trie.prefixes(text[start : start + LONGEST_VALUE]):
                for name in self._lookups[value]:
                    yield Hit(start, start + len(value), name, len(value) >= _SHORTEST_TO_CUT_A_TOKEN)
        for name, regex in self._regexes:
            yield from (Hit(start, end, name, True) for start, end, _ in regex.find(normalized))


def _is_inside_a_run(hit: Hit, text: str) -> bool:
    return any(edge and _ONE_RUN.match(text, edge - 1) for edge in (hit.start, hit.end))
