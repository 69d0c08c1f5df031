"""Intents and their slots, whether the bot's nlu.yml or a payload gives them."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from dialog_nlu.analyzer import Analyzer
from dialog_nlu.dialogue.patterns import Slot, SlotType, SlotTypes, SlotValue
from dialog_nlu.dialogue.payloads import Payload
from dialog_nlu.dialogue.values import each
from dialog_nlu.model import Analysis

MAX_PAYLOAD_VALUES = 50

_UNTYPED = "text"


class Intent(NamedTuple):
    name: str
    confidence: float
    slots: Mapping[str, SlotValue]
    """As they came, before any check against a type."""


class Understanding(NamedTuple):
    analyzer: Analyzer
    model: Any = None
    threshold: float = 0.5

    @property
    def intents(self) -> Collection[str]:
        return ()

    def intent(self, analysis: Analysis) -> Intent | None:
        return None

    def entities_of(self, intent: str) -> Collection[str]:
        return ()


def payload_intent(payload: Payload, text: str) -> Intent:
    slots: dict[str, SlotValue] = {}
    for name, given in (payload.slots or {}).items():
        values = given[:MAX_PAYLOAD_VALUES] if isinstance(given, list) else [given]
        written = [str(value) for value in values if isinstance(value, str | int | float) and str(value).strip()]
        found = [Slot(value, value, _UNTYPED, text.index("{"), len(text)) for value in written]
        if found:
            slots[name] = found if isinstance(given, list) else found[0]
    return Intent(payload.intent, 1.0, slots)


def as_type(value: SlotValue, slot_type: SlotType, types: SlotTypes, now: datetime) -> SlotValue | None:
    """The value read as if it had been typed into a slot of this type; None if no part of it passes."""
    passed = []
    for slot in each(value):
        if slot.type == slot_type.name != _UNTYPED:
            passed.append(slot)
            continue
        # An entity's value may be a synonym; a slot of another type is read again from its text, counter and all.
        checked = types.validate(str(slot.value) if slot.type == _UNTYPED else slot.text, slot_type, now)
        if checked is None and slot.type == _UNTYPED and slot.text != slot.value:
            checked = types.validate(slot.text, slot_type, now)
        if checked:
            passed.append(checked._replace(text=slot.text, start=slot.start, end=slot.end))
    return (passed if isinstance(value, list) else passed[0]) if passed else None
