"""Finding runs of tokens that could be one compound noun or one number."""

from collections.abc import Container

from dialog_nlu.model import Token
from dialog_nlu.words.compounds import is_nominal

_MAY_BEGIN = frozenset(("名詞", "接頭辞", "形状詞"))
_NUMBER_JOINERS = frozenset(",.:/")
_LONGEST_RUN = 16


def run_end(tokens: list[Token], starts: list[int], first: int, whole: Container[int]) -> int:
    """The index after the run that begins at `first`. Tokens that start in `whole` belong to no run."""
    if tokens[first].pos1 not in _MAY_BEGIN:
        return first + 1
    end = first + 1
    limit = min(len(tokens), first + _LONGEST_RUN)
    index = first
    while index < limit:
        token = tokens[index]
        if index > first and (
            starts[index] != starts[index - 1] + len(tokens[index - 1].surface) or starts[index] in whole
        ):
            break
        if is_nominal(token):
            if token.pos1 != "接頭辞" or index + 1 == len(tokens) or tokens[index + 1].pos1 in ("助詞", "補助記号"):
                end = index + 1
        elif not _is_inner_part(tokens, index):
            break
        index += 1
    return end


def _is_inner_part(tokens: list[Token], index: int) -> bool:
    """A token that joins what is around it, but does not end a noun: 高級|ホテル, 1|,|200."""
    token = tokens[index]
    if token.pos1 == "形状詞":
        return (
            token.pos2 == "一般" and token.surface[-1] >= "ァ" and token.lemma not in ("大変", "結構", "大分", "大丈夫")
        )
    is_between_numerals = 0 < index < len(tokens) - 1 and tokens[index - 1].pos2 == tokens[index + 1].pos2 == "数詞"
    return is_between_numerals and token.surface in _NUMBER_JOINERS
