"""Denials in a running form: 「サラダはいらない」 takes a value back, and 「予約しません」 calls it off."""

from dialog_nlu.dialogue.conversation import OpenForm
from dialog_nlu.dialogue.patterns import Utterance
from dialog_nlu.dialogue.patterns.phrases import is_denied
from dialog_nlu.dialogue.turn import Turn
from dialog_nlu.model import Analysis, Word


def denied_nouns(utterance: Utterance) -> list[Word]:
    phrases = utterance.view().phrases
    nouns = ((index, phrase) for index, phrase in enumerate(phrases) if phrase.head == "noun" and not phrase.question)
    return [phrase.word for index, phrase in nouns if is_denied(phrases, index)]


def denies_purpose(turn: Turn, opened: OpenForm, denied: list[Word]) -> bool:
    """Whether the utterance ends by denying a word that would by itself start this form."""
    for word in denied:
        if any(phrase.word == word for phrase in turn.utterance.view().phrases[-2:]):
            alone = Utterance(Analysis(word.text, (word._replace(start=0, end=len(word.text)),)), turn.request.now)
            started = turn.bot.global_rules.by_pattern.matches(alone)
            if any(rule.response.goto == opened.form.name and not found.slots for rule, found in started):
                return True
    return False
