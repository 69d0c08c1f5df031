"""Naming a group of tokens: its part of speech, its lemma and its lexicon entry."""

import re
from collections.abc import Iterator

from dialog_nlu.lexicon.entries import Entry, Lexicon
from dialog_nlu.model import Pos, Token
from dialog_nlu.text.normalize import to_hiragana, to_katakana
from dialog_nlu.words.segment import Lexeme

_POS: dict[str, Pos] = {
    "名詞": "noun",
    "代名詞": "pronoun",
    "動詞": "verb",
    "形容詞": "adjective",
    "形状詞": "adjectival_noun",
    "副詞": "adverb",
    "連体詞": "determiner",
    "接続詞": "conjunction",
    "感動詞": "interjection",
    "助詞": "particle",
    "助動詞": "auxiliary",
    "接頭辞": "affix",
    "接尾辞": "affix",
}
NOUN_LIKE: dict[str, Pos] = {"形状詞可能": "adjectival_noun", "副詞可能": "adverb"}
"""UniDic files 快適 and 一応 as nouns of these kinds. Where the lexicon has one, but not as a noun, it is none."""
_HIRAGANA = re.compile("[ぁ-ゖー]+")
_LETTER = re.compile(r"[^\W\d_ー]")
_TITLES = frozenset(("的", "等", "達", "様", "君", "氏", "超", "御", "激", "約", "全", "各"))
_KINDS_OF_CHOICE = ("サイズ", "タイプ", "コース", "プラン")
_HONORIFIC_PREFIXES = ("お", "ご", "御")


def token_pos(token: Token) -> Pos:
    if token.pos2 == "数詞":
        return "number"
    if token.pos2 == "助動詞語幹":  # そう, よう, みたい
        return "auxiliary"
    if token.pos1 == "名詞" and not _LETTER.search(token.surface):
        return "symbol"
    return _POS.get(token.pos1, "symbol")


def _spellings(surface: str, tokens: tuple[Token, ...]) -> Iterator[str]:
    """The ways in which a noun may be filed, the most literal first."""
    yield surface
    if len(tokens) == 1:
        yield tokens[0].base
        if tokens[0].pos2 != "固有名詞":  # The lemma of a name is its reading.
            yield tokens[0].lemma
    if len(surface) > 2 and min(surface) <= "ヶ":
        yield to_katakana(surface)
        yield to_hiragana(surface)
    if len(tokens) > 1 and tokens[0].pos1 == "接頭辞" and tokens[0].surface in _HONORIFIC_PREFIXES:
        yield from _spellings(surface[1:], tokens[1:])


def noun_entry(lexicon: Lexicon, surface: str, tokens: tuple[Token, ...]) -> Entry | None:
    """The best source's entry: ﾈｺ is the vocabulary's 猫 even if WordNet alone has that spelling."""
    if lexicon.revision and surface.endswith(_KINDS_OF_CHOICE):  # Lサイズ is the user's L.
        for entry in map(lexicon.get, (surface.lower(), surface.lower()[:-3])):
            if entry and entry.source == "user":
                return entry
    best = None
    for spelling in _spellings(surface, tokens):
        entry = lexicon.get(spelling.lower())
        if entry and entry.readings:
            if entry.source != "wordnet":
                return entry
            best = best or entry
    return best


def _noun(lexicon: Lexicon, surface: str, tokens: tuple[Token, ...]) -> Lexeme:
    entry = noun_entry(lexicon, surface, tokens)
    lemma = entry.lemma if entry else surface
    key = lemma.lower()
    if len(tokens) == 1 and tokens[0].pos2 != "固有名詞" and not surface.isascii():
        key = tokens[0].lemma
        if (entry is None or entry.source != "user") and _HIRAGANA.fullmatch(surface) and to_katakana(surface) == key:
            lemma = key  # らーめん
    telling = entry or noun_entry(lexicon, tokens[-1].surface, tokens[-1:])
    category = telling.readings[0].category if telling else ""
    return Lexeme(surface, lemma, "noun", tokens, entry, entry is None, key, category)


def make_lexeme(lexicon: Lexicon, surface: str, tokens: tuple[Token, ...], pos: Pos | None) -> Lexeme:
    """Without `pos`, the word is the one token."""
    head = tokens[-1]
    pos = pos or token_pos(head)
    if pos == "affix" and surface > "ヿ" and head.lemma not in _TITLES and noun_entry(lexicon, surface, tokens):
        pos = "noun"  # With nothing to attach to, it is the noun that is written the same: 一日|雨.
    if pos == "noun":
        noun = _noun(lexicon, surface, tokens)
        is_listed = len(tokens) == 1 and (lexicon.get(head.base) or lexicon.get(head.lemma)) is not None
        if not (noun.unknown and is_listed and head.pos3 in NOUN_LIKE):
            return noun
        pos = NOUN_LIKE[head.pos3]
    if pos == "number":
        return Lexeme(surface, surface, pos, tokens, None, False, "0" + head.lemma * (head.pos2 != "数詞"))
    if pos == "symbol":
        return Lexeme(surface, surface, pos, tokens, None, False, surface[0])
    entry = lexicon.get(head.base.lower()) or lexicon.get(head.lemma)
    is_new = entry is None and pos in ("verb", "adjective") and not (head.reading and _is_native(head))
    return Lexeme(surface, head.base, pos, tokens, entry, is_new, head.lemma)


def _is_native(token: Token) -> bool:
    """False for coinages on a katakana stem (ググる), which UniDic may know but the lexicon does not."""
    return not "ァ" <= token.lemma[0] <= "ヺ"
