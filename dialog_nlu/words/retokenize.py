"""Tokenising twice where needed: once to find what the tokeniser gets wrong, and again around that."""

from bisect import bisect_right
from collections.abc import Callable

from msgspec.structs import replace

from dialog_nlu.lexicon.entries import Lexicon
from dialog_nlu.model import Token
from dialog_nlu.text.tokenizer import token_starts, tokenize
from dialog_nlu.words.hiragana import hiragana_nouns
from dialog_nlu.words.repair import (
    eaten_nouns,
    katakana_nouns,
    liked_nouns,
    listed_names,
    opening_ingredient,
    topic_particles,
    verbal_nouns,
)
from dialog_nlu.words.stretches import STAND_IN_NOUN, Kind, Stretch, shaped_stretches, trimmed, without_overlaps

Correct = Callable[[list[Token], list[int]], list[Token]]
"""Rewrites tokens, keeping the characters that they cover."""

# Each stretch is replaced by one character that the tokeniser reads as the right kind of word, so that
# what follows is read properly: バズった as 走った, エモい as 赤い.
_STAND_INS: dict[Kind, str] = {
    "noun": STAND_IN_NOUN,
    "whole_noun": STAND_IN_NOUN,
    "symbol": "。",
    "verb": "走",
    "adjective": "赤",
    "particle": "は",
}
_ENDINGS = {"verb": "る", "adjective": "い"}


def _stretch_token(text: str, stretch: Stretch, stand_in: Token) -> Token:
    word = text[stretch.start : stretch.end]
    if stretch.kind in _ENDINGS and stand_in.conjugation:
        base = word + _ENDINGS[stretch.kind]
        return replace(stand_in, surface=word + stand_in.surface[1:], reading="", lemma=base, base=base)
    if stretch.kind == "particle":
        return stand_in
    if stretch.kind == "symbol":
        return Token(word, "補助記号", "一般", "", "", "", "", word, word)
    return Token(word, "名詞", "普通名詞", "一般", "", "", "", word.lower(), word)


def _tokenize_around(text: str, stretches: list[Stretch]) -> tuple[list[Token], list[int]]:
    """Tokens and their starts, with one token for each of the stretches, which are in order and do not overlap."""
    pieces, position = [], 0
    for start, end, kind in stretches:
        # Spaces keep the offsets, and keep the stand-in from merging with its neighbours.
        padding = " " * (end - start - 1)
        stand_in = _STAND_INS[kind]
        pieces += [text[position:start], " ", padding, stand_in, "" if kind in _ENDINGS else " "]
        position = end
    standing_in = "".join([*pieces, text[position:]])
    tokens, starts = tokenize(standing_in), []
    upcoming = stretches[::-1]
    shift = 0
    for index, start in enumerate(token_starts(standing_in, tokens)):
        if upcoming and start - shift >= upcoming[-1].end:
            stretch = upcoming.pop()
            tokens[index] = _stretch_token(text, stretch, tokens[index])
            starts.append(stretch.start)
            shift += 1 if stretch.kind in _ENDINGS else 2
        else:
            starts.append(start - shift)
    return tokens, starts


def _is_read_properly(lexicon: Lexicon, text: str, stretch: Stretch, tokens: list[Token], starts: list[int]) -> bool:
    """Whether the tokeniser already knows the verb or adjective (サボる), or reads a noun and a verb (ネコかった)."""
    if stretch.kind not in _ENDINGS:
        return False
    index = bisect_right(starts, stretch.end) - 1
    if tokens[index].pos1 not in ("動詞", "形容詞") or len(tokens[index].surface) == 1:
        return False
    stem = lexicon.get(text[stretch.start : stretch.end])
    return starts[index] < stretch.end or (stem is not None and (bool(stem.senses) or stem.source == "user"))


def repaired_tokens(
    lexicon: Lexicon, text: str, marked: list[Stretch], correct: Correct | None
) -> tuple[list[Token], list[int], set[int]]:
    """The tokens of normalised text, their starts, and the starts of those that must not join a compound."""
    tokens = tokenize(text)
    if correct:
        tokens = correct(tokens, token_starts(text, tokens))
    starts = token_starts(text, tokens)
    shaped = [
        stretch for stretch in shaped_stretches(text) if not _is_read_properly(lexicon, text, stretch, tokens, starts)
    ]
    nouns = [*listed_names(lexicon, text, tokens, starts), *shaped, *katakana_nouns(lexicon, text, tokens, starts)]
    guessed = [
        *(liked_nouns(text, tokens, starts) if "好き" in text else ()),
        *(eaten_nouns(text, tokens, starts) if "食べ" in text else ()),
        *(opening_ingredient(lexicon, text, tokens, starts) if tokens and tokens[0].pos1 != "名詞" else ()),
        *hiragana_nouns(lexicon, text, tokens, starts),
        *verbal_nouns(lexicon, text, tokens, starts),
        *(topic_particles(text, tokens, starts) if "はい" in text else ()),
    ]
    if not (marked or nouns or guessed):
        return tokens, starts, set()
    certain = [*trimmed(text, marked), *(stretch for stretch in shaped if stretch.kind != "noun")]
    nouns.sort(key=lambda stretch: stretch.start - stretch.end)
    stretches = without_overlaps([*certain, *nouns, *guessed], len(text))
    tokens, starts = _tokenize_around(text, stretches)
    if correct:
        tokens = correct(tokens, starts)
        starts = token_starts(text, tokens)
    return tokens, starts, {stretch.start for stretch in stretches if stretch.kind == "whole_noun"}
