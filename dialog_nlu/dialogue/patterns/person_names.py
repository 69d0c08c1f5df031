"""The slot type for someone's name, which no list can hold: 「えっと、高橋で」, 「さとうと申します」."""

import re
from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from dialog_nlu.dialogue.patterns.slot import Slot
from dialog_nlu.dialogue.patterns.utterance import Utterance
from dialog_nlu.dialogue.patterns.value_types import Value, ValueType
from dialog_nlu.model import Word

GUESSED = 0.5
"""The confidence of an answer that only the question makes a name."""

_LONGEST = 30
_NOT, _BUT = "(?:じゃ|では)なくて?", "です(?:が|けど)"
_CLAUSE = re.compile(rf"(?:(?!{_NOT}|{_BUT})[^、,。!?\n])+(?:(?P<denied>{_NOT})|{_BUT}|(?P<asked>\?))?")
_LEAD_IN = re.compile(
    r"\s*(?:(?:あ|えー?っ?と|はい|いえ|いいえ) |じゃあ|やっぱり)?\s*(?:(?:私|わたし|わたくし|僕|俺)[はの]?)?"
    r"(お?(?:名前|なまえ|氏名|名義|苗字|名字)[はを:]? ?)?"
)
_ENDING = re.compile(
    r"(?:さん|様)?(?:((?:と|って)(?:申します|もうします|[言い]います)|の名前で.*|名義で.*)"
    r"|です(?:ですが|が|けど|よ)?|でーす|でございます|だよ|で(?:(?:お願い|おねがい)(?:します)?|予約.*)?"
    r"|に(?:して|変更|変えて).*)?(?:ですが|ですけど)?[\s.…~〜]*$"
)
_HIRAGANA = re.compile("[ぁ-ゖー ]{2,12}")
_NO_NAMES = ("activity", "time", "other", "feeling")


class PersonNameType(ValueType):
    """A name that is introduced as one, that the tokeniser knows as one, or that answers the question."""

    name, category = "person_name", "person"

    def candidates(self, text: str, utterance: Utterance) -> Iterator[Value]:
        is_label_pending = False  # 名前は山田じゃなくて山口です
        for clause in _CLAUSE.finditer(text) if len(text) <= 10 * _LONGEST else ():
            lead_in = _LEAD_IN.match(text, *clause.span())
            assert lead_in is not None
            ending = _ENDING.search(text, lead_in.end(), clause.end())
            assert ending is not None
            is_labelled = is_label_pending or bool(lead_in[1])
            is_label_pending = is_labelled and (bool(clause["denied"]) or lead_in.end() == clause.end())
            if not (clause["denied"] or (clause["asked"] and "予約" not in ending[0])):
                is_invited = is_labelled or bool(ending[1]) or utterance.expected is self
                yield from _name_in(lead_in.end(), ending.start(), utterance, is_invited, bool(ending[0]))

    def is_whole(self, value: Value, utterance: Utterance) -> bool:
        return True

    def find(self, utterance: Utterance) -> list[Slot]:
        """Those that the tokeniser knows come first: 「予約の件、高橋です」."""
        tagged = {word.start for word in utterance.analysis.words if _is_tagged([word])}
        slots = (s if s.start in tagged else replace(s, confidence=GUESSED) for s in self.values(utterance).values())
        return sorted(slots, key=lambda slot: -slot.confidence)


def _words(start: int, end: int, utterance: Utterance) -> list[Word]:
    offset_of = utterance.normalized.offset_of
    return [word for word in utterance.analysis.words if offset_of(word.start) < end and start < offset_of(word.end)]


def _name_in(start: int, end: int, utterance: Utterance, is_invited: bool, has_ending: bool) -> Iterator[Value]:
    text, words = utterance.normalized.text, _words(start, end, utterance)
    if not words or start >= end:
        return
    if not (_is_tagged(words) or (is_invited and _could_be_a_name(words, text[start:end], has_ending))):
        # サクラ商事の佐藤です
        tail = list(takewhile(lambda word: _is_tagged([word]), reversed(words)))
        if not (tail and is_invited and has_ending):
            return
        start = utterance.normalized.offset_of(tail[-1].start)
    if end - start <= _LONGEST:
        yield Value(start, end, text[start:end].strip())


def _is_tagged(words: list[Word]) -> bool:
    tokens = [token for word in words for token in word.tokens if token.lemma not in ("さん", "様")]
    return bool(tokens) and all(token.pos3 == "人名" for token in tokens)


def _could_be_a_name(words: list[Word], text: str, has_ending: bool) -> bool:
    if _HIRAGANA.fullmatch(text) and len(set(text)) > 1:
        # The tokeniser makes anything of a name in kana (いとう is a verb), but not these.
        if any(word.pos in ("interjection", "adjective", "number") or word.text in ("ない", "ませ") for word in words):
            return False
        is_grammar = any(word.pos in ("auxiliary", "particle", "adverb", "pronoun") for word in words)
        return not is_grammar or (has_ending and len(words) > 1)
    if any(word.pos not in ("noun", "affix") and word.text not in ("・", ".", "-", "'") for word in words):
        return False
    first = words[0]
    is_common = first.category in _NO_NAMES and not first.unknown and first.tokens[0].pos2 != "固有名詞"
    return first.pos != "symbol" and not (is_common and len(words) == 1 and len(text) > 1 and not text.isascii())


PERSON_NAME = PersonNameType()
