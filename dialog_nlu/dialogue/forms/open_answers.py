"""Answers that no search of the utterance finds: free text, a yes or a no, and "none"."""

import re

from msgspec.structs import replace

from dialog_nlu.dialogue.definition import FormSlot
from dialog_nlu.dialogue.forms.echoes import echoed_answer
from dialog_nlu.dialogue.forms.steering import gives_nothing, turns_down
from dialog_nlu.dialogue.patterns import Slot
from dialog_nlu.dialogue.patterns.value_types import TEXT
from dialog_nlu.dialogue.phrases import may_decline
from dialog_nlu.dialogue.turn import Turn

_COPULA = re.compile(r"(?:です|で(?:お願い|おねがい)します|と(?:申|もう|言|い)[しい]ます)[。.!！\s]*$")
_NOBODY = re.compile("(?:(.{1,10})は)?(?:いません|いない|おりません|なし)(?:です)?[。!！]?")
_BEFORE_A_LABEL = re.compile("(?:(?:やっぱり?|あ|いえ|いいえ|すみません)[、 ]?)*[おご]?")
_SAYS_NOTHING_NEW = re.compile("そのまま|このまま|同じ|それで|大丈夫|合って|違|間違|変|あとで|後で")


def yes_or_no(turn: Turn, slot: FormSlot, *, is_asked: bool) -> Slot | None:
    """What the utterance answers to the question of a yes_no slot."""
    text, said = turn.request.text, None
    if is_asked:
        said = next((answer for answer in turn.answers if answer in ("affirm", "deny")), None)
        said = "deny" if turns_down(text) else None if may_decline(text) else said
    if not said and not turn.payload:
        said = _echoed(turn, slot, is_asked=is_asked)
    return Slot(text, "はい" if said == "affirm" else "いいえ", slot.type_name, 0, len(text)) if said else None


def declines(turn: Turn, slot: FormSlot) -> bool:
    """Whether the user passes over a question that need not be answered."""
    if turn.payload:
        return "deny" in turn.answers
    if gives_nothing(turn.request.text) or turns_down(turn.request.text):
        return True
    return slot.type is not None and _echoed(turn, slot, is_asked=True) == "deny"


def _echoed(turn: Turn, slot: FormSlot, *, is_asked: bool) -> str | None:
    return echoed_answer(turn.utterance, turn.setup.understanding.analyzer.analyze(slot.wording), is_asked=is_asked)


def nobody(turn: Turn, slot: FormSlot) -> Slot | None:
    """「子供はいません」 is no people."""
    text = turn.request.text
    found = _NOBODY.fullmatch(text) if "人" in slot.units else None
    is_about_it = found and (not found[1] or found[1] in slot.wording)
    return Slot(text, 0, slot.type_name, 0, len(text), unit="人") if is_about_it else None


def text_after_label(turn: Turn, slot: FormSlot) -> Slot | None:
    """「住所は港区1-2-3です」 gives a text slot its value, whatever was asked."""
    text = turn.request.text
    lead_in = _BEFORE_A_LABEL.match(text)
    for start in {0, lead_in.end() if lead_in else 0}:
        for label in slot.labels:
            if text[start:].lower().startswith((f"{label}は", f"{label}:", f"{label}：")):
                value = TEXT.between(start + len(label) + 1, len(text), turn.utterance)
                if value and not turn.utterance.is_question and not _SAYS_NOTHING_NEW.match(value.text):
                    return without_copula(turn, value)
    return None


def without_copula(turn: Turn, value: Slot) -> Slot:
    """「山田です」 gives 山田. A sentence is kept whole."""
    ending = _COPULA.search(value.text)
    if not ending or not ending.start():
        return value
    end = value.start + ending.start()
    before = [word for word in turn.utterance.analysis.words if value.start <= word.start < end]
    if any(word.pos not in ("noun", "affix", "number") and word.text not in "-－−ー" for word in before):
        return value
    return replace(value, text=value.text[: ending.start()], value=_COPULA.sub("", str(value.value)), end=end)
