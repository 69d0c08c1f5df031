"""Names that a bot's files use, which can be checked only once all the files are read."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from dialog_nlu.dialogue.definition import BUILTIN_NAMES, Definition, Place
from dialog_nlu.dialogue.expressions import Expression
from dialog_nlu.dialogue.reading.problems import Problems
from dialog_nlu.dialogue.values import ATTRIBUTES
from dialog_nlu.text.suggestions import suggest


class Names(NamedTuple):
    """What an expression can see besides variables and built-in names."""

    slots: frozenset[str] = frozenset()
    entities: bool = False
    """The entities of nlu.yml, as in a rule with an intent."""
    anything: bool = False
    """After an action, which may return any name."""
    types: Mapping[str, str] = {}
    """The name of each slot's type."""


class References:
    def __init__(self) -> None:
        self.expressions: list[tuple[Expression, Names, Place]] = []
        self.conditions: list[tuple[Expression, Names, Place]] = []
        self.targets: list[tuple[str, Place]] = []
        self.intents: list[tuple[str, Place]] = []
        self.payloads: list[tuple[str, Place | None]] = []
        """One with slots has no place: it may be meant for a form, and then needs no rule."""
        self.assigned: set[str] = set()
        self.counted: dict[str, Place] = {}
        """Variables that are set from their own value, and so need a first one."""
        self.types: set[str] = set()
        self.results: list[tuple[str, frozenset[str], Place]] = []
        """After `check`, the names that only an action could give, each with the slots beside it."""

    def use(self, expressions: Iterable[Expression], names: Names, place: Place) -> None:
        self.expressions += [(expression, names, place) for expression in expressions]

    def check(self, bot: Definition, entities: Collection[str] | None, problems: Problems) -> None:
        """`entities` is None when nlu.yml was left unread."""
        targets = bot.states.keys() | bot.forms.keys()
        for target, place in self.targets:
            if target not in targets:
                problems.error(place, f"there is no state or form {target!r}: {suggest(target, targets)}")
        for name, place in self.counted.items():
            if name not in self.assigned and bot.variables.get(name) is None:
                problems.error(place, f"{name!r} has no first value: give it one, as in `variables: {{{name}: 0}}`")
        everywhere = {*BUILTIN_NAMES, *bot.variables, *self.assigned, *self.counted}
        for expression, names, place in self.expressions:
            local = names.slots.union(entities or ()) if names.entities else names.slots
            for name in sorted(expression.names - local - everywhere):
                if names.anything:
                    self.results.append((name, local, place))
                elif not (names.entities and entities is None):
                    problems.error(place, _unknown_name(name, local, everywhere))
            for name, field in sorted(expression.attributes):
                if name in local and field not in ATTRIBUTES:
                    problems.error(place, f"a slot has no {field!r}: {suggest(field, ATTRIBUTES)}")


def _unknown_name(name: str, slots: frozenset[str], others: set[str]) -> str:
    hint = suggest(name, slots | others)
    if not hint.endswith("?"):
        here = f"the slots here are {', '.join(sorted(slots))}; " if slots else ""
        hint = f"{here}declare a variable under `variables:`, and put text in quotes"
    return f"there is no slot or variable {name!r}: {hint}"
