"""A bot as its files define it. Nothing here changes once the bot is loaded."""

from dataclasses import dataclass, field
from datetime import tzinfo
from pathlib import Path
from typing import Any, NamedTuple

from dialog_nlu.dialogue.expressions import Expression
from dialog_nlu.dialogue.patterns import Pattern, PatternIndex, SlotType, SlotTypes
from dialog_nlu.dialogue.patterns.value_types import NumberType
from dialog_nlu.dialogue.payloads import Payload
from dialog_nlu.dialogue.templates import Template

START = "start"
"""The state in which every conversation begins."""
BUILTIN_INTENTS = ("affirm", "deny", "cancel")
BUILTIN_NAMES = ("text", "question", "confidence", "taught", "state", "turn", "today", "now", "hour", "metadata")


class Place(NamedTuple):
    path: str
    line: int | None


class ButtonSpec(NamedTuple):
    title: Template
    payload: Template | Payload


class Saying(NamedTuple):
    """One message, before a variant is chosen and filled in."""

    key: str
    """Under which a conversation remembers the variants that it has heard."""
    variants: tuple[Template, ...] = ()
    buttons: tuple[ButtonSpec, ...] = ()
    custom: Any = None


@dataclass(frozen=True, slots=True)
class Response:
    """What the bot does, in this order: the action, the assignments, the messages, the transition."""

    action: str | None = None
    assignments: tuple[tuple[str, Any], ...] = ()
    cases: tuple[tuple[Expression | None, "Response"], ...] = ()
    """The first that holds gives the messages and the transition instead."""
    sayings: tuple[Saying, ...] = ()
    goto: str | None = None
    ask_again: tuple[str, ...] = ()
    """Slots of the form that was just completed, which then goes on."""

    @property
    def variants(self) -> tuple[Template, ...]:
        """Those of its first message, of which one must be filled in."""
        return self.sayings[0].variants if self.sayings else ()

    def always_needs(self, unfilled: set[str]) -> str | None:
        """One of these names, if no variant can do without them."""
        needed = [variant.required_names & unfilled for variant in self.variants]
        return min(needed[0]) if needed and all(needed) else None

    def branches(self) -> list["Response"]:
        return [self, *(case for _, case in self.cases)]


def fixed(text: str) -> Response:
    """A response of the product's own, for a bot that gives none."""
    return Response(sayings=(Saying("", (Template(text),)),))


NOT_UNDERSTOOD = fixed("すみません、よく分かりませんでした。")


@dataclass(frozen=True, slots=True, eq=False)
class Rule:
    id: str
    place: Place
    order: int
    state: str | None
    """The state or form that it belongs to; None for a global rule."""
    patterns: tuple[Pattern, ...]
    intents: tuple[str, ...]
    exclusions: tuple[Pattern, ...]
    condition: Expression | None
    priority: float
    once: bool
    typed_slots: dict[str, SlotType]
    """Its `slots:`, which are taken from anywhere in the utterance."""
    slot_types: dict[str, SlotType]
    """Those, and the slots of its patterns."""
    list_slots: frozenset[str]
    samples: tuple[tuple[str, Place], ...]
    response: Response


class RuleSet:
    """Rules, filed by what triggers them."""

    def __init__(self) -> None:
        self.rules: list[Rule] = []
        self.by_pattern = PatternIndex[Rule]()
        self.by_intent: dict[str, list[Rule]] = {}
        self.untriggered: list[Rule] = []
        self.top_priority = self.top_intent_priority = float("-inf")

    def add(self, rule: Rule) -> None:
        self.rules.append(rule)
        self.top_priority = max(self.top_priority, rule.priority)
        for pattern in rule.patterns:
            self.by_pattern.add(pattern, rule)
        for intent in rule.intents:
            self.by_intent.setdefault(intent, []).append(rule)
            self.top_intent_priority = max(self.top_intent_priority, rule.priority)
        if not rule.patterns and not rule.intents:
            self.untriggered.append(rule)


@dataclass(frozen=True, slots=True)
class State:
    name: str
    place: Place
    rules: RuleSet = field(default_factory=RuleSet)
    greeting: Response | None = None
    expected: SlotType | None = None
    turns: int = 0
    """After this many utterances the state lapses; 0 for never."""
    fallback: Response | None = None
    is_follow_up: bool = False
    """Made by a rule's `next`, and so it sees that rule's slots."""


class Rejection(NamedTuple):
    condition: Expression
    response: Response


@dataclass(frozen=True, slots=True)
class FormSlot:
    name: str
    place: Place
    type: SlotType | None
    """None for a yes or a no."""
    is_list: bool
    is_optional: bool
    question: Response | None
    """None for a slot that is never asked for."""
    wording: str
    """Its questions and labels, for the words in them."""
    condition: Expression | None
    patterns: tuple[Pattern, ...]
    labels: tuple[str, ...]
    rejections: tuple[Rejection, ...]

    @property
    def type_name(self) -> str:
        return self.type.name if self.type else "yes_no"

    @property
    def units(self) -> frozenset[str]:
        """The counters of a number: 人 for `number:人`."""
        return self.type.units if isinstance(self.type, NumberType) else frozenset()

    def competes_with(self, other: "FormSlot") -> bool:
        """Whether one value could go to either. Guests and nights are both numbers, but do not."""
        is_counted_apart = self.units and other.units and self.units != other.units
        return other is not self and other.type_name == self.type_name and not is_counted_apart


@dataclass(frozen=True, slots=True)
class Form:
    name: str
    place: Place
    slots: dict[str, FormSlot]
    sole_slots: frozenset[str]
    """Those that take one value, and compete with no other."""
    rules: RuleSet
    confirmation: Response | None
    completion: Response
    cancel_patterns: tuple[Pattern, ...] | None
    """None for the usual phrases."""
    cancelled: Response
    corrected: Response
    denied: Response
    restarted: Response
    undecided: Response
    fallback: Response


@dataclass(slots=True)
class Definition:
    folder: Path
    types: SlotTypes
    zone: tzinfo
    ttl: float
    fallback: Response
    error: Response
    intent_threshold: float | None = None
    categories: set[str] = field(default_factory=set)
    """The bot's own."""
    variables: dict[str, Any] = field(default_factory=dict)
    """Their first values."""
    assigned: set[str] = field(default_factory=set)
    """The variables that a `set` names."""
    global_rules: RuleSet = field(default_factory=RuleSet)
    states: dict[str, State] = field(default_factory=dict)
    forms: dict[str, Form] = field(default_factory=dict)
    rules: dict[str, Rule] = field(default_factory=dict)
    """Every rule, by id."""
    actions: dict[str, Place] = field(default_factory=dict)
    """Each action that is named, and where it first is."""

    def rules_of(self, state: str) -> RuleSet:
        return (self.states.get(state) or self.forms[state]).rules
