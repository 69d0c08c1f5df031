"""A yes or a no that is given in the question's own words: 「初めてです」, 「個室はいりません」, 「ありません」."""

import re

from dialog_nlu.dialogue.patterns import Utterance, claims
from dialog_nlu.dialogue.patterns.phrases import Phrase
from dialog_nlu.dialogue.phrases import Answer
from dialog_nlu.model import Analysis

_WANTED = frozenset("為る 願う 致す 下さる 欲しい 希望 要る 居る 必要 有る 御座る 無い 良い 大丈夫".split())
_TAKING_UP = frozenset("入る 付ける 使う 利用 頼む 貰う 申し込む".split())
"""These answer an offer, whatever verb it was made with."""
_UNWANTED = frozenset("不要 無し 結構 止める 辞める".split())
_ONLY_POLITE = frozenset("良い 大丈夫".split())
_FILLERS = frozenset("矢張り 特に 実 今回 済む 未だ 是非 全然".split())
_WITH = ("付き", "つき", "あり", "有り")
_UNSURE = claims.UNREAL | claims.CONDITIONAL
_NEGATIVE_QUESTION = re.compile("(?:ない|ません|なかった)(?:です|でしょう|でした)?[かね?？]")


def echoed_answer(utterance: Utterance, question: Analysis, *, is_asked: bool) -> Answer | None:
    """To a question that was not the last, only an answer that has one of its words counts."""
    if utterance.is_question or _NEGATIVE_QUESTION.search(question.text):
        return None
    phrases = [p for p in utterance.view().phrases if p.word.pos != "interjection" and _lemma(p) not in _FILLERS]
    asked_about = {form for word in question.words for token in word.tokens for form in (token.lemma, token.surface)}
    general = _WANTED | _UNWANTED | (_TAKING_UP - asked_about)
    own = [phrase for phrase in phrases if _lemma(phrase) not in general]
    if not phrases or not (own or is_asked):
        return None
    tokens = [token for phrase in own for token in phrase.word.tokens if token.surface not in _WITH]
    if not all(token.lemma in asked_about or token.surface in asked_about for token in tokens):
        return None
    denials = sum(bool(phrase.claim & claims.NEGATIVE) or _lemma(phrase) in _UNWANTED for phrase in phrases)
    if denials:
        return "deny" if denials == 1 else None
    # 「個室がいい」 wants one, and 「個室はいいです」 as often does not.
    is_unclear = _lemma(phrases[-1]) in _ONLY_POLITE and not (own and {"が", "で"} & set(own[-1].particles))
    is_unsure = "かも" in utterance.analysis.text or any(phrase.claim & _UNSURE for phrase in phrases)
    return None if is_unclear or is_unsure or "は" in phrases[-1].particles else "affirm"


def _lemma(phrase: Phrase) -> str:
    return next((token.lemma for token in phrase.word.tokens if token.pos1 != "接頭辞"), "")
