"""What an utterance says to a form besides values: the slots that it names, and wishes added to a yes."""

import re

from dialog_nlu.dialogue.forms.filling import Filling
from dialog_nlu.dialogue.forms.steering import is_courtesy
from dialog_nlu.dialogue.patterns import Match
from dialog_nlu.dialogue.phrases import leaves_unchanged
from dialog_nlu.dialogue.values import each, overlaps
from dialog_nlu.text.normalize import lookup_key

_IS_WRONG = re.compile("[がはも]?(?:違|ちが)")
_ABOUT_A_CHANGE = frozenset("為る 願う 下さる 違う 直す 止める 要る 無い".split())
_OF_A_REVISION = _ABOUT_A_CHANGE.union(
    "成る 良い 致す 済む 御免 貰う 頂く 出来る 欲しい 方".split(),
    "変更 変える 訂正 間違える 増える 増やす 減る 減らす 追加".split(),
)


def slots_named(filling: Filling) -> tuple[str, ...]:
    """Those that the user names without a new value: 「時間を変更したい」, but not 「時間に遅れそうです」."""
    turn, opened = filling.turn, filling.opened
    if filling.values or (turn.utterance.is_question and not filling.correcting):
        return ()
    text, slots = lookup_key(turn.request.text), opened.form.slots
    labels = [(name, label) for name in (*opened.slots, *opened.declined) for label in slots[name].labels]
    if not filling.correcting:
        predicates = (word for word in turn.utterance.analysis.words if word.pos in ("verb", "adjective"))
        is_expected = opened.asked is None or "cancel" in turn.answers
        if not is_expected or any(word.tokens[0].lemma not in _ABOUT_A_CHANGE for word in predicates):
            labels = [(name, label) for name, label in labels if _IS_WRONG.match(text.partition(label)[2])]
    return tuple(dict.fromkeys(name for name, label in labels if _names_to_change(label, text)))


def _names_to_change(label: str, text: str) -> bool:
    before, found, after = text.partition(label)
    return bool(found) and not before[-1:].isnumeric() and not leaves_unchanged(after)


def only_revises(filling: Filling) -> bool:
    """「やっぱり4人で」 is no answer, even where any text is one. 「昨日から咳が増えた」 is."""
    sieve = filling.sieve
    if not (filling.correcting and (filling.values or sieve.kept or sieve.periods or slots_named(filling))):
        return False
    opened = filling.opened
    known = [one.text for value in opened.slots.values() for one in each(value)]
    known += (label for slot in opened.form.slots.values() for label in slot.labels)
    return all(
        word.pos not in ("noun", "verb", "adjective")
        or overlaps(word.start, word.end, {**sieve.periods, **filling.values})
        or not _OF_A_REVISION.isdisjoint(token.lemma for token in word.tokens)
        or any(word.text in text or text in word.text for text in known)
        for word in filling.turn.utterance.analysis.words
    )


def adds_something(filling: Filling, trigger: object) -> bool:
    """Whether a yes comes with something that the form has not understood: 「はい、個室でお願いします」.

    `trigger` is that of a rule which starts this form, and whose words are thus nothing new.
    """
    turn = filling.turn
    text, words = turn.utterance.analysis.text, turn.utterance.analysis.words
    question = turn.conversation.history[-1] if turn.conversation.history else ""
    return any(
        word.pos in ("noun", "number")
        and not (word.text in question or is_courtesy(word.text) or overlaps(word.start, word.end, filling.values))
        and not (isinstance(trigger, Match) and trigger.start <= word.start < trigger.end)
        and not text.endswith(("その", "この", "ちらの"), 0, word.start)
        and not (word.category == "activity" and text.startswith(("し", "す", "お願い", "をお願い"), word.end))
        for word in words
    )
