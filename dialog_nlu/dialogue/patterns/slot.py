"""What a slot took from an utterance."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict


class Slot(Struct, frozen=True, gc=False):
    """A filled slot. Offsets count code points of the utterance as it was given, end exclusive.

    For それ or そこ the offsets are the pronoun's, and all else is of the word that it stands for.
    """

    text: str
    value: str | int | float
    """The NFKC text, the bot's canonical form, a number, or an ISO date, time or duration."""
    type: str
    """The name of the slot's type: `food`, `果物`, `number`; `noun` for a slot without one."""
    start: int
    end: int
    category: str | None = None
    unknown: bool = False
    confidence: float = 1.0
    """The probability that the value is of the slot's type."""
    unit: str | None = None
    """The counter or currency of a number: 人, 円."""
    concept: str | None = None
    """The word's nearest WordNet synset."""

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> "Slot":
        return cls(**fields)


SlotValue = Slot | list[Slot]
"""A list slot, `{toppings:food+}`, always gives a list. Tell the two apart with `isinstance(value, list)`."""


def slots_to_dict(slots: Mapping[str, SlotValue]) -> dict[str, Any]:
    return {
        name: [slot.to_dict() for slot in value] if isinstance(value, list) else value.to_dict()
        for name, value in slots.items()
    }


def slots_from_dict(slots: Mapping[str, Any]) -> dict[str, SlotValue]:
    return {
        name: [Slot.from_dict(slot) for slot in value] if isinstance(value, list) else Slot.from_dict(value)
        for name, value in slots.items()
    }
