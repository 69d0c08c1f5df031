"""Tokenising around stretches that are already known to be words."""

from dialog_nlu.model import Token
from dialog_nlu.text.tokenizer import token_starts, tokenize
from dialog_nlu.words.repair import STAND_IN_NOUN
from dialog_nlu.words.stretches import Kind, Stretch

# Each stretch is replaced by one character that the tokeniser reads as the right kind of word, so that
# what follows is read properly: バズった as 走った, エモい as 赤い.
_STAND_INS: dict[Kind, str] = {
    "noun": STAND_IN_NOUN,
    "whole_noun": STAND_IN_NOUN,
    "symbol": "。",
    "verb": "走",
    "adjective": "赤",
}
_ENDINGS = {"verb": "る", "adjective": "い"}


def _stretch_token(text: str, stretch: Stretch, stand_in: Token) -> Token:
    word = text[stretch.start : stretch.end]
    if stretch.kind in _ENDINGS and stand_in.conjugation:
        base = word + _ENDINGS[stretch.kind]
        return stand_in._replace(surface=word + stand_in.surface[1:], reading="", lemma=base, base=base)
    if stretch.kind == "symbol":
        return Token(word, "補助記号", "一般", "", "", "", "", word, word)
    return Token(word, "名詞", "普通名詞", "一般", "", "", "", word.lower(), word)


def tokenize_around(text: str, stretches: list[Stretch]) -> tuple[list[Token], list[int]]:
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
