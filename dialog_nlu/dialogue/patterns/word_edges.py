"""Telling a number or a date from the same characters inside another word: 一緒, 千葉, にほん, 明日香."""

import re
from bisect import bisect_right

from dialog_nlu.dialogue.patterns.utterance import Utterance
from dialog_nlu.model import Token, Word

_NUMERAL = re.compile("[〇零一二三四五六七八九十百千万億兆壱弐参]")
_COUNTED_NOUN = re.compile("[一二三四五六七八九十]+(?:人|つ|日|歳|杯|昨日)|零時|一昨")
_HIRAGANA = re.compile("[ぁ-ゖ]")
_AFTER_A_KANA_VALUE = re.compile(
    "[^ぁ-ゖー]|$|[でにはがをもとのだかね]|[くぐ]らい|ほど|ごろ|まで|さま|な[のんら]|じゃ|しか|よ(?![ぁ-ゖ])|[くお][だね]|い[まる]"
)


def _token_at(offset: int, utterance: Utterance) -> tuple[int, Token, Word, int]:
    """The token that covers an offset of the normalised text, with its start, its word and the word's start."""
    if "tokens" not in utterance.found:
        text, position, rows = utterance.normalized.text, 0, []
        for word in utterance.analysis.words:
            word_start = position = utterance.normalized.offset_of(word.start)
            for token in word.tokens:
                position = max(position, text.find(token.surface, position, position + len(token.surface) + 2))
                rows.append((position, token, word, word_start))
                position += len(token.surface)
        utterance.found["tokens"] = rows
    table: list[tuple[int, Token, Word, int]] = utterance.found["tokens"]
    return table[max(0, bisect_right(table, offset, key=lambda row: row[0]) - 1)]


def stands_alone(start: int, end: int, utterance: Utterance) -> bool:
    """Whether a value found in the normalised text is not just a part, or another reading, of some word."""
    text = utterance.normalized.text
    first_start, first, word, word_start = _token_at(start, utterance)
    last_start, last, _, _ = _token_at(end - 1, utterance)
    word_start += word.tokens[0].lemma == "御"
    is_longer_word = word_start < start or utterance.normalized.offset_of(word.end) > end
    if word.pos == "symbol" and is_longer_word and len(word.text) > 4:  # A URL or an address.
        return False
    if text[start].isascii():
        is_in_a_name = word.pos == "noun" and word_start < start and text[start - 1].isascii()
        is_in_a_known_word = word.pos == "noun" and is_longer_word and not word.unknown
        return not ((is_in_a_name and text[start - 1] not in "T,~") or is_in_a_known_word)
    if _HIRAGANA.match(text, start):
        return _is_kana_value(start, end, utterance)
    ends_with_token = last_start + len(last.surface) == end or _HIRAGANA.match(text, end - 1) is not None
    if first_start != start or not ends_with_token:
        return False
    if not _NUMERAL.match(text, start):
        return True
    if word.pos == "noun" and is_longer_word and not word.unknown:
        return False
    return first.pos2 == "数詞" or (first.pos1 == "名詞" and _COUNTED_NOUN.fullmatch(first.surface) is not None)


def _is_kana_value(start: int, end: int, utterance: Utterance) -> bool:
    """The tokeniser cuts kana numbers anywhere (ろくに|ん), so what stands around them has to decide."""
    text = utterance.normalized.text
    first_start, first, _, _ = _token_at(start, utterance)
    first_end = first_start + len(first.surface)
    if text[start:end] == "いっぱい" and utterance.expected is None:  # Nearly always "a lot".
        return False
    if first_start != start and not (start - first_start == 1 and first.surface[0] in "はがをでにのと"):
        return False
    counts_people = text.endswith(("にん", "めい"), start, end) and not text.startswith("ににん", start)
    if first_end >= end and first.reading and not (counts_people and first_end == end and text[end - 1] == "ん"):
        return first_end == end and (first.pos3 == "副詞可能" or _NUMERAL.match(first.lemma) is not None)
    if start and text[start - 1].isalpha() and not counts_people:
        _, previous, _, _ = _token_at(start - 1, utterance)
        # 駅に来い, 田中さんに: the first syllable belongs to the word before.
        if first.pos1 in ("助詞", "助動詞", "接尾辞") and previous.pos1 not in ("助詞", "感動詞", "接続詞"):
            return False
    return _AFTER_A_KANA_VALUE.match(text, end) is not None
