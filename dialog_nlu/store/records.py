"""What is stored, and how it is written down. Every store uses the same encoding."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import orjson

from dialog_nlu.errors import StoreError
from dialog_nlu.model import StoredExample
from dialog_nlu.text.normalize import lookup_key

_ESCAPED = re.compile("[\\\\\x00\ud800-\udfff]")
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]+")


class TaughtWord(NamedTuple):
    word: str
    category: str
    canonical: str | None = None

    @property
    def key(self) -> str:
        return lookup_key(self.word)


class UnknownWord(NamedTuple):
    """A word that no lexicon has, with the surest inference that was made of it."""

    word: str
    category: str
    confidence: float
    times: int = 1

    @property
    def key(self) -> str:
        return lookup_key(self.word)

    def merged(self, later: "UnknownWord") -> "UnknownWord":
        surest = later if later.confidence >= self.confidence else self
        return surest._replace(times=self.times + later.times)


class ExampleLine(NamedTuple):
    """An example sentence with its marks. All else that is stored about it can be derived from this."""

    line: str
    from_log: bool = False
    """Its words were marked from the lexicon, not by a user."""
    is_loaded: bool = False
    """Workers load it, so it is not indexed: it names an own category, or picks one for a word of the lexicon."""


class IndexedExample(NamedTuple):
    example: ExampleLine
    model: str
    """Tells which model computed `words`."""
    words: Sequence[StoredExample]

    def entries(self) -> bytes:
        """A line of JSON for each marked word, so that one can be read without the others."""
        return b"\n".join(orjson.dumps((w.keys, w.word, w.category, w.features, w.norm, w.votes)) for w in self.words)


class Found(NamedTuple):
    """A marked word that is filed under a key: the one at `place` in its line."""

    line: str
    from_log: bool
    model: str
    entries: bytes
    place: int

    def decoded(self) -> StoredExample:
        keys, word, category, features, norm, votes = from_json(self.entries.split(b"\n")[self.place])
        return StoredExample(self.line, word, category, tuple(features), tuple(keys), norm, votes)


def filed_under(entries: bytes) -> Iterator[tuple[str, int]]:
    """Each key of a line's entries, with the place of its word."""
    for place, entry in enumerate(entries.splitlines()):
        for key in from_json(entry)[0]:
            yield key, place


def to_json(value: Any) -> bytes:
    try:
        return orjson.dumps(value)
    except orjson.JSONEncodeError:
        # A lone surrogate or a huge integer. The space tells from_json that orjson cannot read it faithfully either.
        return b" " + json.dumps(value).encode()


def from_json(data: bytes) -> Any:
    try:
        return json.loads(data) if data.startswith(b" ") else orjson.loads(data)
    except ValueError as error:
        raise StoreError("the store holds a damaged record: restore it from a backup") from error


def storable_id(name: str) -> str:
    """An id as valid text. Different ids stay different."""
    return _ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", name)


def one_line(text: str) -> str:
    """The text with a space for each run of line breaks, other controls and lone surrogates."""
    return _NOT_TEXT.sub(" ", text).strip()


def word_key(typed: str) -> str:
    """The key of the stored word that an operator means."""
    return lookup_key(one_line(typed))


def digest(line: str) -> bytes:
    """A short name for a line, by which a second copy is recognised."""
    from hashlib import blake2b

    return blake2b(line.encode(), digest_size=16).digest()
