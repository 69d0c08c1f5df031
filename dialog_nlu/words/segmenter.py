"""From text to words."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache

from dialog_nlu.lexicon.entries import Lexicon
from dialog_nlu.model import Pos, Token
from dialog_nlu.text.normalize import normalize
from dialog_nlu.text.tokenizer import token_starts, tokenize
from dialog_nlu.words.compounds import is_light_verb, is_nominal, split_run
from dialog_nlu.words.lexemes import make_lexeme
from dialog_nlu.words.repair import hiragana_nouns, katakana_nouns, listed_names
from dialog_nlu.words.retokenize import tokenize_around
from dialog_nlu.words.runs import run_end
from dialog_nlu.words.segment import Lexeme, Sentence
from dialog_nlu.words.stretches import Stretch, shaped_stretches, without_overlaps

Correct = Callable[[list[Token]], list[Token]]
"""Rewrites tokens, keeping the characters that they cover."""


class Segmenter:
    def __init__(self, lexicon: Lexicon, correct: Correct | None = None) -> None:
        self.lexicon = lexicon
        self._correct = correct
        # The lexicon's revision is part of each key, so that a new word takes effect at once.
        self._single = lru_cache(maxsize=20_000)(self._make_single)
        self._run = lru_cache(maxsize=20_000)(self._make_run)

    def segment(self, text: str, nouns: Sequence[tuple[int, int]] = ()) -> Sentence:
        """The words of `text`. Each span in `nouns` becomes exactly one noun, even if it cuts through a token."""
        normalized = normalize(text)
        marked = [Stretch(normalized.offset_of(start), normalized.offset_of(end), "whole_noun") for start, end in nouns]
        tokens, starts, whole = self._tokens(normalized.text, [mark for mark in marked if mark.start < mark.end])
        revision = self.lexicon.revision
        words: list[Lexeme] = []
        spans: list[tuple[int, int]] = []
        index, count = 0, len(tokens)
        while index < count:
            token, start = tokens[index], starts[index]
            end = index + 1 if start in whole else run_end(tokens, starts, index, whole)
            if end == index + 1:
                words.append(self._single(token, revision))
                spans.append((start, start + len(token.surface)))
            else:
                before_light_verb = end < count and is_light_verb(tokens[end])
                for word in self._run(tuple(tokens[index:end]), before_light_verb, revision):
                    words.append(word)
                    spans.append((start, start + len(word.surface)))
                    start += len(word.surface)
            index = end
        origins = normalized.origins
        return Sentence(words, spans if origins is None else [(origins[start], origins[end]) for start, end in spans])

    def _tokens(self, text: str, marked: list[Stretch]) -> tuple[list[Token], list[int], set[int]]:
        """The repaired tokens, their starts, and the starts of those that must not join a compound."""
        tokens = tokenize(text)
        if self._correct:
            tokens = self._correct(tokens)
        starts = token_starts(text, tokens)
        shaped = [stretch for stretch in shaped_stretches(text) if not _is_read_properly(stretch, tokens, starts)]
        stretches = [
            *marked,
            *(stretch for stretch in shaped if stretch.kind != "noun"),
            *sorted(
                [*listed_names(self.lexicon, text, tokens, starts), *shaped, *katakana_nouns(text, tokens, starts)],
                key=lambda stretch: stretch.start - stretch.end,
            ),
            *hiragana_nouns(self.lexicon, text, tokens, starts),
        ]
        if not stretches:
            return tokens, starts, set()
        stretches = without_overlaps(stretches, len(text))
        tokens, starts = tokenize_around(text, stretches)
        if self._correct:
            tokens = self._correct(tokens)
            starts = token_starts(text, tokens)
        return tokens, starts, {stretch.start for stretch in stretches if stretch.kind == "whole_noun"}

    def _make_single(self, token: Token, revision: int) -> Lexeme:
        return self._make_lexeme((token,), None)

    def _make_run(self, run: tuple[Token, ...], before_light_verb: bool, revision: int) -> tuple[Lexeme, ...]:
        words, start = [], 0
        for length, pos in split_run(self.lexicon, run, before_light_verb):
            words.append(self._make_lexeme(run[start : start + length], pos))
            start += length
        return tuple(words)

    def _make_lexeme(self, tokens: tuple[Token, ...], pos: Pos | None) -> Lexeme:
        surface = "".join(token.surface for token in tokens)
        if len(tokens) == 1 and tokens[0].pos1 == "名詞" and not tokens[0].reading and pos != "number":
            # A stretch hides its parts, and they are evidence of its category.
            parts = tuple(tokenize(surface))
            if parts and tokens[0].pos2 != "数詞" and all(is_nominal(part) for part in parts):
                return make_lexeme(self.lexicon, surface, parts, "noun")
        return make_lexeme(self.lexicon, surface, tokens, pos)


def _is_read_properly(stretch: Stretch, tokens: list[Token], starts: list[int]) -> bool:
    """Whether the tokeniser already knows the verb or adjective (サボる), or reads a noun and a verb (ネコいる)."""
    if stretch.kind not in ("verb", "adjective"):
        return False
    token = tokens[bisect_right(starts, stretch.end) - 1]
    return token.pos1 in ("動詞", "形容詞") and len(token.surface) > 1
