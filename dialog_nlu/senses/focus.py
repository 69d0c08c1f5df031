"""Making a given span one word, whether it lies inside the segmenter's words or across them."""

from bisect import bisect_left, bisect_right

from msgspec.structs import replace

from dialog_nlu.errors import LimitError
from dialog_nlu.lexicon.entries import Entry, Lexicon
from dialog_nlu.model import Token
from dialog_nlu.senses.evidence import SENTENCE_REACH
from dialog_nlu.text.normalize import lookup_key, normalize
from dialog_nlu.words.compounds import is_light_verb, is_nominal
from dialog_nlu.words.lexemes import make_lexeme
from dialog_nlu.words.segment import Lexeme, Sentence
from dialog_nlu.words.segmenter import Segmenter

MAX_SPAN = 100


def _entry(lexicon: Lexicon, lemma: str) -> Entry | None:
    """利用する is filed under 利用."""
    key = lookup_key(lemma).removesuffix("+する")
    entry = lexicon.get(key)
    return entry if entry and entry.senses else lexicon.get(key.removesuffix("する")) or entry


def _tokens_within(words: list[Lexeme], start: int, end: int) -> tuple[Token, ...]:
    """The tokens that overlap a range of the words' joined surfaces."""
    tokens, position = [], 0
    for token in (token for word in words for token in word.tokens):
        if position < end and position + len(token.surface) > start:
            tokens.append(token)
        position += len(token.surface)
    return tuple(tokens) or words[-1].tokens[-1:]


def _without_ending(tokens: tuple[Token, ...]) -> tuple[Token, ...]:
    """食べてみた is the word 食べる, and 勉強した the word 勉強."""
    end = len(tokens)
    while end > 1 and (tokens[end - 1].pos1 in ("助詞", "助動詞") or _is_helper(*tokens[end - 2 : end])):
        end -= 1
    return tokens[:end]


def _is_helper(previous: Token, token: Token) -> bool:
    return is_light_verb(token) or (token.pos2 == "非自立可能" and previous.pos2 == "接続助詞")


def _words_of(segmenter: Segmenter, text: str) -> list[Lexeme]:
    return segmenter.segment(text).words if text else []


def focus(
    segmenter: Segmenter, text: str, sentence: Sentence, start: int, end: int, lemma: str | None = None
) -> tuple[list[Lexeme], int] | None:
    """The words around a span, with the span as one of them, and its index; None for a blank span.

    `lemma` says which word it is.
    """
    words, starts, ends = sentence
    if end - start > MAX_SPAN:
        raise LimitError(f"the span has {end - start:,} characters and the limit is {MAX_SPAN}: mark one word")
    first, last = bisect_right(ends, start), bisect_left(starts, end) - 1
    if first > last or not normalize(text[start:end]).text:
        return None
    before, after = text[starts[first] : start], text[end : ends[last]]
    if first == last and not before and (not after or (len(words[first].tokens) == 1 and words[first].pos != "noun")):
        target, after = words[first], ""
    else:
        surface, skipped = normalize(text[start:end]).text, len(normalize(before).text)
        tokens = _tokens_within(words[first : last + 1], skipped, skipped + len(surface))
        if not lemma:
            stem = _without_ending(tokens)
            ending = "".join(token.surface for token in tokens[len(stem) :])
            tokens, surface, after = stem, surface.removesuffix(ending), ending + after
        is_compound = len(tokens) > 1 and is_nominal(tokens[-1])
        target = make_lexeme(segmenter.lexicon, surface, tokens, "noun" if is_compound else None)
    if lemma:
        entry = _entry(segmenter.lexicon, lemma)
        target = replace(target, lemma=entry.lemma if entry else lemma, entry=entry, unknown=entry is None)
    left = words[max(0, first - SENTENCE_REACH) : first] + _words_of(segmenter, before[-MAX_SPAN:])
    right = _words_of(segmenter, after[:MAX_SPAN]) + words[last + 1 : last + 1 + SENTENCE_REACH]
    return [*left, target, *right], len(left)
