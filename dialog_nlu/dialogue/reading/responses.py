"""Reading what the bot says and does."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from dialog_nlu.dialogue import schema
from dialog_nlu.dialogue.definition import ButtonSpec, Definition, Response, Saying
from dialog_nlu.dialogue.expressions import Expression, parse_expression
from dialog_nlu.dialogue.payloads import Payload, parse_payload
from dialog_nlu.dialogue.reading.problems import Problems, at, entries, items, name_in, names_in, place_of
from dialog_nlu.dialogue.reading.references import Names, References
from dialog_nlu.dialogue.templates import Template, compile_data, expressions_in
from dialog_nlu.text.suggestions import suggest
from dialog_nlu.text.yaml_files import Node


class ResponseReader:
    def __init__(self, bot: Definition, problems: Problems, references: References) -> None:
        self.bot, self.problems, self.references = bot, problems, references

    def short(self, node: Node, what: str, key: str, names: Names, allowed: Mapping[str, object]) -> Response:
        """A response that may be just a text, or a list of variants."""
        keys = self.problems.keys(node, what, allowed) if isinstance(node.value, dict) else {"say": node}
        return self.response(keys, key, names)

    def response(self, keys: dict[str, Node], key: str, names: Names, form_slots: Collection[str] = ()) -> Response:
        action = goto = None
        if "do" in keys:
            action, names = name_in(keys["do"], "do"), names._replace(anything=True)
            if action.endswith(")"):
                raise keys["do"].error(
                    "do takes only the function's name, without brackets: its slots are in call.values"
                )
            self.bot.actions.setdefault(action, place_of(keys["do"]))
        if "goto" in keys:
            goto = name_in(keys["goto"], "goto")
            self.references.targets.append((goto, place_of(keys["goto"])))
        cases = []
        for number, node in enumerate(items(keys, "cases"), 1):
            case = self.problems.keys(node, "a case", schema.CASE)
            cases.append((self.condition(case, names), self.response(case, f"{key}/{number}", names, form_slots)))
        assignments = tuple(self._assignment(name, node, names) for name, node in entries(keys, "set").items())
        ask_again = tuple(_slot_name(node, form_slots) for node in items(keys, "ask"))
        return Response(action, assignments, tuple(cases), self._sayings(keys, key, names), goto, ask_again)

    def condition(self, keys: dict[str, Node], names: Names) -> Expression | None:
        """The `if`. All the conditions of a list must hold."""
        if "if" not in keys:
            return None
        node = keys["if"]
        sources = [name_in(item, "if") for item in node.items() or [node]]
        condition = at(
            node, parse_expression, sources[0] if len(sources) == 1 else " and ".join(f"({s})" for s in sources)
        )
        self.references.use([condition], names, place_of(node))
        self.references.conditions.append((condition, names, place_of(node)))
        return condition

    def _assignment(self, name: str, node: Node, names: Names) -> tuple[str, Any]:
        check_name(name, node)
        self.bot.assigned.add(name)
        value = None if node.is_blank else self._data(node, node.data(), names)
        if isinstance(node.value, str) and re.fullmatch(rf"{name} ?[-+*] ?\w+", node.value):
            self.problems.warn(
                place_of(node), f'{node.value!r} is kept as text: write "{{{node.value}}}" to work it out'
            )
        if (
            name not in names.slots
            and not names.entities
            and any(name in used.required_names for used in expressions_in(value))
        ):
            self.references.counted.setdefault(name, place_of(node))
        else:
            self.references.assigned.add(name)
        return name, value

    def _sayings(self, keys: dict[str, Node], key: str, names: Names) -> tuple[Saying, ...]:
        messages = [keys] + [
            self.problems.keys(node, "a message", schema.MESSAGE) if isinstance(node.value, dict) else {"say": node}
            for node in items(keys, "then")
        ]
        sayings = (self._saying(message, key + "+" * number, names) for number, message in enumerate(messages))
        return tuple(saying for saying in sayings if saying.variants or saying.buttons or saying.custom is not None)

    def _saying(self, keys: dict[str, Node], key: str, names: Names) -> Saying:
        if "say" in keys and keys["say"].is_blank:
            raise keys["say"].error(
                'the reply is empty: fill it in, in quotes if it has a #, or write "" to stay silent'
            )
        variants = tuple(self._template(node, "a reply", names) for node in items(keys, "say"))
        buttons = tuple(self._button(node, names) for node in names_in(keys, "buttons", "button"))
        custom = self._data(keys["custom"], keys["custom"].data(), names) if entries(keys, "custom") else None
        return Saying(key, variants, buttons, custom)

    def _button(self, node: Node, names: Names) -> ButtonSpec:
        keys = node.mapping("a button", schema.BUTTON) if isinstance(node.value, dict) else {"title": node}
        if "title" not in keys:
            raise node.error("a button needs a title")
        title = self._template(keys["title"], "a button's title", names)
        if "payload" not in keys:
            return ButtonSpec(title, title)
        node = keys["payload"]
        payload = parse_payload(node.text("payload"))
        if payload is None:
            return ButtonSpec(title, self._template(node, "payload", names))
        if payload.slots is None:
            raise node.error("""a payload's slots must be JSON, as in '/order{"size": "L", "dish": "{dish}"}'""")
        self.references.payloads.append((payload.intent, None if payload.slots else place_of(node)))
        return ButtonSpec(title, Payload(payload.intent, self._data(node, payload.slots, names)))

    def _template(self, node: Node, what: str, names: Names) -> Template:
        template: Template = self._data(node, node.text(what).rstrip("\n"), names)
        if doubt := _doubt_about(node.text(what), node.written, names):
            self.problems.warn(place_of(node), doubt)
        return template

    def _data(self, node: Node, data: Any, names: Names) -> Any:
        try:
            compiled = at(node, compile_data, data)
        except RecursionError as error:
            raise node.error("is nested too deeply") from error
        self.references.use(expressions_in(compiled), names, place_of(node))
        return compiled


def check_name(name: str, node: Node) -> None:
    """A slot or variable must have a name that a placeholder can hold."""
    if not name.isidentifier() or at(node, parse_expression, name).names != {name}:
        raise node.error(f"{name!r} cannot be a name: use letters, digits and _, with Latin ones in half width")


def _doubt_about(text: str, written: str, names: Names) -> str | None:
    """Where a message is sound YAML, but will hardly be said as it was meant."""
    if re.fullmatch(r"[^。！？!?] #\S", written[-4:]):
        return "the text ends at the #: put it in quotes, or for a comment put a space after the #"
    if "\\n" in written[: len(text)]:
        return '\\n is said as it stands: for a line break, put the text in "double quotes"'
    if (doubled := re.search(r"\{\{ *(\w+) *\}\}", text)) and doubled[1] in names.slots:
        return f"{doubled[0]} is said with its braces: write {{{doubled[1]}}} for the slot's value"
    return None


def _slot_name(node: Node, form_slots: Collection[str]) -> str:
    name = name_in(node, "ask")
    if not form_slots:
        raise node.error("ask belongs in the cases of a form: use say, or goto")
    if name not in form_slots:
        raise node.error(f"the form has no slot {name!r}: {suggest(name, form_slots)}")
    return name
