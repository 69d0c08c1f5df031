"""One turn: the utterance, what is known about it, and the names that a bot's files can read."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from dialog_nlu.dialogue.actions import Action
from dialog_nlu.dialogue.conversation import Conversation
from dialog_nlu.dialogue.definition import Definition, Rule
from dialog_nlu.dialogue.patterns import Slot, SlotValue, Utterance
from dialog_nlu.dialogue.payloads import Payload
from dialog_nlu.dialogue.phrases import short_answers
from dialog_nlu.dialogue.reply import ActionRun, Message
from dialog_nlu.dialogue.understanding import Intent, Understanding, payload_intent


class TurnFailed(Exception):
    """The turn is given up: the conversation stays as it was, and the user gets the error reply."""


class Request(NamedTuple):
    text: str
    conversation: str
    message_id: str | None
    metadata: Mapping[str, Any]
    now: datetime


class Setup(NamedTuple):
    """What stays the same from turn to turn."""

    bot: Definition
    understanding: Understanding
    actions: Mapping[str, Action]
    seed: int | None

    def names_of(self, kind: str) -> set[str]:
        """Every name that a `slot` or a `variable` has in the bot's files."""
        bot = self.bot
        if kind == "variable":
            return {*bot.variables, *bot.assigned}
        of_rules = (name for rule in bot.rules.values() for name in rule.slot_types)
        return {*self.understanding.entities, *of_rules, *(name for form in bot.forms.values() for name in form.slots)}


@dataclass
class Turn:
    setup: Setup
    request: Request
    conversation: Conversation
    utterance: Utterance
    payload: Payload | None = None
    taught: Slot | None = None
    position: str = ""
    """The state or form in which the utterance was read."""
    messages: list[Message] = field(default_factory=list)
    rule: str | None = None
    slots: Mapping[str, SlotValue] = field(default_factory=dict)
    actions_run: list[ActionRun] = field(default_factory=list)
    winner: Any = None
    """The rule's `Candidate`, or what a form did, in words."""
    refused: dict[Rule, str] = field(default_factory=dict)
    """Rules that were triggered and did not apply, with the reason."""

    @property
    def bot(self) -> Definition:
        return self.setup.bot

    @cached_property
    def answers(self) -> tuple[str, ...]:
        """The built-in intents that the utterance has."""
        if self.payload:
            return (self.payload.intent,)
        return short_answers(self.utterance.analysis, self.utterance.is_question)

    @cached_property
    def intent(self) -> Intent | None:
        """The best guess, however unsure."""
        if self.payload:
            return payload_intent(self.payload, self.request.text)
        return self.setup.understanding.intent(self.utterance.analysis)

    def fact(self, name: str) -> Any:
        """The value of a built-in name."""
        now = self.request.now
        match name:
            case "text":
                return self.request.text
            case "question":
                return self.utterance.is_question
            case "taught":
                return self.taught
            case "state":
                return self.position
            case "turn":
                return self.conversation.turn
            case "today":
                return now.date().isoformat()
            case "now":
                return now.isoformat(timespec="minutes")[:16]
            case "hour":
                return now.hour
            case "metadata":
                return self.request.metadata
        return None


class Scope(NamedTuple):
    """Call it with a name to get the name's value."""

    turn: Turn
    slots: Mapping[str, SlotValue] = {}
    declared: Collection[str] = ()
    """Slots that might have been filled. One that is not hides a variable of its name, which would be stale."""
    confidence: float | None = None
    results: Mapping[str, Any] = {}
    """What the action returned."""
    assigned: Mapping[str, Any] = {}
    """Variables that are about to be set."""

    def __call__(self, name: str) -> Any:
        if name in self.results:
            return self.results[name]
        if name in self.slots or name in self.declared:
            return self.slots.get(name)
        for variables in (self.assigned, self.turn.conversation.variables, self.turn.bot.variables):
            if name in variables:
                return variables[name]
        return self.confidence if name == "confidence" else self.turn.fact(name)
