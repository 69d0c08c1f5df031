"""Numbers with their counters, as people type them: 1,200円, 二千五百, さんにん, ふたり."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kanjize import kanji2number

_DIGITS = "0-9〇零一二三四五六七八九壱弐参"
_NUMERALS = _DIGITS + "十百千万億兆"
_LONGEST_NUMERAL = 24

# Each counter with its other spellings. The first is the one that is reported.
_COUNTERS = """
    人,名,名様,名さま,にん,めい 個,コ,ケ,ヶ,つ,こ 歳,才,さい 円,えん,yen か月,ヶ月,ケ月,カ月,ヵ月,箇月,かげつ
    か所,ヶ所,カ所,箇所 時間,じかん 時,じ 分,ふん,ぷん 枚,まい 回,かい 杯,はい,ぱい,ばい 本,ほん,ぽん,ぼん
    匹,ひき,ぴき,びき 冊,さつ 泊,はく,ぱく 人前,にんまえ %,パーセント kg,キログラム km,キロメートル g,グラム
    m,メートル cm,センチ,センチメートル mm,ミリ l,リットル ml 度,°C,℃ 人分 週間 年間 日間 分間 年生 番目 ページ
    ポイント セット キロ ドル ユーロ ウォン カロリー kcal 部屋 秒 日 週 月 年 台 頭 羽 階 件 点 着 足 席 室 組 箱 袋
    皿 缶 番 号 位 倍 割 歩 曲 話 巻 通 軒 品 問 畳 錠 玉 束 部
"""
_COUNTER_OF = {spelling: group.split(",")[0] for group in _COUNTERS.lower().split() for spelling in group.split(",")}
_CURRENCY_SIGNS = {"¥": "円", "\\": "円", "$": "ドル", "€": "ユーロ"}
CURRENCIES = frozenset(("円", "ドル", "ユーロ", "ウォン"))

_KANA_NUMERALS = {
    kana: kanji
    for kanji, spellings in {
        "零": "ぜろ れい",
        "一": "いち いっ",
        "二": "に",
        "三": "さん",
        "四": "よん よ",
        "五": "ご",
        "六": "ろく ろっ",
        "七": "なな しち",
        "八": "はち はっ",
        "九": "きゅう く",
        "十": "じゅう じゅっ じっ",
        "百": "ひゃく びゃく ぴゃく ひゃっ",
        "千": "せん ぜん",
        "万": "まん",
    }.items()
    for kana in spellings.split()
}
_NATIVE_STEMS = ("ひと", "ふた", "みっ", "よっ", "いつ", "むっ", "なな", "やっ", "ここの")
_NATIVE = {
    **{f"{stem}つ": (value, "個") for value, stem in enumerate(_NATIVE_STEMS, 1)},
    "ひとり": (1, "人"),
    "ふたり": (2, "人"),
    "はたち": (20, "歳"),
    "ゼロ": (0, None),
}


def any_of(words: Iterable[str]) -> str:
    """A regex for the longest of some words."""
    return "|".join(re.escape(word) for word in sorted(words, key=len, reverse=True))


_KANA_NUMERAL = any_of(_KANA_NUMERALS)
_COUNTER = any_of(_COUNTER_OF)
INTEGER = rf"(?:(?<![{_NUMERALS}])[{_NUMERALS}]{{1,8}}+|(?:{_KANA_NUMERAL}){{1,4}}(?=[ぁ-ゖ]))"
"""A regex for a small whole number in any script, which `parse_number` reads."""

# An atomic group, not `*+`, which early releases of Python 3.11 get wrong around a look-behind.
_QUANTITY = re.compile(
    rf"""(?P<minus>マイナス|(?<![!-~])[-−](?=[0-9]))?(?P<sign>[¥\\$€])?
    (?:(?P<numeral>[{_NUMERALS}](?>(?:[{_NUMERALS}]|(?<=[0-9])[.,:/-](?=[0-9]))*))
         (?:\ ?(?P<counter>{_COUNTER})(?![a-z]))?
      | お?(?P<native>{any_of(_NATIVE)})
      | (?P<kana>(?:{_KANA_NUMERAL}){{1,8}})(?=[ぁ-ゖ]|人|円)(?P<kana_counter>{_COUNTER}))""",
    re.VERBOSE | re.IGNORECASE,
)
_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))")
_PLAIN = re.compile(r"[0-9]+(\.[0-9]+)?")
_ROUGH = re.compile("[一二三四五六七八九]{2}(?![〇一二三四五六七八九])")
_VAGUE = ("何", "数", "幾")


class Quantity(NamedTuple):
    start: int
    end: int
    value: int | float
    unit: str | None


def parse_number(numeral: str) -> int | float | None:
    """The value of digits, kanji or kana; None for what is no single number (四十五十, 二三, 1.2.3)."""
    if len(numeral) > _LONGEST_NUMERAL:
        return None
    numeral = re.sub(_KANA_NUMERAL, lambda kana: _KANA_NUMERALS[kana[0]], _THOUSANDS.sub("", numeral))
    if plain := _PLAIN.fullmatch(numeral):
        return float(numeral) if plain[1] else int(numeral)
    if _ROUGH.match(numeral) or any(mark in numeral for mark in ",:/-"):
        return None
    try:
        return kanji2number(numeral)
    except ValueError:
        return None


def whole_number(numeral: str) -> int:
    value = parse_number(numeral)
    if not isinstance(value, int):
        raise ValueError(f"{numeral} is not a whole number")
    return value


def counter_at(text: str, position: int = 0) -> tuple[str, int] | None:
    """The counter that begins at `position`, in its usual spelling, and where it ends."""
    found = re.compile(_COUNTER, re.IGNORECASE).match(text, position)
    return (_COUNTER_OF[found[0].lower()], found.end()) if found else None


def find_quantities(text: str) -> Iterator[Quantity]:
    """Whatever looks like a number in normalised text, in order of start.

    Characters alone cannot tell 一緒 or にほん from a number, so the caller checks each against the words.
    """
    position = 0
    while found := _QUANTITY.search(text, position):
        start, end = found.span()
        # A false start in kana (に|さんにん) must not hide the number behind it.
        position = start + 1 if found["kana"] else end
        value: int | float | None
        if found["native"]:
            value, unit = _NATIVE[found["native"]]
        else:
            value = parse_number(found["numeral"] or found["kana"])
            unit = _COUNTER_OF.get((found["counter"] or found["kana_counter"] or "").lower())
        if value is None or text.endswith(_VAGUE, 0, start) or (not unit and text.startswith(_VAGUE, end)):
            continue
        if unit in ("時間", "か月", "年", "歳") and text.startswith("半", end):
            value, end = value + 0.5, end + 1
        yield Quantity(start, end, -value if found["minus"] else value, unit or _CURRENCY_SIGNS.get(found["sign"]))
