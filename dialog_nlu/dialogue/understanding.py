"""Intents and their slots, whether the bot's nlu.yml or a payload gives them."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec.structs import replace

from dialog_nlu.analyzer import Analyzer
from dialog_nlu.dialogue.patterns import Slot, SlotType, SlotTypes, SlotValue
from dialog_nlu.dialogue.payloads import Payload, parse_payload
from dialog_nlu.dialogue.values import each
from dialog_nlu.model import Analysis
from dialog_nlu.text.normalize import check_text

if TYPE_CHECKING:
    from dialog_nlu.intents import IntentModel

MAX_PAYLOAD_VALUES = 50

_UNTYPED = "entity"


class Intent(NamedTuple):
    name: str
    confidence: float
    slots: Mapping[str, list[Slot]]
    """As they came, before any check against a type."""


class Understanding(NamedTuple):
    analyzer: Analyzer
    model: "IntentModel | None" = None
    threshold: float = 1.0

    @property
    def intents(self) -> Collection[str]:
        return self.model.intents if self.model else ()

    @property
    def entities(self) -> Collection[str]:
        """The names under which entities fill slots: their own, and those of their roles."""
        return (*self.model.entities, *self.model.roles) if self.model else ()

    def entities_of(self, intent: str) -> Collection[str]:
        """Those that a rule with this intent expects."""
        return (*self.model.entities_of(intent), *self.model.roles) if self.model and intent in self.intents else ()

    def intent(self, analysis: Analysis) -> Intent | None:
        """The model's best guess, however unsure."""
        if self.model is None or not analysis.words:
            return None
        result = self.model.parse(analysis)
        words = {(word.start, word.end): word for word in analysis.words}
        slots: dict[str, list[Slot]] = {}
        for entity in result.entities:
            slot = Slot(entity.text, entity.value, _UNTYPED, entity.start, entity.end, confidence=entity.confidence)
            if word := words.get((entity.start, entity.end)):
                slot = replace(slot, category=word.category, unknown=word.unknown, concept=word.concept)
            for name in {entity.entity, entity.role or entity.entity}:
                slots.setdefault(name, []).append(slot)
        return Intent(result.intent.name, result.intent.confidence, slots)

    def parse(self, text: str) -> dict[str, Any]:
        """Rasa's parse result."""
        payload = parse_payload(check_text(text))
        if self.model and not payload:
            return self.model.parse(self.analyzer.analyze(text)).to_dict()
        name, confidence, slots = payload_intent(payload, text) if payload else (None, 0.0, {})
        entities = [
            {"entity": entity, "start": slot.start, "end": slot.end, "value": slot.value}
            for entity, values in slots.items()
            for slot in values
        ]
        intent = {"name": name, "confidence": confidence}
        return {"text": text, "intent": intent, "entities": entities, "intent_ranking": [intent] if name else []}


def payload_intent(payload: Payload, text: str) -> Intent:
    slots = {}
    for name, given in (payload.slots or {}).items():
        values = given[:MAX_PAYLOAD_VALUES] if isinstance(given, list) else [given]
        if usable := [value for value in values if _is_scalar(value)]:
            slots[name] = [Slot(str(value), value, _UNTYPED, text.index("{"), len(text)) for value in usable]
    return Intent(payload.intent, 1.0, slots)


def _is_scalar(value: object) -> bool:
    return bool(value.strip()) if isinstance(value, str) else isinstance(value, int | float) and abs(value) < 1e18


def as_type(value: SlotValue, slot_type: SlotType, types: SlotTypes, now: datetime) -> list[Slot]:
    """The values that pass when read as if they had been typed into a slot of this type."""
    passed = []
    for slot in each(value):
        if slot.type == slot_type.name != _UNTYPED and not slot.unit:
            passed.append(slot)
            continue
        # An entity's value may be a synonym, and a number's text may lack its counter.
        written = f"{slot.value}{slot.unit or ''}" if slot.type == _UNTYPED or slot.unit else slot.text
        for text in dict.fromkeys((written, slot.text) if slot.type == _UNTYPED else (written,)):
            if checked := types.validate(text, slot_type, now):
                passed.append(replace(checked, text=slot.text, start=slot.start, end=slot.end))
                break
    return passed
