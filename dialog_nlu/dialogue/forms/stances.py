"""Whether a value is asked for, or only spoken of: in 「明日は無理なので明後日で」, 明日 is not the date."""

import re
from collections.abc import Sequence
from enum import IntEnum

from dialog_nlu.dialogue.forms.revisions import changes_count
from dialog_nlu.dialogue.patterns import Slot, SlotType, Utterance, claims
from dialog_nlu.dialogue.patterns.phrases import Phrase


class Stance(IntEnum):
    """The higher has the better claim to a slot."""

    REFUSED = 0
    """明日は無理, エビは食べられない"""
    BESIDE_THE_POINT = 1
    """前回は4人でした, and the 明日 of 明日の朝は無理"""
    PAST = 2
    """今日不在票が入ってました"""
    MENTIONED = 3
    """9時には帰ります, 1人は子供です"""
    CHOSEN = 4


_LONGEST_CLAUSE = 9
_UNWANTED = frozenset("苦手 嫌い 大嫌い アレルギー 以外 除く 抜く 外す".split())
_UNWANTED_TOPIC = frozenset("無理 駄目 止める 辞める キャンセル NG 厳しい 難しい".split())
_BUSY = frozenset("不在 留守 悪い 忙しい 用事 仕事 会議 出張 先約 予定 一寸".split())
_TASTES = frozenset("食べる 飲む 好き 欲しい".split())
_NO_OBJECTION = frozenset("問題 構う".split())
_CHOOSING = frozenset("為る 成る 願う 良い 大丈夫 行く 伺う 参る 来る 頼む 下さる 致す 空く".split())
_CHANGING = frozenset("成る 増える 減る 間違える 決まる 変わる".split())
_ASKING = claims.DESIRE | claims.WISH | claims.REQUEST | claims.VOLITION | claims.PERMISSION
_OTHER_OCCASION = re.compile("(?:前回|以前|この前|前は|いつもは|普段)[^、。]{0,8}$")
_AGAIN = re.compile("同じ|同様|通り|どおり")


def stances_on(values: list[Slot], kind: SlotType, utterance: Utterance) -> list[Stance]:
    """`values` are those that `kind` found in the utterance."""
    phrases = utterance.view(kind.spans(utterance)).phrases
    index_at = {phrase.word.start: index for index, phrase in enumerate(phrases)}
    starts = (index_at.get(value.start, len(phrases)) for value in values)
    clauses = (_clause(phrases[start : start + _LONGEST_CLAUSE]) for start in starts)
    return [_stance(value, clause, utterance.analysis.text) for value, clause in zip(values, clauses, strict=True)]


def _stance(value: Slot, clause: list[Phrase], text: str) -> Stance:
    if not clause or changes_count(value, text):
        return Stance.CHOSEN
    own, last = clause[0], clause[-1]
    occasion = _OTHER_OCCASION.search(text, max(0, value.start - 12), value.start)
    if occasion and not _AGAIN.search(occasion[0]):
        return Stance.BESIDE_THE_POINT
    if last is own or (last.question and last.ends_sentence):
        return Stance.CHOSEN
    lemmas = {phrase.word.tokens[0].lemma for phrase in clause[1:]}
    if _is_refused(value, clause, lemmas):
        return Stance.BESIDE_THE_POINT if "の" in own.particles else Stance.REFUSED
    if last.claim & _ASKING and last.role == "closing":
        return Stance.CHOSEN
    if last.claim & claims.PAST and lemmas.isdisjoint(_CHANGING):
        return Stance.PAST
    is_some_of_them = value.unit is not None and "は" in own.particles
    is_plain = last.role in ("argument", "modifier") or "で" in own.particles or "しか" in own.particles
    is_choice = not lemmas.isdisjoint(_CHOOSING) and not last.claim & claims.NEGATIVE
    is_answer = last.head == "noun" and "は" not in own.particles
    return Stance.CHOSEN if (is_plain or is_choice or is_answer) and not is_some_of_them else Stance.MENTIONED


def preferred(values: list[Slot], kind: SlotType, utterance: Utterance) -> Slot:
    """The first of those with the best claim."""
    stances = stances_on(values, kind, utterance) if len(values) > 1 else [Stance.CHOSEN]
    return values[stances.index(max(stances))]


def _clause(phrases: Sequence[Phrase]) -> list[Phrase]:
    """The first phrase, and those after it up to what is said of it."""
    for count, phrase in enumerate(phrases, 1):
        is_condition = phrase.head == "noun" and "と" in phrase.particles  # 7時だと間に合わない
        is_break = phrase.comma and not {"は", "も", "と", "に"} & set(phrase.particles)
        if phrase.ends_sentence or is_break or (phrase.role in ("closing", "linked") and not is_condition):
            return list(phrases[:count])
    return list(phrases)


def _is_refused(value: Slot, clause: list[Phrase], lemmas: set[str]) -> bool:
    own, last = clause[0], clause[-1]
    if own.particles == ("で",) or "しか" in own.particles or not (value.category or value.unit):
        return False
    marked = next((phrase for phrase in clause if phrase.particles not in (("と",), ("や",), ("の",))), own)
    if marked is last or own.role == "closing":
        marked = own
    after = clause[clause.index(marked) + 1 :]
    is_negative = bool(last.claim & claims.NEGATIVE) and not last.claim & claims.OBLIGATION
    is_topic = not {"は", "も"}.isdisjoint(marked.particles) or marked.role == "closing"
    next_lemma = next((p.word.tokens[0].lemma for p in after if p.head or p is last or p.word.text == "以外"), "")
    was_broken = value.category != "time" and last.claim & claims.PAST  # テレビはダメでした
    is_fault = marked.particles == ("が",) or was_broken
    if next_lemma in _UNWANTED or (next_lemma in _UNWANTED_TOPIC and not is_fault):
        return not is_negative or next_lemma == "以外"
    if value.category != "time":
        return is_negative and next_lemma in _TASTES
    if is_negative:
        return is_topic and lemmas.isdisjoint(_NO_OBJECTION) and next_lemma not in _BUSY | _UNWANTED_TOPIC
    return is_topic and next_lemma in (*_BUSY, "都合") and lemmas.isdisjoint(_CHOOSING | {"休み", "休む", "終わる"})
