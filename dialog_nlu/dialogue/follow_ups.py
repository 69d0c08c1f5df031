"""The question of a rule's `next`, which is asked again after the user has asked something else."""

from typing import Any

from dialog_nlu.dialogue.patterns import claims
from dialog_nlu.dialogue.reply import Message
from dialog_nlu.dialogue.turn import Turn

_FINDING_OUT = frozenset(("知る", "聞く", "見る"))
_ASKS_BACK = ("?", "？", "か。", "か")


def keep_question(turn: Turn) -> None:
    """The last message, less its `custom`, which a client may act on."""
    if asked := next((message for message in reversed(turn.messages) if message.text or message.buttons), None):
        turn.conversation.question = asked._replace(custom=None).to_dict()


def interrupted_question(turn: Turn, question: dict[str, Any] | None) -> Message | None:
    """Once a global rule has answered: the question to go back to, unless either side has moved on."""
    if question is None or not _asks_something(turn):
        return None
    last = turn.messages[-1] if turn.messages else None
    return None if last and last.text.rstrip().endswith(_ASKS_BACK) else Message.from_dict(question)


def _asks_something(turn: Turn) -> bool:
    """「料金はいくら？」, 「料金を教えて」, 「料金が知りたい」, a bare 「料金」, or a button."""
    phrases = turn.utterance.view().phrases
    if turn.utterance.is_question or all(phrase.role == "argument" for phrase in phrases):
        return True
    return any(
        phrase.claim & claims.REQUEST or (phrase.claim & claims.DESIRE and not phrase.keys.isdisjoint(_FINDING_OUT))
        for phrase in phrases
    )
