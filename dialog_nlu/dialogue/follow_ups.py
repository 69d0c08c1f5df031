"""The question of a rule's `next`, which is asked again after the user has asked something else."""

from typing import Any

from dialog_nlu.dialogue.patterns import SlotValue, claims, slots_from_dict
from dialog_nlu.dialogue.reply import Message
from dialog_nlu.dialogue.turn import Turn

_QUESTION = "?"
"""Its key among the carried slots, which last exactly as long. No slot can have this name."""
_FINDING_OUT = frozenset(("知る", "聞く", "見る"))
_ASKS_BACK = ("?", "？", "か。", "か")


def keep_question(turn: Turn) -> None:
    """The last message, less its `custom`, which a client may act on."""
    if asked := next((message for message in reversed(turn.messages) if message.text or message.buttons), None):
        turn.conversation.carried |= {_QUESTION: asked._replace(custom=None).to_dict()}


def carried_slots(carried: dict[str, Any]) -> dict[str, SlotValue]:
    return slots_from_dict({name: value for name, value in carried.items() if name != _QUESTION}) if carried else {}


def interrupted_question(turn: Turn, carried: dict[str, Any]) -> Message | None:
    """Once a global rule has answered: the question to go back to, unless either side has moved on."""
    if _QUESTION not in carried or not _asks_something(turn):
        return None
    last = turn.messages[-1] if turn.messages else None
    return None if last and last.text.rstrip().endswith(_ASKS_BACK) else Message.from_dict(carried[_QUESTION])


def _asks_something(turn: Turn) -> bool:
    """「料金はいくら？」, 「料金を教えて」, 「料金が知りたい」, a bare 「料金」, or a button."""
    phrases = turn.utterance.view().phrases
    if turn.utterance.is_question or all(phrase.role == "argument" for phrase in phrases):
        return True
    return any(
        phrase.claim & claims.REQUEST or (phrase.claim & claims.DESIRE and not phrase.keys.isdisjoint(_FINDING_OUT))
        for phrase in phrases
    )
