"""What the entity models see: each piece for the boundaries, and whole spans for their kinds."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from dialog_nlu.intents.intent_features import FUNCTIONAL, nearest_concepts
from dialog_nlu.intents.known import Known
from dialog_nlu.intents.pieces import Reading, Span, vector_row
from dialog_nlu.model import Token

_SCRIPTS = re.compile("([0-9〇一二三四五六七八九十百千万]+)|([a-z]+)|([ぁ-ゟ]+)|([ァ-ー]+)|([一-鿿々]+)|.", re.DOTALL)
_SAME_CASE = {"ヘ": "ニ", "マデ": "ニ", "行キ": "ニ", "ヨリ": "カラ", "発": "カラ"}
"""Folded words that give the noun before them the same role."""
_REACH = 12
"""How many pieces to each side of a span are its context."""


class Look(NamedTuple):
    """The ways to describe a piece."""

    text: str
    pos: str
    shape: str
    row: str
    category: str
    concept: str


_EDGE = Look("^", "^", "^", "^", "^", "^")


def _shape(text: str) -> str:
    return "".join(str(run.lastindex or 0) for run in _SCRIPTS.finditer(text))[:4]


@lru_cache(maxsize=20_000)
def _token_look(text: str, token: Token) -> tuple[str, str, str, str]:
    return text, token.pos1 + token.pos2 + token.pos3, _shape(token.surface), str(vector_row(token))


def looks_of(reading: Reading) -> list[Look]:
    """One for each piece, then two for the edges: the indexes from -2 to one past the end are all good."""
    looks = []
    for _, _, text, token, word, _ in reading.pieces:
        concept = nearest_concepts(word.concept)[-1] if word.concept else ""
        looks.append(Look(*_token_look(text, token), word.category or word.pos, concept))
    return [*looks, _EDGE, _EDGE]


def piece_features(reading: Reading, looks: list[Look], intent: int, known: Mapping[Span, Known]) -> list[list[str]]:
    features = []
    pieces = reading.pieces
    for index, piece in enumerate(pieces):
        text, pos, shape, row, category, concept = looks[index]
        before, after = looks[index - 1], looks[index + 1]
        place = f"{piece.begins_word:d}{index + 1 == len(pieces) or pieces[index + 1].begins_word:d}"
        features.append(
            [
                f"w{text}",
                f"p{pos}",
                f"v{row}",
                f"c{category}{place}",
                f"h{concept}",
                f"e{text[-1]}",
                f"s{before.shape} {shape} {after.shape}",
                f"<{before.text}",
                f">{after.text}",
                f"[{looks[index - 2].text}",
                f"]{looks[index + 2].text}",
                f"a{before.text} {text}",
                f"b{text} {after.text}",
                f"n{after.text} {looks[index + 2].text}",
                f"P{before.pos} {pos}",
                f"Q{pos} {after.pos}",
                f"C{before.category} {category} {after.category}",
                f"I{intent} {text}",
                f"J{intent} {category}",
                f"K{intent} {pos}",
                f"L{intent} {before.text}",
                f"M{intent} {after.text}",
            ]
        )
    for span, (kind, strength) in known.items():
        for index, tag in enumerate(tags_of(span), span[0]):
            features[index] += (f"k{tag}{strength}", f"N{intent} {tag}{kind}")
    for span, names in reading.listed.items():
        for index, tag in enumerate(tags_of(span), span[0]):
            features[index] += (f"l{tag}{name}" for name in names)
    return features


def tags_of(span: Span) -> str:
    """A letter for each piece of an entity: Single, or Beginning, Inside and End."""
    length = span[1] - span[0]
    return "S" if length == 1 else f"B{'I' * (length - 2)}E"


def span_features(
    reading: Reading, looks: list[Look], span: Span, intent: int, known: Mapping[Span, Known]
) -> list[str]:
    first, end = span
    text, inside = reading.text_of(span), looks[first:end]
    head, tail, before, after = inside[0], inside[-1], looks[first - 1], looks[end]
    whole_words = f"{reading.pieces[first].begins_word:d}{after is _EDGE or reading.pieces[end].begins_word:d}"
    kind, strength = known.get(span, ("", ""))
    case = _SAME_CASE.get(after.text, after.text)
    features = [
        f"t{text}",
        f"i{intent}",
        f"n{min(len(inside), 6)}",
        f"u{whole_words}",
        f"k{strength}",
        f"K{kind}",
        f"G{kind} {strength[:1]}",
        f"N{intent} {kind}",
        f"f{head.text}",
        f"z{tail.text}",
        f"e{text[-1]}",
        f"E{text[-2:]}",
        f"c{tail.category}",
        f"h{tail.concept}",
        f"q{tail.pos}",
        f"s{head.shape} {tail.shape}",
        f"<{before.text}",
        f">{after.text}",
        f"[{looks[first - 2].text} {before.text}",
        f"]{after.text} {looks[end + 1].text}",
        f"g{case}",
        f"H{tail.category} {case}",
        f"){looks[end + 1].text}",
        f"P{before.pos} {head.pos}",
        f"Q{tail.pos} {after.pos}",
        f"C{tail.category} {after.text} {looks[end + 1].category}",
        f"D{looks[first - 2].category} {before.text} {head.category}",
        f"I{intent} {tail.text}",
        f"J{intent} {tail.category}",
        f"L{intent} {before.text}",
        f"M{intent} {case}",
    ]
    features += [f"w{look.text}" for look in inside]
    features += [f"x{look.category}" for look in inside]
    features += [f"1{character}" for character in text]
    features += [f"l{name}" for name in reading.listed.get(span, ())]
    features += [
        f"o{other[0] < first:d}{other[1] > end:d}{other[0] > first or other[1] < end:d}{found.strength}"
        for other, found in known.items()
        if other != span and other[0] < end and first < other[1]
    ]
    features += _form(reading, looks, span, intent) + _context(reading, looks, span, intent)
    return list(dict.fromkeys(features))


def _form(reading: Reading, looks: list[Look], span: Span, intent: int) -> list[str]:
    """What the span is made of, and how it meets its neighbours: all there is to go by for a value never seen."""
    first, end = span
    pieces, inside = reading.pieces[first:end], looks[first:end]
    head, tail, before, after = inside[0], inside[-1], looks[first - 1], looks[end]
    return [
        "p" + " ".join([piece.word.pos for piece in pieces[:5]]),
        "y" + " ".join([look.category for look in inside[:4]]),
        "S" + "".join([look.shape for look in inside])[:5],
        f"m{min(pieces[-1].end - pieces[0].start, 12)}",
        f"U{any(piece.word.unknown for piece in pieces):d}",
        f"F{head.pos}",
        f"A{before.shape} {head.shape}",
        f"B{tail.shape} {after.shape}",
        f"a{before.text} {head.text}",
        f"b{tail.text} {after.text}",
        f"d{before.text} {after.text}",
        f"O{intent} {tail.shape}",
        f"R{intent} {tail.pos}",
        f"T{intent} {min(len(inside), 4)}",
    ]


def _context(reading: Reading, looks: list[Look], span: Span, intent: int) -> list[str]:
    """The content words around the span. Its predicate is among them, often past other phrases."""
    first, end = span
    earlier, later = (
        [piece.token.lemma for piece in side if piece.token.pos1 not in FUNCTIONAL]
        for side in (reading.pieces[max(0, first - _REACH) : first], reading.pieces[end : end + _REACH])
    )
    previous, following, last = earlier[-1] if earlier else "", later[0] if later else "", later[-1] if later else ""
    return [
        f"{{{previous}",
        f"}}{following}",
        f"${last}",
        f"V{looks[end].text} {following}",
        f"W{intent} {following}",
        f"X{intent} {min(len(earlier), 2)}{min(len(later), 3)}",
        *["-" + lemma for lemma in earlier],
        *["+" + lemma for lemma in later],
    ]
