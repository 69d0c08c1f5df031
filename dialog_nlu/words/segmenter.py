"""From text to words."""

from collections.abc import Sequence
from functools import lru_cache

from dialog_nlu.lexicon.entries import Lexicon
from dialog_nlu.model import Pos, Token
from dialog_nlu.text.normalize import normalize
from dialog_nlu.text.tokenizer import tokenize
from dialog_nlu.words.breaks import describe_following
from dialog_nlu.words.compounds import is_nominal, split_run
from dialog_nlu.words.lexemes import make_lexeme
from dialog_nlu.words.retokenize import Correct, repaired_tokens
from dialog_nlu.words.runs import RUN_BEGINNINGS, run_end
from dialog_nlu.words.segment import Lexeme, Sentence
from dialog_nlu.words.stretches import Stretch


class Segmenter:
    def __init__(self, lexicon: Lexicon, correct: Correct | None = None) -> None:
        self.lexicon = lexicon
        self._correct = correct
        # The lexicon's revision is part of each key, so that a new word takes effect at once.
        self._single = lru_cache(maxsize=12_000)(self._make_single)
        self._run = lru_cache(maxsize=5_000)(self._make_run)

    def segment(self, text: str, nouns: Sequence[tuple[int, int]] = ()) -> Sentence:
        """The words of `text`. Each span in `nouns` becomes exactly one noun, even if it cuts through a token."""
        normalized = normalize(text)
        marked = [Stretch(normalized.offset_of(start), normalized.offset_of(end), "whole_noun") for start, end in nouns]
        tokens, starts, whole = repaired_tokens(self.lexicon, normalized.text, marked, self._correct)
        revision = self.lexicon.revision
        words: list[Lexeme] = []
        word_starts: list[int] = []
        word_ends: list[int] = []
        end = offset = 0
        for index, (token, start) in enumerate(zip(tokens, starts, strict=True)):
            if index < end:
                continue
            if start != offset:  # Otherwise one object is both an end and a start, which keeps long text in cache.
                offset = start
            end = run_end(tokens, starts, index, whole) if token.pos1 in RUN_BEGINNINGS else index + 1
            if end == index + 1:
                words.append(self._single(token, start in whole, revision))
                word_starts.append(offset)
                word_ends.append(offset := offset + len(token.surface))
                continue
            following = describe_following(tokens[end] if end < len(tokens) else None)
            for word in self._run(tuple(tokens[index:end]), following, revision):
                words.append(word)
                word_starts.append(offset)
                word_ends.append(offset := offset + len(word.surface))
        if (origins := normalized.origins) is None:
            return Sentence(words, word_starts, word_ends)
        return Sentence(words, [origins[start] for start in word_starts], [origins[end] for end in word_ends])

    def _make_single(self, token: Token, is_noun: bool, revision: int) -> Lexeme:
        return self._make_lexeme((token,), "noun" if is_noun else None)

    def _make_run(self, run: tuple[Token, ...], following: str, revision: int) -> tuple[Lexeme, ...]:
        words, start = [], 0
        for length, pos in split_run(self.lexicon, run, following):
            words.append(self._make_lexeme(run[start : start + length], pos))
            start += length
        return tuple(words)

    def _make_lexeme(self, tokens: tuple[Token, ...], pos: Pos | None) -> Lexeme:
        surface = "".join([token.surface for token in tokens])
        if len(tokens) == 1 and tokens[0].pos2 == "普通名詞" and not tokens[0].reading:
            # A stretch hides its parts, and they are evidence of its category.
            parts = tuple(tokenize(surface))
            if parts and all(is_nominal(part) and part.reading for part in parts):
                return make_lexeme(self.lexicon, surface, parts, "noun")
        return make_lexeme(self.lexicon, surface, tokens, pos)
