"""Splitting a run of nouns, numerals and affixes into words."""

import re
from collections.abc import Iterator
from itertools import pairwise

from dialog_nlu.lexicon.entries import Entry, Lexicon
from dialog_nlu.model import Pos, Token
from dialog_nlu.words.breaks import is_break, known_words
from dialog_nlu.words.lexemes import noun_entry

# These act as particles or predicates, even where a word list has the compound (犬以外, 猫好き).
_NEVER_JOINED = frozenset(("以外", "好き", "大好き", "嫌い", "大嫌い", "自体", "全部", "最近", "等"))
_COMPARING = frozenset(("以上", "以下", "以降", "以来", "辺り"))
_LAUGH = "笑"
# Time words and adverbs that may open a sentence, and a compound only when the lexicon has it.
_NOT_FIRST = frozenset(
    {"こないだ", "さっき", "此の間", "夕べ", "昨夜", "昨日", "一昨日", "今日", "明日", "明後日", "今朝", "今夜", "今晩"}
    | {"今度", "今回", "先日", "先週", "今週", "来週", "先月", "今月", "来月", "去年", "今年", "来年"}
    | {"毎日", "毎朝", "毎晩", "毎週", "毎年", "毎回", "今", "昔", "普段", "本当", "実際", "正直", "結局", "一応"}
)
# How much, when, with whom or how: after a noun whose particle was dropped, these belong to the verb.
_ADVERBIAL = re.compile(
    "半分|[一ひ]と?口|お?(?:腹|なか)(?:いっぱい|一杯)|久しぶり|数[日年]ぶり|[先今来]?週末|[月火水木金土日]曜日?|朝|夜|食後|最[初後]"
    "|あと|人生初|[一二]人|ひとり|ふたり|みんな|全員|普通|試し|ちなみ|無性|ガチ|超"
)
_COMPANY = (
    "お?[父母兄姉](?:さん|ちゃん)?|お[じば][いあ]ちゃん|[妹弟夫妻娘親孫嫁]|息子|子(?:供|ども)(?:たち)?|旦那|彼[氏女]"
    "|家族|同僚|[先後]輩"
)
# With whom, when or where, by the particle that follows.
_CIRCUMSTANCES = {
    "と": re.compile(f"{_COMPANY}|友達|友人"),
    "に": re.compile(f"{_COMPANY}|(?:仕事|学校|会社)?帰り|お?昼|夜中|おやつ|[朝昼晩夜]ご(?:飯|はん)|[朝昼夕夜]食"),
    "で": re.compile("家族|手|箸|レンジ|実家|自宅|会社|学校|職場|駅前?|コンビニ|スーパー|ネット|通販|映画館"),
}
_CONSUMED = frozenset(("food", "drink", "goods", "device", "clothing", "work"))
_LIGHT_VERBS = frozenset(("為る", "出来る", "致す", "為さる", "下さる", "頂く"))
_OBJECTS = _CONSUMED | {"game", "service"}
_TIME_COUNTERS = frozenset(
    ("時", "分", "秒", "時間", "日", "週", "週間", "月", "箇月", "年", "年間", "泊", "晩", "世紀", "年代")
)
_AFTER_COUNTER = frozenset(
    ("半", "目", "間", "前", "後", "分", "中", "頃", "過ぎ", "連続", "弱", "強", "程度", "以上", "以下")
)

Part = tuple[int, Pos | None]
"""How many tokens make the next word, and its part of speech where the tokens do not tell."""


def is_nominal(token: Token) -> bool:
    return (token.pos1 in ("名詞", "接頭辞") and token.pos2 != "助動詞語幹") or token.pos2 == "名詞的"


def is_light_verb(token: Token) -> bool:
    """する and its kin, which make a verb of the noun before them."""
    return token.lemma in _LIGHT_VERBS


def counts_time(tokens: tuple[Token, ...]) -> bool:
    return any(token.lemma in _TIME_COUNTERS for token in tokens)


def _is_counter(token: Token) -> bool:
    return (
        token.pos3.startswith("助数詞") or token.pos1 != "名詞" or token.lemma in _TIME_COUNTERS or token.lemma == "人"
    )


def _numbers(run: tuple[Token, ...]) -> dict[int, int]:
    """The start and end of each stretch of numerals and counters: 1,200円, 7時半, 3泊4日."""
    found = {}
    start = None
    for position, token in enumerate(run):
        if token.pos2 == "数詞":
            start = position - (position > 0 and run[position - 1].lemma in ("約", "第")) if start is None else start
        elif start is not None and not (
            token.lemma in _AFTER_COUNTER or (run[position - 1].pos2 == "数詞" and _is_counter(token))
        ):
            start = None
        if start is not None:
            found[start] = position + 1
    return found


def _is_object_and_verb(run: tuple[Token, ...], following: str, known: dict[tuple[int, int], Entry]) -> bool:
    """ピザ注文した"""
    thing = known.get((0, len(run) - 1))
    is_verb = following in _LIGHT_VERBS and run[-1].pos3.startswith("サ変") and len(run[-1].surface) > 1
    return is_verb and thing is not None and thing.readings[0].category in _OBJECTS


def _is_object_and_circumstance(
    run: tuple[Token, ...], position: int, following: str, known: dict[tuple[int, int], Entry]
) -> bool:
    """おやつ|妹と, ケーキ|帰りに"""
    circumstances, thing = _CIRCUMSTANCES.get(following), known.get((0, position))
    if circumstances is None or thing is None or thing.readings[0].category not in _CONSUMED:
        return False
    return circumstances.fullmatch("".join([token.surface for token in run[position:]])) is not None


def _is_certain_break(run: tuple[Token, ...], position: int, numbers: dict[int, int], is_inside_word: bool) -> bool:
    left, right = run[position - 1], run[position]
    if position in numbers:
        return run[numbers[position] - 1].pos2 != "数詞" and left.lemma != "御"  # ラーメン2杯, unlike スプラトゥーン3
    if is_inside_word:
        return False
    is_after_time_word = left.lemma in _NOT_FIRST or left.surface in _NOT_FIRST
    return right.lemma in _COMPARING or (is_after_time_word and right.pos1 != "接尾辞") or _is_adverbial(run, position)


def _is_adverbial(run: tuple[Token, ...], position: int) -> bool:
    """ケーキ|半分, ケーキ|昨日"""
    rest, left = "".join([token.surface for token in run[position:]]), run[position - 1]
    is_after_noun = left.pos1 != "接頭辞" and left.pos3 != "副詞可能" and left.pos2 != "数詞"
    return is_after_noun and (rest in _NOT_FIRST or _ADVERBIAL.fullmatch(rest) is not None)


def _breaks(lexicon: Lexicon, run: tuple[Token, ...], following: str) -> Iterator[int]:
    is_known = noun_entry(lexicon, "".join([token.surface for token in run]), run) is not None
    if is_known and following not in _LIGHT_VERBS:
        return
    known = known_words(lexicon, run)
    numbers = _numbers(run)
    for position in range(1, len(run)):
        sources = [entry.source for (start, end), entry in known.items() if start < position < end]
        if "user" in sources or any(start < position < end for start, end in numbers.items()):
            continue
        is_before_verb = position == len(run) - 1 and _is_object_and_verb(run, following, known)
        if is_known and not is_before_verb:
            continue
        if (
            is_before_verb
            or _is_certain_break(run, position, numbers, bool(sources))
            or (not sources and _is_object_and_circumstance(run, position, following, known))
            or is_break(run, position, following, known)
        ):
            yield position


def _part(lexicon: Lexicon, tokens: tuple[Token, ...]) -> Part:
    if len(tokens) == 1:
        return 1, None
    counted = _numbers(tokens).get(0)
    if counted is None:
        return len(tokens), "noun"
    entry = noun_entry(lexicon, "".join([token.surface for token in tokens]), tokens)
    if counted == len(tokens):
        is_number = entry is None or entry.readings[0].category in ("time", "other", "person")  # Not 七味 or 三重.
    else:  # A short word after a number is a counter that UniDic does not know as one: 3種類, 5kg, 3年ぶり.
        is_number = entry is None and counted == len(tokens) - 1 and len(tokens[-1].surface.removesuffix("ぶり")) <= 2
    return len(tokens), "number" if is_number else "noun"


def split_run(lexicon: Lexicon, run: tuple[Token, ...], following: str) -> Iterator[Part]:
    """The words of a run. `following` is the `describe_following` of the token after it."""
    edges = {0, len(run)}
    for position, token in enumerate(run):
        if token.lemma in _NEVER_JOINED or token.surface == _LAUGH:
            edges |= {position, position + 1}
    for start, end in pairwise(sorted(edges)):
        stretch = run[start:end]
        breaks = [0, *_breaks(lexicon, stretch, following if end == len(run) else "形状詞"), len(stretch)]
        yield from (_part(lexicon, stretch[first:after]) for first, after in pairwise(breaks))
