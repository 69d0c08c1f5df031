"""Stretches of text that are one word whatever the tokeniser makes of them, and that their shape gives away."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

Kind = Literal["noun", "whole_noun", "symbol", "verb", "adjective", "particle"]

STAND_IN_NOUN = "猫"
NOUN_FOLLOWS = re.compile("[をがはにでのもへ]|とか|から|まで|より|って|です|だ[。よねっ]")


class Stretch(NamedTuple):
    """A `noun` may become part of a compound; a `whole_noun` may not. A verb or adjective is given by its stem."""

    start: int
    end: int
    kind: Kind


_LATIN_WORD = r"[A-Za-z][A-Za-z0-9]*(?:[-'’.&+_×][A-Za-z0-9]+)*\+*"
_LAUGH = r"(?<![A-Za-z])(?:[wW]{2,}|(?<=[^ -~])w|orz)(?![A-Za-z0-9])"
# A kanji with the kana of an inflection, where it is no counter: iPhone 15買った, unlike iPhone 3台いる.
_PREDICATE = (
    "(?![人名個台本枚回円歳年月日時分件点冊話巻曲倍割位番])[一-鿿](?:っ[たてち]|[いきしりみび](?:ま[すしせ]|た|て)|ん[だで]|しい|[れえべめけ][たてま])"
    "|[見観][たてま]|大?好き"
)
_FACE_PART = r"[^()\s0-9ぁ-ゖァ-ヺ一-鿿]|[ノシツエロヮへつっ艸皿人口益]"
_VERB_ENDING = (
    "る|っ(?:た|ちゃ|て(?:[るたま]|い[るたまな]|な[いか]|み[るたてま]|しま|くだ|[。!]))"
    "|り(?:ま[すしせく]|た[いかく]|すぎ|そう)|ら(?:な[いかく]|[れせ][たてるま])|れ(?:ば|[るた]|ま[すせ])|ろう"
)
_ADJECTIVE_ENDING = (
    "い(?:[^ぁ-ゖー]|$|です|[ねよわし]|な(?![いかく])|から|けど|って|と思|の[でにがは])|かった|く(?:な[いかっるり]|て)"
)
_SHAPES = re.compile(
    rf"""
    (?P<symbol>
        (?:https?://|www\.)[!-~]+
      | (?<![!-~])[A-Za-z0-9._+-]{{1,64}}@[A-Za-z0-9.-]+
      | @[A-Za-z0-9_]+ | (?<![^\s、。])@[^\s、。!?]{{1,20}}(?=\s|$)
      | {_LAUGH}
      | \((?:笑|泣|汗|涙|爆|苦笑|爆笑|怒|照)\)
      | (?:(?<![A-Za-z])[mdbov]|[ヽヾ\\٩])?\((?![A-Za-z ]{{2,}}\))(?:{_FACE_PART}|\ ){{2,16}}\)
        (?:[mdbov](?![A-Za-z(])|ノシ?(?![ァ-ー])|[/۶ゞ])?
    )
    | 『(?P<title>[^『』\t]{{1,40}})』
    | 「(?P<quoted>[^「」。、?\t]{{2,30}})」
      (?=[をがはもの]|と[いか][うい]?|っていう|って[知何]|見|観|読|聴|です|$)(?!と[い言思]っ)
    | (?P<noun>(?<![0-9A-Za-z]){_LATIN_WORD}
        (?:\ (?!{_LAUGH})(?:{_LATIN_WORD}(?!:)|[0-9]{{1,4}}(?=\ [A-Za-z]|[^0-9一-鿿つ:/,.]|$|{_PREDICATE}))){{0,7}})
    | (?<![ァ-ー])(?P<verb>[ァ-ヺ][ァ-ー]{{0,3}}[ァ-ヺ])(?={_VERB_ENDING})
    | (?<![ァ-ー])(?P<adjective>[ァ-ヺ][ァ-ー]?[ァ-ヺ])(?={_ADJECTIVE_ENDING})
    """,
    re.VERBOSE,
)
_MAY_HAVE_A_SHAPE = re.compile(r"[A-Za-z@(『「]|[ァ-ヺ][るっりられろいかく]")
_KINDS: dict[str | None, Kind] = {
    "symbol": "symbol",
    "title": "whole_noun",
    "quoted": "whole_noun",
    "noun": "noun",
    "verb": "verb",
    "adjective": "adjective",
}


def shaped_stretches(text: str) -> list[Stretch]:
    """URLs, kaomoji and laughter; quoted titles; names in Latin letters; coinages such as バズる and エモい."""
    if not _MAY_HAVE_A_SHAPE.search(text):
        return []
    shapes = _SHAPES.finditer(text)
    return trimmed(text, (Stretch(*shape.span(shape.lastgroup or 0), _KINDS[shape.lastgroup]) for shape in shapes))


def trimmed(text: str, stretches: Iterable[Stretch]) -> list[Stretch]:
    """Without the spaces at their ends, and without those that hold nothing else."""
    inners = ((text[start:end], start, kind) for start, end, kind in stretches)
    return [
        Stretch(start + len(inner) - len(inner.lstrip()), start + len(inner.rstrip()), kind)
        for inner, start, kind in inners
        if inner.strip()
    ]


def without_overlaps(stretches: list[Stretch], length: int) -> list[Stretch]:
    """In order of position. Of two that overlap, the earlier in the list stays."""
    taken = bytearray(length)
    kept = []
    for stretch in stretches:
        if taken.find(1, stretch.start, stretch.end) < 0:
            taken[stretch.start : stretch.end] = b"\1" * (stretch.end - stretch.start)
            kept.append(stretch)
    return sorted(kept)
