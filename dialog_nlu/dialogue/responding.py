"""Carrying out a response: its action, its assignments and its messages."""

import json
from collections.abc import Awaitable, Mapping
from hashlib import blake2b
from threading import get_ident
from typing import Any

from dialog_nlu.dialogue.actions import ActionCall, describe_failure, threads_in_actions
from dialog_nlu.dialogue.definition import ButtonSpec, Response, Saying
from dialog_nlu.dialogue.payloads import Payload
from dialog_nlu.dialogue.reply import ActionRun, Button, Message
from dialog_nlu.dialogue.templates import render_data
from dialog_nlu.dialogue.turn import Scope, Turn, TurnFailed
from dialog_nlu.dialogue.values import attribute, storable


def can_respond(response: Response, scope: Scope) -> bool:
    """False if every reply needs something that is not filled. What an action will return cannot be known."""
    return response.action is not None or _settle(response, scope) is not None


def respond(response: Response, scope: Scope, owner: str) -> Response:
    """Do all but the transition, and return the response, or the case of it, that has the transition."""
    turn = scope.turn
    if response.action:
        scope = run_action(response.action, scope)
    settled = _settle(response, scope)
    if settled is None:
        raise TurnFailed(f"every reply of {owner!r} needs a value that is not filled: add a variant that needs none")
    chosen, scope = settled
    if scope.assigned:
        turn.conversation.variables = turn.conversation.variables | _copied(scope.assigned)
    say(chosen, scope)
    return chosen


def say(response: Response, scope: Scope) -> None:
    """Send each message that can be filled in."""
    for saying in response.sayings:
        text = _next_variant(saying, scope) if saying.variants else ""
        if text is not None:
            buttons = tuple(button for spec in saying.buttons if (button := _button(spec, scope)))
            custom = saying.custom and _copied(render_data(saying.custom, scope))
            if text or buttons or custom:
                scope.turn.messages.append(Message(text, buttons, custom))


def _copied(data: Any) -> Any:
    try:
        return storable(data)
    except (TypeError, ValueError, RecursionError) as error:
        raise TurnFailed(f"a value for `set`, `custom` or a payload is not JSON: {error}") from error


def _settle(response: Response, scope: Scope) -> tuple[Response, Scope] | None:
    """The first case that holds and can be said, or else the response itself, with the variables as they will be."""
    if response.assignments:
        values = {name: render_data(value, scope) for name, value in response.assignments}
        scope = scope._replace(assigned={**scope.assigned, **values})
    for condition, case in response.cases:
        if condition is None or condition.holds(scope):
            settled = _settle(case, scope)
            # After an action, going on to the next case could report a success for a failure.
            if settled or response.action:
                return settled
    if (variants := response.variants) and all(variant.render(scope) is None for variant in variants):
        return None
    if response.cases and not (response.sayings or response.goto or response.action):
        return None
    return response, scope


def _next_variant(saying: Saying, scope: Scope) -> str | None:
    """Every variant that can be filled in is used before any is repeated, and none twice in a row."""
    if len(saying.variants) == 1:
        return saying.variants[0].render(scope)
    conversation, seed = scope.turn.conversation, scope.turn.setup.seed
    used = conversation.said.get(saying.key, [])
    chance = int(_digest(f"{conversation.salt if seed is None else seed} {saying.key} {used}"), 16)
    heard = set(used)
    fresh = [index for index in range(len(saying.variants)) if index not in heard]
    for group, before in ((fresh, used), (used[:-1], []), (used[-1:], used[:-1])):
        for step in range(len(group)):
            index = group[(chance + step) % len(group)]
            if index < len(saying.variants) and (text := saying.variants[index].render(scope)) is not None:
                conversation.said = conversation.said | {saying.key: [*before, index]}
                return text
    return None


def _button(spec: ButtonSpec, scope: Scope) -> Button | None:
    title, payload = spec.title.render(scope), spec.payload
    if isinstance(payload, Payload):
        slots = _copied(render_data(payload.slots, scope))
        sent = None if None in slots.values() else str(Payload(payload.intent, slots))
    else:
        sent = payload.render(scope)
    return Button(title, sent) if title and sent else None


def run_action(name: str, scope: Scope) -> Scope:
    """Call an action, and return the scope with its results."""
    turn = scope.turn
    action, request, first_values = turn.setup.actions[name], turn.request, turn.bot.variables
    before = first_values | turn.conversation.variables
    variables = storable(before)
    key = _idempotency_key(turn, name, scope)
    call = ActionCall(
        dict(scope.slots), variables, request.metadata, request.conversation, key, request.now, turn.utterance.analysis
    )
    threads_in_actions.add(get_ident())
    try:
        results = action(call)
        if isinstance(results, Awaitable):
            from dialog_nlu.dialogue.concurrency import result_of

            results = result_of(results)
        if isinstance(results, str):
            call.say(results)
        elif results is not None and not isinstance(results, Mapping):
            raise TypeError(f"it returned {type(results).__name__}: return a dict, a text or nothing")
        scope = scope._replace(results=storable(results) if isinstance(results, Mapping) else {})
        turn.conversation.variables = dict.fromkeys(first_values) | storable(call.variables)
    except (Exception, SystemExit) as error:
        turn.actions_run.append(ActionRun(name, None))
        raise TurnFailed(describe_failure(name, action, error)) from error
    finally:
        threads_in_actions.discard(get_ident())
    after = dict.fromkeys(before) | turn.conversation.variables
    changed = {key: value for key, value in after.items() if value != before.get(key)}
    turn.actions_run.append(ActionRun(name, scope.results, changed, tuple(call.messages)))
    turn.messages += call.messages
    return scope


def _idempotency_key(turn: Turn, action: str, scope: Scope) -> str:
    """Made of what a repeat of the turn has in common with it. A value such as 明日's could differ; its text cannot."""
    conversation, request = turn.conversation, turn.request
    occasion = [conversation.salt, conversation.turn] if request.message_id is None else request.message_id
    texts = {name: attribute(slot, "text") for name, slot in scope.slots.items()}
    return _digest(json.dumps([request.conversation, occasion, action, len(turn.actions_run), texts], sort_keys=True))


def _digest(text: str) -> str:
    return blake2b(text.encode(errors="surrogatepass"), digest_size=16).hexdigest()
