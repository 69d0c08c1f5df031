"""Rules that repair the tokeniser, learned from automatic and corrected text (section 3.2 of the paper)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace

from dialog_nlu.model import Token
from dialog_nlu.senses.evidence import pos_tag
from dialog_nlu.text.normalize import to_katakana
from dialog_nlu.text.tokenizer import tokenize

# The paper drops rules seen 2 times or fewer, and 60 times or fewer.
MIN_SPLIT_COUNT = 3
MIN_POS_COUNT = 61
EDGE = "-"
"""The part of speech before the first token and after the last."""


class Tagged(NamedTuple):
    surface: str
    pos: str


class SplitRule(NamedTuple):
    """と|し|て → として/助詞-格助詞, whatever the context and the old parts of speech."""

    old: tuple[str, ...]
    new: tuple[Tagged, ...]


class PosRule(NamedTuple):
    """A token's right part of speech, between tokens of two others."""

    before: str
    old: Tagged
    after: str
    new: str


def tagged(tokens: Iterable[Token]) -> list[Tagged]:
    return [Tagged(token.surface, pos_tag(token)) for token in tokens]


def _token(word: Tagged) -> Token:
    """UniDic's own token where it agrees, so that a verb keeps its dictionary form."""
    parts = tokenize(word.surface)
    if tagged(parts) == [word]:
        return parts[0]
    pos1, _, pos2 = word.pos.partition("-")
    if parts and parts[-1].conjugation and parts[-1].pos1 == pos1:
        base = word.surface.removesuffix(parts[-1].surface) + parts[-1].base
        return replace(parts[-1], surface=word.surface, pos2=pos2, reading="", lemma=base, base=base)
    return Token(word.surface, pos1, pos2, "", "", "", to_katakana(word.surface), word.surface, word.surface)


def _pos_contexts(words: list[Tagged]) -> Iterator[tuple[str, Tagged, str]]:
    tags = [EDGE, *(word.pos for word in words), EDGE]
    return zip(tags, words, tags[2:], strict=False)


class Corrections:
    """The rules with their counts. Calling it applies every rule that fits, the commonest first."""

    def __init__(self, splits: Sequence[tuple[SplitRule, int]], tags: Sequence[tuple[PosRule, int]]) -> None:
        self.splits = sorted(splits, key=lambda counted: (-counted[1], counted[0]))
        self.tags = sorted(tags, key=lambda counted: (-counted[1], counted[0]))
        self._splits_at: dict[str, list[int]] = defaultdict(list)
        self._tags_at: dict[str, list[int]] = defaultdict(list)
        for place, (split, _) in enumerate(self.splits):
            self._splits_at[split.old[0]].append(place)
        for place, (tag, _) in enumerate(self.tags):
            self._tags_at[tag.old.surface].append(place)
        self._new_tokens = [[_token(word) for word in rule.new] for rule, _ in self.splits]
        self._retagged = [_token(Tagged(rule.old.surface, rule.new)) for rule, _ in self.tags]

    def __call__(self, tokens: list[Token], starts: list[int]) -> list[Token]:
        """Tokens with a space between them, as `starts` shows, are never joined."""
        corrected: list[Token] = []
        first = 0
        for end in range(1, len(tokens) + 1):
            if end == len(tokens) or starts[end] != starts[end - 1] + len(tokens[end - 1].surface):
                corrected += self._resplit(tokens[first:end])
                first = end
        return self._retag(corrected)

    def _resplit(self, tokens: list[Token]) -> list[Token]:
        done = -1
        while waiting := [
            place for token in tokens for place in self._splits_at.get(token.surface, ()) if place > done
        ]:
            done = min(waiting)
            old, surfaces = self.splits[done][0].old, tuple(token.surface for token in tokens)
            changed, index = [], 0
            while index < len(tokens):
                is_match = surfaces[index : index + len(old)] == old
                changed += self._new_tokens[done] if is_match else [tokens[index]]
                index += len(old) if is_match else 1
            tokens = changed
        return tokens

    def _retag(self, tokens: list[Token]) -> list[Token]:
        for place in sorted({place for token in tokens for place in self._tags_at.get(token.surface, ())}):
            context = self.tags[place][0][:3]
            pairs = zip(tokens, _pos_contexts(tagged(tokens)), strict=True)
            tokens = [self._retagged[place] if found == context else token for token, found in pairs]
        return tokens


def _stretches(automatic: list[Tagged], corrected: list[Tagged]) -> Iterator[tuple[list[Tagged], list[Tagged]]]:
    """Both analyses of one text, cut wherever they both have a boundary."""
    ends = {end: count for count, end in enumerate(accumulate(len(word.surface) for word in corrected), 1)}
    first = corrected_first = 0
    for count, end in enumerate(accumulate(len(word.surface) for word in automatic), 1):
        if end in ends:
            yield automatic[first:count], corrected[corrected_first : ends[end]]
            first, corrected_first = count, ends[end]


def learn_corrections(
    pairs: Iterable[tuple[list[Tagged], list[Tagged]]],
    min_split_count: int = MIN_SPLIT_COUNT,
    min_pos_count: int = MIN_POS_COUNT,
) -> Corrections:
    """Learn from each sentence's automatic and corrected tokens, which cover the same characters."""
    splits: Counter[SplitRule] = Counter()
    tags: Counter[PosRule] = Counter()
    for automatic, corrected in pairs:
        resplit: list[Tagged] = []
        for old, new in _stretches(automatic, corrected):
            if len(old) == len(new) == 1:
                resplit += old
            else:
                resplit += new
                splits[SplitRule(tuple(word.surface for word in old), tuple(new))] += 1
        for context, right in zip(_pos_contexts(resplit), corrected, strict=True):
            if context[1] != right:
                tags[PosRule(*context, right.pos)] += 1
    return Corrections(
        [counted for counted in splits.items() if counted[1] >= min_split_count],
        [counted for counted in tags.items() if counted[1] >= min_pos_count],
    )
