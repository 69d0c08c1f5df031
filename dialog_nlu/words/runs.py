"""Finding runs of tokens that could be one compound noun or one number."""

from collections.abc import Container

from dialog_nlu.model import Token
from dialog_nlu.words.compounds import is_nominal

RUN_BEGINNINGS = frozenset(("名詞", "接頭辞", "形状詞", "動詞", "副詞", "形容詞"))
"""No run begins with a token of another part of speech."""

_NUMBER_JOINERS = frozenset(",.:/")
_NAME_JOINERS = frozenset("之ヶノ々")
# Verb stems that freely make a noun of the next one, most of them ways of cooking: 焼き|ビーフン.
_NOUN_PREFIXES = frozenset(
    "焼き 揚げ 蒸し 炙り 冷やし 茹で ゆで 煮込み 炒め 干し 漬け 刻み 追い 推し 折りたたみ 折り畳み 打ち上げ".split()
)
_LONGEST_RUN = 16


def run_end(tokens: list[Token], starts: list[int], first: int, whole: Container[int]) -> int:
    """The index after the run that begins at `first`. Tokens that start in `whole` belong to no run."""
    end = first + 1
    if starts[first] in whole:
        return end
    for index in range(first, min(len(tokens), first + _LONGEST_RUN)):
        token, start = tokens[index], starts[index]
        if index > first and (start != starts[index - 1] + len(tokens[index - 1].surface) or start in whole):
            break
        if is_nominal(token):
            if token.pos1 != "接頭辞" or index + 1 == len(tokens) or tokens[index + 1].pos1 in ("助詞", "補助記号"):
                end = index + 1
        elif index + 1 == len(tokens) or not _is_inner_part(tokens, index, index == first):
            break
    return end


def _is_inner_part(tokens: list[Token], index: int, is_first: bool) -> bool:
    """A token that can be in a noun but cannot end one: 高級|ホテル, 食べ|放題, ドロドロ|感, 1|,|200, 井|之|頭."""
    token, following = tokens[index], tokens[index + 1]
    if token.pos1 == "形状詞":
        return token.pos2 == "一般" and token.surface[-1] >= "ァ"
    if token.pos1 == "形容詞":  # 高|さ, 久し|ぶり
        return following.pos1 == "接尾辞" and following.surface in ("さ", "み", "ぶり", "振り") and token.pos2 == "一般"
    if token.surface in _NOUN_PREFIXES and following.pos2 == "普通名詞" and following.surface[0] > "ゖ":
        # After an object or an adverb, it is a verb that ends a clause: 肉を焼き野菜を切る.
        previous = tokens[index - 1]
        return not index or previous.pos1 == "補助記号" or previous.surface in "のはと" or previous.pos3 == "副詞可能"
    if token.pos1 == "副詞" or token.form == "連用形-一般":
        is_verb_or_sound = token.pos1 in ("副詞", "動詞") and token.pos2 != "非自立可能"
        return is_verb_or_sound and (following.pos2 == "名詞的" or following.lemma in ("放題", "感"))
    if is_first:
        return False
    return token.surface in _NAME_JOINERS or (
        token.surface in _NUMBER_JOINERS and tokens[index - 1].pos2 == following.pos2 == "数詞"
    )
