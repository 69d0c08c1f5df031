"""Whether a no passes over one question, takes a value back, or calls the whole form off."""

from msgspec.structs import replace

from dialog_nlu.dialogue.definition import FormSlot
from dialog_nlu.dialogue.forms.filling import Filling
from dialog_nlu.dialogue.forms.open_answers import declines, yes_or_no
from dialog_nlu.dialogue.forms.remarks import slots_named
from dialog_nlu.dialogue.forms.revisions import changes_count
from dialog_nlu.dialogue.forms.steering import turns_down
from dialog_nlu.dialogue.patterns import Utterance, match
from dialog_nlu.dialogue.patterns.slot_types import ClosedType
from dialog_nlu.dialogue.phrases import only_cancels
from dialog_nlu.model import Analysis


def passes_over(asked: FormSlot, filling: Filling) -> bool:
    """A no answers a yes_no question. なし is no pear, but it may be a word of the bot's own."""
    turn, has_value = filling.turn, asked.name in filling.values
    if asked.type is None:
        is_answered = has_value or yes_or_no(turn, asked, is_asked=True) is not None
    else:
        is_answered = has_value and (isinstance(asked.type, ClosedType) or bool(turn.payload))
    return not is_answered and declines(turn, asked)


def calls_off(asked: FormSlot | None, filling: Filling) -> bool:
    turn, patterns = filling.turn, filling.opened.form.cancel_patterns
    if turn.payload:
        return "cancel" in turn.answers
    if patterns is not None:
        return any(match(pattern, turn.utterance) for pattern in patterns)
    if asked and asked.type_name == "text":
        return "cancel" in turn.answers and only_cancels(turn.request.text)
    if "cancel" in turn.answers:
        return not _cancels_a_part(asked, filling)
    return _denies_purpose(filling)


def _cancels_a_part(asked: FormSlot | None, filling: Filling) -> bool:
    """「サラダはやめます」, 「1人キャンセルで」, and 「やめておきます」 to an offer, leave the rest standing."""
    turn, opened, text = filling.turn, filling.opened, filling.turn.request.text
    if filling.sieve.kept or any(changes_count(value, text) for value in filling.found):
        return True
    if only_cancels(text) and not turns_down(text):
        return False
    offers = [slot for slot in opened.form.slots.values() if slot.type is None]
    offers = [slot for slot in offers if slot is asked or slot.name in opened.slots]
    return any(yes_or_no(turn, slot, is_asked=slot is asked) for slot in offers) or bool(slots_named(filling))


def _denies_purpose(filling: Filling) -> bool:
    """Whether the utterance ends by denying a word that would by itself start this form: 「予約しません」."""
    turn = filling.turn
    for word in filling.sieve.denied:
        if any(phrase.word == word for phrase in turn.utterance.view().phrases[-2:]):
            alone = Utterance(Analysis(word.text, (replace(word, start=0, end=len(word.text)),)), turn.request.now)
            started = turn.bot.global_rules.by_pattern.matches(alone)
            if any(rule.response.goto == filling.opened.form.name and not found.slots for rule, found in started):
                return True
    return False
