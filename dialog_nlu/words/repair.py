"""Finding the nouns that the tokeniser cut up or mistagged, from the lexicon and the script."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from dialog_nlu.lexicon.entries import Lexicon
from dialog_nlu.model import Token
from dialog_nlu.words.stretches import NOUN_FOLLOWS, Stretch

_KATAKANA_RUN = re.compile("[ァ-ヺ][ァ-ヺー]+(?:[・=][ァ-ヺ][ァ-ヺー]+)*")
_LIKING = re.compile("(?<![大物])好き(?=です|だ|な[んの]|じゃ|[。!?]|$)")
_EATING = re.compile("食べ")
_OPENING_KANA = re.compile("[ぁ-ゖ]{2,5}(?=[ァ-ヺ一-鿿])")
_NOT_NEEDED = re.compile("は(?=い(?:りません|らな[いか]|らん))")
_TOKENS_IN_A_NOUN = 4
_NOMINAL = frozenset(("名詞", "代名詞", "接頭辞", "接尾辞", "形状詞"))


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
                and bool(NOUN_FOLLOWS.match(text, end))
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
        if (
            starts[index] < liking.start()
            and tokens[index].pos1 in ("名詞", "形状詞")
            and tokens[index].surface.endswith("好き")
        ):
            yield Stretch(starts[index], liking.start(), "noun")


def eaten_nouns(text: str, tokens: list[Token], starts: list[int]) -> Iterator[Stretch]:
    """The noun in 肉食べた, where the tokeniser finds 肉食 and べた."""
    for eating in _EATING.finditer(text):
        index = bisect_left(starts, eating.start() + 1) - 1
        if tokens[index].surface.endswith("食"):
            index -= starts[index] == eating.start()
            if index >= 0 and tokens[index].pos1 in _NOMINAL:
                yield Stretch(starts[index], eating.start(), "noun")


def opening_ingredient(lexicon: Lexicon, text: str, tokens: list[Token], starts: list[int]) -> Iterator[Stretch]:
    """A food in hiragana that begins a dish: お|から|クッキー, もつ|鍋."""
    found = _OPENING_KANA.match(text)
    if found and tokens[0].pos1 in ("動詞", "感動詞", "助詞") and is_thing(lexicon, found[0]):
        dish = tokens[bisect_left(starts, found.end()) :][:1]
        entries = [lexicon.get(word) for word in (found[0], *(token.surface for token in dish))]
        if all(entry and any(reading.category == "food" for reading in entry.readings) for entry in entries):
            yield Stretch(0, found.end(), "noun")


def verbal_nouns(lexicon: Lexicon, text: str, tokens: list[Token], starts: list[int]) -> Iterator[Stretch]:
    """Nouns whose end was read as the stem of a verb."""
    for index, token in enumerate(tokens[:-1]):
        if token.pos1 != "動詞":
            continue
        following, start = tokens[index + 1], starts[index]
        end, earlier = start + len(token.surface), starts[max(0, index - _TOKENS_IN_A_NOUN + 1) : index]
        if token.form == "連用形-一般":
            if following.surface == "を":  # Only a noun takes it: 取り置きをお願い.
                yield Stretch(start, end, "noun")
            elif following.pos1 == "動詞" and following.pos2 == "一般":  # 野菜|炒め|食べ|た
                yield from _longest_thing(lexicon, text, [*earlier, start], end)
        elif token.form == "連用形-促音便" and _may_be_topic(tokens, index):  # バス|停っ|て
            yield from _longest_thing(lexicon, text, earlier, end - 1)


def _may_be_topic(tokens: list[Token], verb: int) -> bool:
    """Not so in 私も|やっ|て or 雷|鳴っ|て|ます."""
    if verb == 0 or tokens[verb - 1].pos1 not in _NOMINAL or tokens[verb + 1].pos2 != "接続助詞":
        return False
    goes_on = any(after.pos1 == "動詞" and after.pos2 == "非自立可能" for after in tokens[verb + 2 : verb + 3])
    return tokens[verb + 1].surface == "て" and not goes_on


def _longest_thing(lexicon: Lexicon, text: str, starts: list[int], end: int) -> list[Stretch]:
    return [Stretch(start, end, "noun") for start in starts if is_thing(lexicon, text[start:end])][:1]


def is_thing(lexicon: Lexicon, word: str) -> bool:
    entry = lexicon.get(word.lower()) if len(word) > 1 else None
    return entry is not None and entry.is_thing


def topic_particles(text: str, tokens: list[Token], starts: list[int]) -> Iterator[Stretch]:
    """After a noun, はいりません is は and 要る far more often than it is 入る."""
    for particle in _NOT_NEEDED.finditer(text):
        index = bisect_left(starts, particle.start())
        is_verb = 0 < index < len(starts) and starts[index] == particle.start() and tokens[index].pos1 == "動詞"
        if is_verb and tokens[index - 1].pos1 in _NOMINAL:
            yield Stretch(*particle.span(), "particle")


def _continues_verb(token: Token) -> bool:
    return token.pos2 == "接続助詞" or (token.pos1 == "助動詞" and token.lemma not in ("です", "だ"))


def katakana_nouns(lexicon: Lexicon, text: str, tokens: list[Token], starts: list[int]) -> Iterator[Stretch]:
    """A run of katakana is one noun, unless the tokeniser knows it whole or it ends in the stem of a verb."""
    for run in _KATAKANA_RUN.finditer(text):
        start, end = run.span()
        first, after = bisect_left(starts, start), bisect_left(starts, end)
        parts = tokens[first:after]
        if not parts or starts[first] != start:
            continue
        if starts[after - 1] + len(parts[-1].surface) != end:
            is_one_letter_stem = parts[-1].surface[1:] == "っ"  # カジ|ノっ|て
            if len(parts) > 1 and (
                is_one_letter_stem or parts[-1].pos1 in ("副詞", "感動詞", "記号")
            ):  # ヨギ|ボーっ|て
                yield Stretch(start, end, "noun")
            continue
        if parts[0].pos1 == "名詞" and parts[-1].pos1 == "副詞" and len(parts[-1].surface) > 3:  # ケーキ|ガッツリ
            end -= len(parts.pop().surface)
        is_clean = all(part.pos1 == "名詞" and part.pos2 != "数詞" and part.pos3 != "副詞可能" for part in parts)
        is_other_word = len(parts) == 1 and parts[0].pos1 not in ("記号", "接頭辞", "接尾辞")
        if is_other_word and parts[0].pos1 not in ("名詞", "代名詞"):
            is_other_word = not (text.startswith(("を", "が"), end) or _is_bare_object(lexicon, tokens, first))
        if not (is_clean or is_other_word):
            yield Stretch(start, end, "noun")


def _is_bare_object(lexicon: Lexicon, tokens: list[Token], index: int) -> bool:
    """ポカリ飲んだ, but not コロコロ変わる."""
    word = tokens[index].surface
    is_before_predicate = index + 1 < len(tokens) and tokens[index + 1].pos1 in ("動詞", "形容詞", "形状詞")
    is_doubled = word == word[: len(word) // 2] * 2
    return (
        tokens[index].pos1 in ("副詞", "感動詞") and is_before_predicate and not is_doubled and is_thing(lexicon, word)
    )
