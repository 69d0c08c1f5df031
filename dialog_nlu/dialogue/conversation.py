"""What a bot remembers of one conversation between turns."""

import os
from dataclasses import dataclass, field
from typing import Any

from dialog_nlu.dialogue.definition import START, Definition, Form, State
from dialog_nlu.dialogue.patterns import SlotValue, slots_from_dict, slots_to_dict


@dataclass(slots=True)
class OpenForm:
    form: Form
    slots: dict[str, SlotValue] = field(default_factory=dict)
    """In the order of filling."""
    asked: str | None = None
    confirming: bool = False
    dropped: dict[str, SlotValue] = field(default_factory=dict)
    """An emptied date or time slot's last value, or the period asked for: 「じゃあ水曜で」 stays in its week."""
    declined: tuple[str, ...] = ()
    """Optional slots whose question was passed over."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.form.name,
            "slots": slots_to_dict(self.slots),
            "types": {name: self.form.slots[name].type_name for name in self.slots},
            "asked": self.asked,
            "confirming": self.confirming,
            "dropped": slots_to_dict(self.dropped),
            **({"declined": list(self.declined)} if self.declined else {}),
        }

    @classmethod
    def from_dict(cls, stored: dict[str, Any], form: Form) -> "OpenForm":
        """Slots that the form has since lost, or given another type, are left out."""
        slots = {
            name: value
            for name, value in slots_from_dict(stored["slots"]).items()
            if (slot := form.slots.get(name))
            and slot.type_name == stored["types"][name]
            and slot.is_list == isinstance(value, list)
        }
        asked = stored["asked"] if stored["asked"] in form.slots else None
        confirming = stored["confirming"] and len(slots) == len(stored["slots"])
        declined = tuple(
            name for name in stored.get("declined", ()) if name in form.slots and form.slots[name].is_optional
        )
        return cls(form, slots, asked, confirming, slots_from_dict(stored["dropped"]), declined)

    def drop(self, name: str) -> None:
        if name in self.declined:
            self.declined = tuple(other for other in self.declined if other != name)
        if (value := self.slots.pop(name, None)) and self.form.slots[name].type_name in ("date", "datetime"):
            self.dropped[name] = value


@dataclass(slots=True)
class Conversation:
    """A working copy. Its dicts and lists are shared with the stored state, so they are replaced and never changed."""

    salt: str
    """Tells this conversation from an earlier one with the same id."""
    turn: int = 0
    state: str = START
    home: str = START
    """The last state that does not lapse."""
    turns_left: int = 0
    """Until the state lapses; 0 if it does not."""
    carried: dict[str, Any] = field(default_factory=dict)
    """The slots of the rule whose `next` is awaited."""
    question: dict[str, Any] | None = None
    """That rule's last message."""
    forms: list[OpenForm] = field(default_factory=list)
    """The last is running, and the others wait for it."""
    variables: dict[str, Any] = field(default_factory=dict)
    said: dict[str, list[int]] = field(default_factory=dict)
    """The variants of each reply that were used since they last ran out."""
    spent: list[str] = field(default_factory=list)
    """Rules that apply once, and have."""
    history: list[str] = field(default_factory=list)
    mentions: list[list[Any]] = field(default_factory=list)
    told: dict[str, str] = field(default_factory=dict)
    inferred: dict[str, list[Any]] = field(default_factory=dict)
    """The category and confidence of each unknown word so far."""

    @classmethod
    def restore(cls, stored: dict[str, Any] | None, bot: Definition) -> "Conversation":
        """The bot may have been edited since: what it no longer has is dropped, and the rest goes on."""
        if not stored:
            return cls(os.urandom(8).hex())
        self = cls(**stored)
        self.forms = [
            OpenForm.from_dict(form, bot.forms[form["name"]]) for form in stored["forms"] if form["name"] in bot.forms
        ]
        if self.home not in bot.states:
            self.home = START
        if self.state not in bot.states:
            self.lapse()
        return self

    def to_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__} | {"forms": [f.to_dict() for f in self.forms]}

    @property
    def running_form(self) -> OpenForm | None:
        """A form waits while a state that will lapse has the floor."""
        return self.forms[-1] if self.forms and not self.turns_left else None

    @property
    def position(self) -> str:
        running = self.running_form
        return running.form.name if running else self.state

    def enter(self, state: State, slots: dict[str, SlotValue]) -> None:
        self.state, self.turns_left, self.question = state.name, state.turns, None
        self.carried = slots_to_dict(slots) if state.is_follow_up else {}
        if not state.turns:
            self.home, self.forms = state.name, []

    def open(self, form: Form) -> OpenForm:
        """Start a form, or go back to it if it is waiting."""
        self.lapse()
        opened = next((waiting for waiting in self.forms if waiting.form is form), None) or OpenForm(form)
        self.forms = [*(other for other in self.forms if other is not opened), opened]
        return opened

    def close(self, opened: OpenForm) -> None:
        self.forms = [other for other in self.forms if other is not opened]

    def count_down(self) -> None:
        if self.turns_left == 1:
            self.lapse()
        elif self.turns_left:
            self.turns_left -= 1

    def lapse(self) -> None:
        self.state, self.turns_left, self.carried, self.question = self.home, 0, {}, None
