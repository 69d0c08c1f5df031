"""Finding nouns in hiragana that the tokeniser read as grammar, by what reading them as nouns saves in path cost."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from dialog_nlu.lexicon.entries import Lexicon
from dialog_nlu.model import Token
from dialog_nlu.text.normalize import to_katakana
from dialog_nlu.text.tokenizer import path_cost
from dialog_nlu.words.repair import is_thing
from dialog_nlu.words.stretches import NOUN_FOLLOWS, STAND_IN_NOUN, Stretch

_RUN = re.compile("[ぁ-ゖー]{3,}")
_LOANWORD_SOUND = re.compile("[ぁ-ゖ]ー+[ぁ-ゖ]|(?<!っ)[ぱぴぷぺぽ]|[うてでふしじち][ぁぃぇぉ]")
_CANNOT_START = re.compile("[ぁぃぅぇぉっゃゅょんーを]")
_HOLDS_PARTICLE = re.compile("を|..(?:から|まで|とか|より|って|です)$")
_ENDS_IN_GRAMMAR = re.compile(".[がはもでにへのと][^ -~、。]|った|んだ|ます|ない")
_SHORTEST_NEW_RUN = 4
_LONGEST_WORD = 14
_CONTEXT = 6
# What reading hiragana as a word must save in path cost, once and, if it is new, for each character.
_WORD_COST = 6000
_NEW_CHARACTER_COST = 1800
_MOST_SEARCHES = 4


def hiragana_nouns(lexicon: Lexicon, text: str, tokens: list[Token], starts: list[int]) -> Iterator[Stretch]:
    """In hiragana that was tokenised badly, the stretch whose reading as one noun makes the rest read best."""
    searches = 0
    for run in _RUN.finditer(text):
        start, end = run.span()
        first, after = bisect_left(starts, start), bisect_left(starts, end)
        if after - first < 2 and end - start < _SHORTEST_NEW_RUN:
            continue
        is_bad = _reads_badly(tokens[first:after])
        is_odd = is_bad or (after - first > 1 and (_opens_oddly(tokens, first) or _LOANWORD_SOUND.search(run[0])))
        if is_odd and searches < _MOST_SEARCHES * (1 + len(text) // 100):
            searches += 1
            edges = [*starts[first:after][:12], end]
            if stretch := _cheapest_noun(lexicon, text, edges, is_bad and end - start >= _SHORTEST_NEW_RUN):
                yield stretch


def _reads_badly(tokens: list[Token]) -> bool:
    previous = None
    for token in tokens:
        is_debris = token.pos1 == "記号" or token.pos2 == "フィラー" or not token.reading
        if is_debris and "ぁ" <= token.surface[0] <= "ゖ":
            return True
        if token.pos2 == "固有名詞" or token.conjugation.startswith("文語"):
            return True
        if token.surface == "を" and previous and previous.pos1 in ("助動詞", "動詞", "副詞", "感動詞", "形容詞"):
            return True
        previous = token
    return False


def _opens_oddly(tokens: list[Token], first: int) -> bool:
    """と|まと|が好き"""
    return first == 0 and tokens[0].pos1 in ("助詞", "助動詞") and tokens[0].surface not in ("で", "です", "だ", "って")


def _cheapest_noun(lexicon: Lexicon, text: str, edges: list[int], may_be_new: bool) -> Stretch | None:
    left, right = max(0, edges[0] - _CONTEXT), edges[-1] + _CONTEXT
    costs = [
        (cost + path_cost(text[left:start] + STAND_IN_NOUN + text[end:right]), start, end)
        for start in edges
        if not _CANNOT_START.match(text, start)
        for end in edges
        if 3 <= end - start <= _LONGEST_WORD and (cost := _word_cost(lexicon, text, start, end, edges[-1], may_be_new))
    ]
    if not costs:
        return None
    lowest, start, end = min(costs)
    return Stretch(start, end, "noun") if lowest < path_cost(text[left:right]) else None


def _word_cost(lexicon: Lexicon, text: str, start: int, end: int, run_end: int, may_be_new: bool) -> int | None:
    """None for a stretch that cannot be a noun."""
    word = text[start:end]
    if _HOLDS_PARTICLE.search(word):
        return None
    if ((entry := lexicon.get(to_katakana(word))) and entry.readings) or is_thing(lexicon, word):
        return _WORD_COST
    if may_be_new and ((end == run_end and not _ENDS_IN_GRAMMAR.match(text, end - 2)) or NOUN_FOLLOWS.match(text, end)):
        return _WORD_COST + _NEW_CHARACTER_COST * len(word)
    return None
