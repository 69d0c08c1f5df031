"""Finding the nouns that the tokeniser cut up or mistagged, from the lexicon, the script and the path cost."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from dialog_nlu.lexicon.entries import Lexicon
from dialog_nlu.model import Token
from dialog_nlu.text.normalize import to_katakana
from dialog_nlu.text.tokenizer import path_cost
from dialog_nlu.words.stretches import Stretch

STAND_IN_NOUN = "猫"

_KATAKANA_RUN = re.compile("[ァ-ヺ][ァ-ヺー]+(?:[・=][ァ-ヺ][ァ-ヺー]+)*")
_OBJECT_PARTICLE = re.compile("を")
_LIKING = re.compile("(?<![大物])好き(?=です|だ|な[んの]|じゃ|[。!?]|$)")
_HIRAGANA_RUN = re.compile("[ぁ-ゖー]{4,}")
_NOUN_FOLLOWS = re.compile("[をがはにでのもへ]|とか|から|まで|より|って|です|だ[。よねっ]")
_CANNOT_START = re.compile("[ぁぃぅぇぉっゃゅょんーを]")
_HOLDS_PARTICLE = re.compile("を|..(?:から|まで|とか|より|って|です)$")
_ENDS_IN_GRAMMAR = re.compile(".[がはもでにへのと][^ -~、。]|った|んだ|ます|ない")
_LONGEST_HIRAGANA_WORD = 14
_CONTEXT = 6
# What reading hiragana as a new word must save in path cost, once and for each character.
_NEW_WORD_COST = 6000
_NEW_CHARACTER_COST = 1800
_MOST_SEARCHES = 4


def listed_names(lexicon: Lexicon, text: str, tokens: list[Token], starts: list[int]) -> Iterator[Stretch]:
    """Lexicon words that begin where a token does but that the tokeniser does not read as nouns."""
    lowered = text.lower()
    for start, name in lexicon.names_at(lowered if len(lowered) == len(text) else text, starts):
        end = start + len(name)
        first, after = bisect_left(starts, start), bisect_left(starts, end)
        last = tokens[after - 1]
        if starts[after - 1] + len(last.surface) != end:  # 銀だこの, read as 銀|だ|この
            is_missed = (
                after - first > 1
                and last.pos1 not in ("名詞", "動詞", "形容詞")
                and bool(_NOUN_FOLLOWS.match(text, end))
            )
        elif last.conjugation and after < len(tokens) and _continues_verb(tokens[after]):
            is_missed = False
        else:
            is_missed = not all(token.pos1 == "名詞" for token in tokens[first:after]) or " " in name
        if is_missed:
            yield Stretch(start, end, "noun")


def liked_nouns(text: str, tokens: list[Token], starts: list[int]) -> Iterator[Stretch]:
    """UniDic has 猫好き as one noun, but in 猫好きです the 好き is the predicate."""
    for liking in _LIKING.finditer(text):
        index = bisect_left(starts, liking.start() + 1) - 1
        if starts[index] < liking.start() and tokens[index].pos1 == "名詞" and tokens[index].surface.endswith("好き"):
            yield Stretch(starts[index], liking.start(), "noun")


def verbal_nouns(text: str, tokens: list[Token], starts: list[int]) -> Iterator[Stretch]:
    """Only a noun takes を, so the stem of a verb before it is one: 取り置きをお願い."""
    for particle in _OBJECT_PARTICLE.finditer(text):
        index = bisect_left(starts, particle.start()) - 1
        if index >= 0 and tokens[index].pos1 == "動詞" and tokens[index].form == "連用形-一般":
            yield Stretch(starts[index], starts[index] + len(tokens[index].surface), "noun")


def _continues_verb(token: Token) -> bool:
    return token.pos2 == "接続助詞" or (token.pos1 == "助動詞" and token.lemma not in ("です", "だ"))


def katakana_nouns(text: str, tokens: list[Token], starts: list[int]) -> Iterator[Stretch]:
    """A run of katakana is one noun, unless the tokeniser knows it whole or it ends in the stem of a verb."""
    for run in _KATAKANA_RUN.finditer(text):
        start, end = run.span()
        first, after = bisect_left(starts, start), bisect_left(starts, end)
        parts = tokens[first:after]
        if not parts or starts[first] != start:
            continue
        if starts[after - 1] + len(parts[-1].surface) != end:
            if len(parts) > 1 and parts[-1].pos1 in ("副詞", "感動詞", "記号"):  # ヨギ|ボーっ|て
                yield Stretch(start, end, "noun")
            continue
        is_clean = all(part.pos1 == "名詞" and part.pos2 != "数詞" and part.pos3 != "副詞可能" for part in parts)
        is_other_word = len(parts) == 1 and parts[0].pos1 not in ("記号", "接頭辞", "接尾辞")
        if is_other_word and parts[0].pos1 not in ("名詞", "代名詞") and text.startswith(("を", "が"), end):
            is_other_word = False
        if not (is_clean or is_other_word):
            yield Stretch(start, end, "noun")


def _is_debris(token: Token) -> bool:
    """What the tokeniser leaves where it met hiragana that it could not read."""
    return "ぁ" <= token.surface[0] <= "ゖ" and (token.pos1 == "記号" or token.pos2 == "フィラー" or not token.reading)


def hiragana_nouns(lexicon: Lexicon, text: str, tokens: list[Token], starts: list[int]) -> Iterator[Stretch]:
    """In hiragana that was tokenised badly, the stretch whose reading as one noun makes the rest read best."""
    searches = 0
    for run in _HIRAGANA_RUN.finditer(text):
        first, after = bisect_left(starts, run.start()), bisect_left(starts, run.end())
        if _reads_badly(tokens[first:after]) and searches < _MOST_SEARCHES * (1 + len(text) // 100):
            searches += 1
            edges = [*starts[first:after][:12], run.end()]
            stretch = _cheapest_noun(lexicon, text, edges)
            if stretch:
                yield stretch


def _reads_badly(tokens: list[Token]) -> bool:
    previous = None
    for token in tokens:
        if _is_debris(token) or token.pos2 == "固有名詞" or token.conjugation.startswith("文語"):
            return True
        if token.surface == "を" and previous and previous.pos1 in ("助動詞", "動詞", "副詞", "感動詞", "形容詞"):
            return True
        previous = token
    return False


def _cheapest_noun(lexicon: Lexicon, text: str, edges: list[int]) -> Stretch | None:
    left, right = max(0, edges[0] - _CONTEXT), edges[-1] + _CONTEXT
    best, lowest = None, path_cost(text[left:right])
    for start in edges:
        for end in edges:
            word = text[start:end]
            if (
                not 3 <= len(word) <= _LONGEST_HIRAGANA_WORD
                or _CANNOT_START.match(word)
                or _HOLDS_PARTICLE.search(word)
            ):
                continue
            entry = lexicon.get(to_katakana(word))
            if entry and entry.readings:
                cost = _NEW_WORD_COST
            elif (end == edges[-1] and not _ENDS_IN_GRAMMAR.match(text, end - 2)) or _NOUN_FOLLOWS.match(text, end):
                cost = _NEW_WORD_COST + _NEW_CHARACTER_COST * len(word)
            else:
                continue
            cost += path_cost(text[left:start] + STAND_IN_NOUN + text[end:right])
            if cost < lowest:
                best, lowest = Stretch(start, end, "noun"), cost
    return best
