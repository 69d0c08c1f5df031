"""From a stored conversation and a request to the reply and what is to be stored."""

import logging
from typing import Any, NamedTuple

from dialog_nlu.dialogue.conversation import Conversation
from dialog_nlu.dialogue.manager import Manager, listen
from dialog_nlu.dialogue.reply import Reply
from dialog_nlu.dialogue.responding import say
from dialog_nlu.dialogue.turn import Request, Scope, Setup, Turn, TurnFailed
from dialog_nlu.store.base import Turn as StoredTurn

_logger = logging.getLogger("dialog_nlu")


class Answer(NamedTuple):
    stored: StoredTurn
    reply: Reply


def answer_turn(setup: Setup, request: Request, stored: StoredTurn) -> Reply:
    """Sets the new state and reply on `stored`."""
    if stored.reply is not None:
        return Reply.from_dict(stored.reply, setup.understanding.analyzer.analyze(request.text))
    turn, error = listen(setup, request, Conversation.restore(stored.state, setup.bot)), None
    try:
        Manager(turn).run()
    except TurnFailed as failure:
        error = str(failure)
        # A terminal gets one line; an application that has set up logging gets the traceback too.
        _logger.error("%s", error, exc_info=failure.__cause__ if _logger.hasHandlers() else None)
        _give_up(turn, stored.state)
    position, analysis, actions = turn.conversation.position, turn.utterance.analysis, tuple(turn.actions_run)
    reply = Reply(tuple(turn.messages), turn.rule, position, turn.slots, analysis, error, actions, turn)
    stored.state = turn.conversation.to_dict()
    if request.message_id is not None:
        stored.reply = reply.to_dict()
    return reply


def _give_up(turn: Turn, state_before: dict[str, Any] | None) -> None:
    salt = turn.conversation.salt
    turn.conversation, turn.messages = Conversation.restore(state_before, turn.bot), []
    turn.conversation.salt = salt  # So that trying again gives the action the same idempotency key.
    say(turn.bot.error, Scope(turn))
