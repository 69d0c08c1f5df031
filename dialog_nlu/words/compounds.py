"""Deciding where a run of nouns and affixes breaks into words."""

from collections.abc import Iterator

from dialog_nlu.lexicon.entries import Lexicon
from dialog_nlu.model import Pos, Token
from dialog_nlu.words.lexemes import noun_entry

# Words that people put against a noun with no particle between, by UniDic lemma.
_NEVER_JOINED = frozenset(
    "以外 好き 大好き 嫌い 大嫌い 自体 全部 全て 皆 皆さん 笑 笑い 最近 是非 結構 多分 等 以上 以下 以降 以来 同様".split()
)
_NOT_FIRST = frozenset(
    """
    此間 此の間 夕べ 昨夜 昨日 今日 明日 今朝 今夜 今晩 今度 今回 前回 次回 先日 先週 来週 今週 先月 来月 今月 去年 今年 来年 毎日 毎朝
    毎晩 毎週 毎年 毎回 今 昔 普段 本当 真 実際 正直 基本 結局 一番 一応 大体 絶対 全然 大分 沢山 後 事 物 時 所 為 方 内 奴 分 感じ 程度
    頃 辺 場合 際 途中 最初 最後 元々 当時 以前 将来 突然 直接 案外 比較的 断然 若干 多少 相当 自分 息子 娘 夫 妻 旦那 主人 父 母 兄 姉 弟 妹
    """.split()
)
_NOT_LAST = frozenset(
    """
    最高 最強 大変 苦手 得意 楽しみ 勧め 御勧め お勧め 便利 無理 必要 必須 大事 大切 残念 心配 可能 不要 本当 真 一番 沢山 一杯 大体 絶対 全然
    今 今日 昨日 今年 今度 毎日 昔 普段 実際 正直 存知 存じ 興味 頃 辺り 以前 久し振り 久々 初 苦笑 汗 涙 泣
    """.split()
)
_LIGHT_VERBS = frozenset(("為る", "出来る", "致す", "為さる", "下さる", "頂く"))
_TIME_COUNTERS = frozenset("時 分 秒 時間 日 週 週間 月 箇月 年 年間 日間 分間 泊 晩 世紀 年代".split())
_AFTER_COUNTER = frozenset("半 目 間 前 後 分 中 頃 過ぎ 連続 弱 強 程度".split())
_LONGEST_KNOWN = 6

Part = tuple[int, Pos | None]
"""How many tokens make the next word, and its part of speech where the tokens do not tell."""


def is_nominal(token: Token) -> bool:
    return token.pos1 in ("名詞", "接頭辞") and token.pos2 != "助動詞語幹" or token.pos2 == "名詞的"


def is_light_verb(token: Token) -> bool:
    """する and its kin, which make a verb of the noun before them."""
    return token.lemma in _LIGHT_VERBS


def counts_time(tokens: tuple[Token, ...]) -> bool:
    return any(token.lemma in _TIME_COUNTERS for token in tokens)


def _is_counter(token: Token) -> bool:
    return (
        token.pos3.startswith("助数詞")
        or token.pos1 == "接尾辞"
        or token.lemma in _TIME_COUNTERS
        or token.lemma == "人"
    )


def _number_length(run: tuple[Token, ...], start: int) -> int:
    """The length of the numerals and counters from `start`: 1,200円, 7時半, 3泊4日."""
    end = start
    while end < len(run):
        token, follows_numeral = run[end], end > start and run[end - 1].pos2 == "数詞"
        if (
            token.pos2 == "数詞"
            or (follows_numeral and (_is_counter(token) or not is_nominal(token)))
            or (end > start and token.lemma in _AFTER_COUNTER)
        ):
            end += 1
        else:
            break
    return end - start


def _known_length(lexicon: Lexicon, run: tuple[Token, ...], start: int, end: int) -> int:
    """The length of the longest word of the lexicon that begins at `start` and has several tokens, else 1."""
    for stop in range(min(end, start + _LONGEST_KNOWN), start + 1, -1):
        if noun_entry(lexicon, "".join(token.surface for token in run[start:stop]), run[start:stop]):
            return stop - start
    return 1


def _with_prefixes(run: tuple[Token, ...], start: int, cut: int) -> int:
    while cut > start and run[cut - 1].pos1 == "接頭辞":
        cut -= 1
    return cut


def _noun_end(lexicon: Lexicon, run: tuple[Token, ...], start: int, end: int, before_light_verb: bool) -> int:
    """Where the noun that begins at `start` ends."""
    known = start + _known_length(lexicon, run, start, end)
    if known == end:
        return end
    first = run[start]
    if known == start + 1 and first.lemma in _NOT_FIRST and run[known].pos1 != "接尾辞":
        return known
    for position in range(known, end):
        token = run[position]
        if token.pos2 == "数詞":
            counted = position + _number_length(run, position)
            is_cut = (
                run[counted - 1].pos2 != "数詞" and _known_length(lexicon, run, position, end) <= counted - position
            )
        else:
            is_verb = before_light_verb and position == len(run) - 1 and token.pos3.startswith("サ変")
            is_cut = is_verb or (
                token.lemma in _NOT_LAST
                and token.pos1 != "接頭辞"
                and (position == end - 1 or token.pos3 == "副詞可能")
            )
        cut = _with_prefixes(run, start, position)
        if is_cut and cut > start:
            return cut
    return end


def _split_stretch(
    lexicon: Lexicon, run: tuple[Token, ...], start: int, end: int, before_light_verb: bool
) -> Iterator[Part]:
    while start < end:
        numerals = start + (run[start].lemma in ("約", "第") and start + 1 < end)
        counted = min(end, numerals + _number_length(run, numerals))
        if counted > numerals and _known_length(lexicon, run, start, end) <= counted - start:
            yield counted - start, "number"
            start = counted
            continue
        stop = _noun_end(lexicon, run, start, end, before_light_verb)
        is_affix = stop - start == 1 and run[start].pos1 in ("接頭辞", "接尾辞")
        yield stop - start, None if is_affix else "noun"
        start = stop


def split_run(lexicon: Lexicon, run: tuple[Token, ...], before_light_verb: bool) -> Iterator[Part]:
    """The words of a run: one compound, less the time words, numbers and predicates written against it."""
    start = 0
    for position, token in enumerate(run):
        if token.lemma in _NEVER_JOINED:
            yield from _split_stretch(lexicon, run, start, position, False)
            yield 1, None
            start = position + 1
    yield from _split_stretch(lexicon, run, start, len(run), before_light_verb)
