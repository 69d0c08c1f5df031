"""Reading rules and states."""

from collections import Counter
from dataclasses import replace

from dialog_nlu.dialogue import schema
from dialog_nlu.dialogue.definition import Response, Rule, RuleSet, State
from dialog_nlu.dialogue.patterns import Pattern, SlotType, compile_pattern
from dialog_nlu.dialogue.reading.problems import at, entries, items, name_in, names_in, place_of
from dialog_nlu.dialogue.reading.references import Names
from dialog_nlu.dialogue.reading.responses import ResponseReader, check_name
from dialog_nlu.text.yaml_files import Node


def type_in(node: Node) -> tuple[str, bool]:
    """The name of a slot's type, and whether a + makes the slot a list."""
    written = name_in(node, "a slot's type")
    return written.rstrip("+＋"), written.endswith(("+", "＋"))


class RuleReader:
    def __init__(self, responses: ResponseReader) -> None:
        self.responses = responses
        self.bot, self.problems, self.references = responses.bot, responses.problems, responses.references
        self._unnamed: Counter[str] = Counter()

    def rules(self, keys: dict[str, Node], into: RuleSet, state: str | None, names: Names) -> RuleSet:
        for node in items(keys, "rules"):
            with self.problems.noted():
                self._rule(node, into, state, names)
        return into

    def state(self, name: str, node: Node, follows: Names | None = None) -> None:
        """`follows` holds the slots of the rule whose `next` this is."""
        names, place = follows or Names(), place_of(node)
        # Known from here on, so that a mistake inside it is not reported again at each goto.
        self.bot.states[name] = State(name, place)
        keys = {"rules": node} if isinstance(node.value, list) else self.problems.keys(node, "a state", schema.STATE)
        rules = self.rules(keys, RuleSet(), name, names)
        turns = keys["turns"].number("turns") if "turns" in keys else int(follows is not None)
        if "turns" in keys and (turns < 1 or turns % 1):
            raise keys["turns"].error("turns must be a whole number, 1 or more")
        greeting = self.responses.response(keys, f"{name}:say", names)
        self.bot.states[name] = State(
            name,
            place,
            rules,
            greeting if greeting.sayings else None,
            self.slot_type(keys["expect"], name_in(keys["expect"], "expect")) if "expect" in keys else None,
            int(turns),
            self.optional_response(keys, "fallback", name, names),
            follows is not None,
        )

    def optional_response(self, keys: dict[str, Node], key: str, owner: str, names: Names) -> Response | None:
        return self.responses.short(keys[key], key, f"{owner}:{key}", names, schema.RESPONSE) if key in keys else None

    def patterns(self, keys: dict[str, Node], key: str) -> tuple[Pattern, ...]:
        nodes = keys[key].distinct_items("pattern") if key in keys else []
        patterns = tuple(at(node, compile_pattern, name_in(node, "a pattern"), self.bot.types) for node in nodes)
        self.references.types.update(kind.name for pattern in patterns for kind in pattern.slots.values())
        return patterns

    def slot_type(self, node: Node, name: str) -> SlotType:
        slot_type = at(node, self.bot.types.__getitem__, name)
        self.references.types.add(slot_type.name)
        return slot_type

    def _rule(self, node: Node, into: RuleSet, state: str | None, outer: Names) -> None:
        keys = self.problems.keys(node, "a rule", schema.RULE)
        complete = len(keys) == len(node.mapping("a rule"))
        patterns = self.patterns(keys, "when")
        intents = tuple(name_in(item, "intent").removeprefix("/") for item in names_in(keys, "intent", "intent"))
        if not (patterns or intents or "if" in keys):
            if not complete:
                return
            raise node.error("a rule needs `when`, `intent` or `if`; for a reply to everything else, use `fallback`")
        if complete and not keys.keys() & {*schema.RESPONSE, "next"}:
            raise node.error('the rule does nothing: give it `say`, `do` or `goto`, or say: "" to stay silent')
        self.references.intents += [(intent, place_of(keys["intent"])) for intent in intents]
        typed, lists = {}, {name for pattern in patterns for name in pattern.lists}
        for name, type_node in entries(keys, "slots").items():
            check_name(name, type_node)
            type_name, is_list = type_in(type_node)
            typed[name] = self.slot_type(type_node, type_name)
            if is_list:
                lists.add(name)
        slot_types = {name: kind for pattern in patterns for name, kind in pattern.slots.items()} | typed
        types = {**outer.types, **{name: kind.name for name, kind in slot_types.items()}}
        names = Names(outer.slots.union(slot_types), outer.entities or bool(intents), types=types)
        rule_id = self._id(keys, patterns[0].source if patterns else intents[0] if intents else "if")
        response = self.responses.response(keys, rule_id, names)
        if "next" in keys:
            if "goto" in keys:
                raise keys["next"].error("a rule cannot have both next and goto: put the goto in the rules of next")
            follow_up = f"{rule_id}.next"
            cases = tuple((test, replace(case, goto=case.goto or follow_up)) for test, case in response.cases)
            only_cases = bool(cases) and not response.sayings and not response.action
            response = replace(response, cases=cases, goto=None if only_cases else follow_up)
        rule = Rule(
            rule_id,
            place_of(node),
            len(self.bot.rules),
            state,
            patterns,
            intents,
            self.patterns(keys, "unless"),
            self.responses.condition(keys, names),
            keys["priority"].number("priority") if "priority" in keys else 0,
            "once" in keys and keys["once"].flag("once"),
            typed,
            slot_types,
            frozenset(lists),
            tuple((name_in(sample, "a sample"), place_of(sample)) for sample in items(keys, "samples")),
            response,
        )
        self.bot.rules[rule_id] = rule
        into.add(rule)
        if "next" in keys:
            self.state(f"{rule_id}.next", keys["next"], names)

    def _id(self, keys: dict[str, Node], default: str) -> str:
        if "id" in keys:
            rule_id = name_in(keys["id"], "id")
            if other := self.bot.rules.get(rule_id):
                where = f"{other.place.path}:{other.place.line}"
                raise keys["id"].error(f"the rule at {where} is already called {rule_id!r}: rename one")
            return rule_id
        rule_id = default
        while rule_id in self.bot.rules:
            self._unnamed[default] += 1
            rule_id = f"{default}#{self._unnamed[default] + 1}"
        return rule_id
