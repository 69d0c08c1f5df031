"""Corrected text as users write it (`容疑/名詞-普通名詞 者/接尾辞-名詞的`), and the file of rules learned from it."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from os import PathLike
from typing import Any

from dialog_nlu.errors import FileError, InputError
from dialog_nlu.senses.corrections import Corrections, PosRule, SplitRule, Tagged, tagged
from dialog_nlu.senses.rule_files import read_rules, write_rules
from dialog_nlu.text.files import read_text
from dialog_nlu.text.normalize import check_text, normalize
from dialog_nlu.text.tokenizer import tokenize

_KIND = "corrections"
_COMMON_NOUN = "名詞-普通名詞"
# UniDic's parts of speech with their subdivisions, the usual one first.
_SUBDIVISIONS = {
    "名詞": ("普通名詞", "固有名詞", "数詞", "助動詞語幹"),
    "動詞": ("一般", "非自立可能"),
    "形容詞": ("一般", "非自立可能"),
    "形状詞": ("一般", "タリ", "助動詞語幹"),
    "助詞": ("格助詞", "係助詞", "副助詞", "接続助詞", "終助詞", "準体助詞"),
    "接尾辞": ("名詞的", "動詞的", "形容詞的", "形状詞的"),
    "感動詞": ("一般", "フィラー"),
    "記号": ("一般", "文字"),
    "補助記号": ("一般", "句点", "読点", "括弧開", "括弧閉", "ＡＡ"),
    **dict.fromkeys(("代名詞", "副詞", "連体詞", "接続詞", "助動詞", "接頭辞", "空白"), ()),
}
_TAGS = {
    **{main: "-".join((main, *kinds[:1])) for main, kinds in _SUBDIVISIONS.items()},
    **{normalize(f"{main}-{kind}").text: f"{main}-{kind}" for main, kinds in _SUBDIVISIONS.items() for kind in kinds},
}
_WITH_TAG = re.compile(r"(.+)/([^/]+)")


def to_line(words: Iterable[Tagged]) -> str:
    return " ".join(f"{surface}/{pos}" for surface, pos in words)


def _parse(field: str) -> Tagged:
    """A token, with an empty part of speech if it is given none."""
    parts = _WITH_TAG.fullmatch(field)
    if parts is None:
        return Tagged(field, "")
    if parts[2] not in _TAGS:
        raise InputError(f"{parts[2]} in {field} is not a part of speech: use one of {', '.join(_SUBDIVISIONS)}")
    return Tagged(parts[1], _TAGS[parts[2]])


def _by_span(words: list[Tagged]) -> dict[tuple[int, str], str]:
    ends = accumulate(len(word.surface) for word in words)
    return {(end, word.surface): word.pos for end, word in zip(ends, words, strict=True)}


def _pair(line: str) -> tuple[list[Tagged], list[Tagged]]:
    """A token with no part of speech keeps the one that it has in the sentence, or alone, or is a common noun."""
    written = [_parse(field) for field in normalize(line).text.split()]
    text = check_text("".join(word.surface for word in written), "the sentence")
    automatic = tagged(tokenize(text))
    if "".join(word.surface for word in automatic) != text:
        raise InputError("the sentence has characters that belong to no token: remove them")
    known, corrected = _by_span(automatic), []
    for (end, surface), pos in _by_span(written).items():
        if not (pos := pos or known.get((end, surface), "")):
            alone = tagged(tokenize(surface))
            pos = alone[0].pos if len(alone) == 1 else _COMMON_NOUN
        corrected.append(Tagged(surface, pos))
    return automatic, corrected


def read_corrected(path: str | PathLike[str]) -> Iterator[tuple[list[Tagged], list[Tagged]]]:
    """Each line's automatic and corrected tokens. Blank lines and lines that start with # are skipped."""
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip() and (line.lstrip().startswith("#/") or not line.lstrip().startswith(("#", "＃"))):
            try:
                yield _pair(line)
            except InputError as error:
                raise FileError(path, number, str(error)) from error


def save_corrections(path: str | PathLike[str], corrections: Corrections) -> None:
    splits = [{"old": " ".join(old), "new": to_line(new), "count": count} for (old, new), count in corrections.splits]
    tags = [
        {"before": before, "old": to_line([old]), "after": after, "new": new, "count": count}
        for (before, old, after, new), count in corrections.tags
    ]
    write_rules(path, _KIND, {"splits": splits, "parts_of_speech": tags})


def _saved_token(field: str) -> Tagged:
    word = _parse(field)
    if not word.pos:
        raise ValueError(f"{field} has no part of speech")
    return word


def _split_rule(saved: Any) -> SplitRule:
    rule = SplitRule(tuple(saved["old"].split()), tuple(map(_saved_token, saved["new"].split())))
    if not rule.old or "".join(rule.old) != "".join(word.surface for word in rule.new):
        raise ValueError(f"{saved['old']!r} and {saved['new']!r} are not the same characters")
    return rule


def _pos_rule(saved: Any) -> PosRule:
    old = _saved_token(saved["old"])
    return PosRule(str(saved["before"]), old, str(saved["after"]), _saved_token(f"{old.surface}/{saved['new']}").pos)


def _from_json(saved: Any) -> Corrections:
    return Corrections(
        [(_split_rule(rule), int(rule["count"])) for rule in saved["splits"]],
        [(_pos_rule(rule), int(rule["count"])) for rule in saved["parts_of_speech"]],
    )


def load_corrections(path: str | PathLike[str]) -> Corrections:
    return read_rules(path, _KIND, "senses learn-corrections", _from_json)
