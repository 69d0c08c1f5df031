"""Denials in a running form: 「サラダはいらない」 takes a value back, and 「予約しません」 calls it off."""

from dialog_nlu.dialogue.conversation import OpenForm
from dialog_nlu.dialogue.patterns import Slot, Utterance
from dialog_nlu.dialogue.patterns.phrases import is_denied
from dialog_nlu.dialogue.turn import Turn
from dialog_nlu.dialogue.values import each
from dialog_nlu.model import Analysis, Word


def _denied_nouns(utterance: Utterance) -> list[Word]:
    phrases = utterance.view().phrases
    nouns = ((index, phrase) for index, phrase in enumerate(phrases) if phrase.head == "noun" and not phrase.question)
    return [phrase.word for index, phrase in nouns if is_denied(phrases, index)]


def withdrawn(turn: Turn, opened: OpenForm) -> dict[str, list[Slot]]:
    """Each slot that loses a value, with those that it keeps."""
    denied = {word.text for word in _denied_nouns(turn.utterance)}
    kept = {name: [one for one in each(value) if one.text not in denied] for name, value in opened.slots.items()}
    return {name: rest for name, rest in kept.items() if len(rest) < len(each(opened.slots[name]))}


def denies_purpose(turn: Turn, opened: OpenForm) -> bool:
    """Whether the utterance ends by denying a word that would by itself start this form."""
    last_phrases = [phrase.word for phrase in turn.utterance.view().phrases[-2:]]
    for word in _denied_nouns(turn.utterance):
        if word in last_phrases:
            alone = Utterance(Analysis(word.text, (word._replace(start=0, end=len(word.text)),)), turn.request.now)
            started = turn.bot.global_rules.by_pattern.matches(alone)
            if any(rule.response.goto == opened.form.name and not found.slots for rule, found in started):
                return True
    return False
