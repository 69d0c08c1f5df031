"""An utterance as the models see it: tokens, cut further wherever an entity may begin or end inside one."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from dialog_nlu.intents.listed import Hit, ListedValues, fold
from dialog_nlu.lexicon.vectors import vectors
from dialog_nlu.model import Analysis, Token, Word
from dialog_nlu.text.normalize import Normalized, normalize

Span = tuple[int, int]
"""The first piece, and the one after the last."""


class Piece(NamedTuple):
    start: int
    end: int
    text: str
    token: Token
    word: Word
    begins_word: bool


class Reading(NamedTuple):
    normalized: Normalized
    text: str
    """The normalised text, folded. The pieces' offsets are into it."""
    pieces: list[Piece]
    listed: dict[Span, list[str]]
    """The names of the lookup tables and regexes that match each span."""

    def text_of(self, span: Span) -> str:
        return self.text[self.pieces[span[0]].start : self.pieces[span[1] - 1].end]

    def whole_words(self, span: Span) -> Span:
        """The span, widened to the edges of the words that it touches."""
        first, end = span
        while first and not self.pieces[first].begins_word:
            first -= 1
        while end < len(self.pieces) and not self.pieces[end].begins_word:
            end += 1
        return first, end

    def original_offsets(self, span: Span) -> tuple[int, int]:
        start, end, origins = self.pieces[span[0]].start, self.pieces[span[1] - 1].end, self.normalized.origins
        return (start, end) if origins is None else (origins[start], origins[end])


def vector_row(token: Token) -> int | None:
    row = vectors().row(token.lemma.lower()) if token.pos2 != "固有名詞" else None
    return vectors().row(token.base.lower()) if row is None else row


def token_pieces(analysis: Analysis, normalized: Normalized, text: str) -> Iterator[Piece]:
    for word in analysis.words:
        position, word_end = normalized.offset_of(word.start), normalized.offset_of(word.end)
        for place, token in enumerate(word.tokens, 1):
            start = max(position, normalized.text.find(token.surface, position, word_end))
            position = word_end if place == len(word.tokens) else min(word_end, start + len(token.surface))
            if start < position:
                yield Piece(start, position, text[start:position], token, word, place == 1)


def read(analysis: Analysis, listed: ListedValues, cuts: Mapping[str, Sequence[int]]) -> Reading:
    """`cuts` gives the places inside a token at which some example's entity begins or ends."""
    normalized = normalize(analysis.text)
    text = fold(normalized.text)
    hits = listed.find(normalized.text, text)
    edges = {edge for hit in hits if hit.cuts for edge in hit[:2]}
    pieces: list[Piece] = []
    for piece in token_pieces(analysis, normalized, text):
        if edges or piece.text in cuts:
            pieces += _cut(piece, edges, cuts.get(piece.text, ()))
        else:
            pieces.append(piece)
    return Reading(normalized, text, pieces, _listed_spans(pieces, hits) if hits else {})


def _cut(piece: Piece, edges: Collection[int], inner: Sequence[int]) -> Iterator[Piece]:
    places = (place for place in range(1, len(piece.text)) if place in inner or piece.start + place in edges)
    for left, right in pairwise((0, *places, len(piece.text))):
        start, end, begins_word = piece.start + left, piece.start + right, piece.begins_word and not left
        yield Piece(start, end, piece.text[left:right], piece.token, piece.word, begins_word)


def _listed_spans(pieces: list[Piece], hits: list[Hit]) -> dict[Span, list[str]]:
    firsts = {piece.start: index for index, piece in enumerate(pieces)}
    ends = {piece.end: index for index, piece in enumerate(pieces, 1)}
    spans: dict[Span, list[str]] = {}
    for start, end, name, _ in hits:
        if start in firsts and end in ends:
            spans.setdefault((firsts[start], ends[end]), []).append(name)
    return spans
