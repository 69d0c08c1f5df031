"""What a bot answers."""

from collections.abc import Mapping
from dataclasses import InitVar, dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from dialog_nlu.dialogue.patterns import SlotValue, slots_from_dict, slots_to_dict
from dialog_nlu.model import Analysis

if TYPE_CHECKING:
    from dialog_nlu.dialogue.turn import Turn


class Button(NamedTuple):
    title: str
    payload: str
    """What the client sends as the next message when the button is pressed."""


class Message(NamedTuple):
    text: str = ""
    buttons: tuple[Button, ...] = ()
    custom: dict[str, Any] | None = None

    def to_dict(self) -> dict[str, Any]:
        """The parts that it has, under the names that Rasa's REST channel uses."""
        parts = {"text": self.text, "buttons": [button._asdict() for button in self.buttons], "custom": self.custom}
        return {name: part for name, part in parts.items() if part}

    @classmethod
    def from_dict(cls, parts: Mapping[str, Any]) -> "Message":
        buttons = tuple(Button(**button) for button in parts.get("buttons", ()))
        return cls(parts.get("text", ""), buttons, parts.get("custom"))


class ActionRun(NamedTuple):
    """What one call of an action came to."""

    name: str
    results: Mapping[str, Any] | None
    """None if it failed."""
    variables: Mapping[str, Any] = {}
    """Those that it changed."""
    messages: tuple[Message, ...] = ()


@dataclass(frozen=True)
class Reply:
    messages: tuple[Message, ...]
    rule: str | None
    """The id of the rule, or the name of the form, that took the utterance; None for a fallback."""
    state: str
    """The state or form that the conversation is in after this turn."""
    slots: Mapping[str, SlotValue]
    """What the rule took; in a form, all that the form has so far."""
    analysis: Analysis = field(repr=False, compare=False)
    error: str | None = field(default=None, compare=False)
    """Why the error reply was given. It is meant for the bot's author, and is not stored or sent."""
    actions: tuple[ActionRun, ...] = field(default=(), repr=False, compare=False)
    """The actions that ran in this turn. Like `error`, they are not stored or sent."""
    turn: InitVar["Turn | None"] = None
    """What `Bot.explain` works from; None for a stored reply. It is no field, as it leads to the whole bot."""

    def __post_init__(self, turn: "Turn | None") -> None:
        vars(self)["turn"] = turn

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"turn": None}

    @property
    def text(self) -> str:
        """The texts of the messages, one a line."""
        return "\n".join(message.text for message in self.messages if message.text)

    @property
    def buttons(self) -> list[Button]:
        """Those of all the messages."""
        return [button for message in self.messages for button in message.buttons]

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "messages": [message.to_dict() for message in self.messages],
            "rule": self.rule,
            "state": self.state,
            "slots": slots_to_dict(self.slots),
        }

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any], analysis: Analysis) -> "Reply":
        messages = tuple(map(Message.from_dict, fields["messages"]))
        return cls(messages, fields["rule"], fields["state"], slots_from_dict(fields["slots"]), analysis)
