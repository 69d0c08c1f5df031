"""Putting values into a form: checking each against its slot's `reject`, and acknowledging corrections."""

from dialog_nlu.dialogue.definition import FormSlot
from dialog_nlu.dialogue.forms.filling import Filling, same_value
from dialog_nlu.dialogue.forms.revisions import afternoon_reading
from dialog_nlu.dialogue.patterns import Slot
from dialog_nlu.dialogue.responding import run_action, say
from dialog_nlu.dialogue.turn import Scope
from dialog_nlu.dialogue.values import each, spoken


def accept(filling: Filling, scope: Scope) -> None:
    """`scope` sees the form's slots."""
    opened, messages = filling.opened, filling.turn.messages
    slots, form = opened.slots, opened.form
    new = {name: value for name, value in filling.values.items() if not same_value(value, slots.get(name))}
    corrected = [name for name in form.slots if name in new and name in slots]
    for name in new:
        opened.drop(name)
    slots.update(new)
    first_refusal = len(messages)
    for slot in form.slots.values():
        if slot.name in new and (later := _in_the_afternoon(slot, scope)):
            slots[slot.name] = later
        if slot.name in slots and _is_rejected(slot, set(new), scope, quietly=slot.name in filling.sieve.incidental):
            opened.drop(slot.name)
    if said := [_as_said(v, scope) for name in corrected if name in slots for v in each(slots[name])]:
        # The change comes before the refusal that it causes, and the refusal next to its question.
        refusals = messages[first_refusal:]
        del messages[first_refusal:]
        say(form.corrected, scope._replace(results={"value": "、".join(said)}))
        messages += refusals


def _as_said(value: Slot, scope: Scope) -> str:
    return f"「{value.value}」" if value.type == "yes_no" else f"{spoken(value, scope)}{value.unit or ''}"


def _in_the_afternoon(slot: FormSlot, scope: Scope) -> Slot | None:
    """7時 is 19:00 where 07:00 would be refused and 19:00 would not."""
    value = scope.slots[slot.name]
    if later := None if isinstance(value, list) else afternoon_reading(value):
        conditions = [condition for condition, response in slot.rejections if not response.action]
        scope_later = scope._replace(results={slot.name: later})
        if any(c.holds(scope) for c in conditions) and not any(c.holds(scope_later) for c in conditions):
            return later
    return None


def _is_rejected(slot: FormSlot, changed: set[str], scope: Scope, *, quietly: bool) -> bool:
    """A check runs when its slot is filled, and again when a slot that its condition names is."""
    for condition, response in slot.rejections:
        if slot.name in changed or condition.names & changed:
            seen = run_action(response.action, scope) if response.action else scope
            if condition.holds(seen):
                if not quietly:
                    say(response, seen)
                return True
    return False
