"""Finding the mistakes in forms that would show only in a conversation."""

from datetime import datetime

from dialog_nlu.dialogue.conversation import Conversation
from dialog_nlu.dialogue.definition import Form, FormSlot, Response
from dialog_nlu.dialogue.forms.filling import Filling
from dialog_nlu.dialogue.forms.open_answers import declines, yes_or_no
from dialog_nlu.dialogue.forms.steering import steering
from dialog_nlu.dialogue.manager import listen
from dialog_nlu.dialogue.patterns import match
from dialog_nlu.dialogue.reading.problems import Problems
from dialog_nlu.dialogue.selection import choose
from dialog_nlu.dialogue.templates import Template
from dialog_nlu.dialogue.turn import Request, Setup
from dialog_nlu.text.normalize import MAX_TEXT_LENGTH


def check_forms(setup: Setup, problems: Problems) -> None:
    for form in setup.bot.forms.values():
        unsure = {slot.name for slot in form.slots.values() if slot.is_optional or slot.condition}
        for what, response in (("confirm", form.confirmation), ("say", form.completion)):
            if problem := _needs(response, unsure):
                problems.error(form.place, f"the form's `{what}` {problem}")
        if form.completion == Response():
            problems.warn(form.place, f"the form {form.name!r} ends in silence: give it `say`, `do` or `goto`")
        names = list(form.slots)
        for number, slot in enumerate(form.slots.values()):
            unfilled = set(names[number:]) | (unsure if slot.condition is None else set())
            if problem := _needs(slot.question, unfilled):
                problems.error(slot.place, f"the question for {slot.name!r} {problem}")
            for sent in _button_texts(slot):
                if not _is_understood(setup, form, slot, sent):
                    fix = "give the button a payload, or a title of that type"
                    problems.warn(
                        slot.place, f"the button {sent!r} is no {slot.type_name}, and no rule takes it: {fix}"
                    )


def _needs(response: Response | None, unfilled: set[str]) -> str | None:
    if not (name := response and response.always_needs(unfilled)):
        return None
    return f'needs {name!r}, which may stay unfilled: write {{{name} or "なし"}}, or add a variant without it'


def _button_texts(slot: FormSlot) -> list[str]:
    """What its buttons send, where that is a fixed text."""
    sent = [button.payload for saying in (slot.question or Response()).sayings for button in saying.buttons]
    return [text.source[:MAX_TEXT_LENGTH] for text in sent if isinstance(text, Template) and not text.expressions]


def _is_understood(setup: Setup, form: Form, slot: FormSlot, text: str) -> bool:
    conversation = Conversation("")
    opened = conversation.open(form)
    opened.asked = slot.name
    turn = listen(setup, Request(text, "", None, {}, datetime.now(setup.bot.zone)), conversation)
    if slot.type_name in ("text", "noun") or steering(text) or "cancel" in turn.answers:
        return True
    if (slot.is_optional and declines(turn, slot)) or (slot.type is None and yes_or_no(turn, slot, is_asked=True)):
        return True
    cancels = any(match(pattern, turn.utterance) for pattern in form.cancel_patterns or ())
    return bool(cancels or Filling(turn, opened, {}).values or choose(turn, {}) or turn.refused)
