"""What takes the place of a bot's actions, which could book, charge or delete for real."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from dialog_nlu.dialogue.actions import Action, ActionCall
from dialog_nlu.dialogue.reply import ActionRun, Message
from dialog_nlu.errors import InputError
from dialog_nlu.testing.notation import json_text, json_value
from dialog_nlu.text.normalize import lookup_key
from dialog_nlu.text.suggestions import suggest

EVERY_ACTION = "*"
_VARIABLES, _SAY = "call.variables", "call.say"
_EXAMPLE = '{"number": 7}, or write `real` or `fails`'


@dataclass(frozen=True)
class StandIn:
    results: Mapping[str, Any]
    variables: Mapping[str, Any]
    messages: tuple[Message, ...]

    def __call__(self, call: ActionCall) -> Mapping[str, Any]:
        call.variables.update(self.variables)
        call.messages += self.messages
        return self.results


def _fail(_: ActionCall) -> None:
    raise RuntimeError("the script makes it fail")


def read_stand_in(written: str) -> Action | None:
    """None for the real action."""
    if lookup_key(written) in ("real", "fails"):
        return _fail if lookup_key(written) == "fails" else None
    results = json_value(written, _EXAMPLE)
    if isinstance(results, str):
        results = {_SAY: results}
    if not isinstance(results, dict):
        raise InputError(f"an action returns an object or a text: write one such as {_EXAMPLE}")
    variables, said = results.pop(_VARIABLES, {}), results.pop(_SAY, [])
    if not isinstance(variables, dict):
        raise InputError(f'"{_VARIABLES}" must be an object, as in {{"booked": true}}')
    return StandIn(results, variables, tuple(map(_message, said if isinstance(said, list) else [said])))


def _message(said: Any) -> Message:
    try:
        message = Message(said) if isinstance(said, str) else Message.from_dict(said)
        if all(isinstance(text, str) for text in (message.text, *(part for it in message.buttons for part in it))):
            return message
    except (TypeError, AttributeError):
        pass
    raise InputError(f'"{_SAY}" takes texts, or messages such as {{"text": "…", "buttons": [{{"title", "payload"}}]}}')


def written_stand_in(run: ActionRun) -> str:
    """The stand-in that does what this call did."""
    if run.results is None:
        return "fails"
    effects = {_VARIABLES: run.variables, _SAY: [message.to_dict() for message in run.messages]}
    return json_text({**run.results, **{key: effect for key, effect in effects.items() if effect}})


class Switchboard:
    """Sends each call of an action to whatever the script has put in its place by then."""

    def __init__(self, real: Mapping[str, Action]) -> None:
        self._real = real
        self._chosen: dict[str, Action] = {}
        self.unanswered: str | None = None
        """An action that was called with nothing in its place."""

    @property
    def actions(self) -> dict[str, Action]:
        return {name: partial(self._call, name) for name in self._real}

    def choose(self, name: str, stand_in: Action | None) -> None:
        if name != EVERY_ACTION and name not in self._real:
            raise InputError(f"the bot has no action {name!r}: {suggest(name, self._real)}")
        for each in self._real if name == EVERY_ACTION else (name,):
            self._chosen[each] = stand_in or self._real[each]

    def _call(self, name: str, call: ActionCall) -> Any:
        if name not in self._chosen:
            self.unanswered = name
            raise RuntimeError("it has no stand-in")
        return self._chosen[name](call)
