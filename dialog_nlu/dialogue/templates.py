"""Texts with placeholders: `{dish}、おいしそうですね。`. What is put in is never read as a template again."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from dialog_nlu.dialogue.expressions import Expression, parse_expression
from dialog_nlu.dialogue.values import Lookup, plain, spoken
from dialog_nlu.errors import InputError

_BRACES = re.compile(r"(?P<doubled>\{\{|\}\}|｛｛|｝｝)|[{｛](?P<inside>[^{}｛｝]*)[}｝]|[{}｛｝]")
_TYPED_SLOT = re.compile(r"(\w+)[:：]\S+")


class _Placeholder(NamedTuple):
    expression: Expression
    raw: bool
    grouped: bool


class Template:
    def __init__(self, source: str) -> None:
        self.source = source
        self._parts: list[str | _Placeholder] = []
        position = 0
        for found in _BRACES.finditer(source):
            self._parts += [source[position : found.start()], found[0][0] if found["doubled"] else _placeholder(found)]
            position = found.end()
        self._parts = [part for part in (*self._parts, source[position:]) if part]
        self.expressions = [part.expression for part in self._parts if not isinstance(part, str)]

    @property
    def required_names(self) -> set[str]:
        """Those without which it cannot be filled in: all but the ones that have an `or` to fall back on."""
        return {name for expression in self.expressions for name in expression.required_names}

    def render(self, lookup: Lookup) -> str | None:
        """The text, or None if a placeholder is not filled."""
        text = ""
        for part in self._parts:
            if isinstance(part, str):
                text += part
            elif (said := spoken(part.expression(lookup), lookup, raw=part.raw, grouped=part.grouped)) is not None:
                text += said
            else:
                return None
        return text

    def value(self, lookup: Lookup) -> Any:
        """Like `render`, but a placeholder that stands alone keeps its type: a number, a list, an ISO date."""
        if len(self._parts) == 1 and not isinstance(only := self._parts[0], str) and not only.grouped:
            return plain(only.expression(lookup))
        return self.render(lookup)


def _placeholder(found: re.Match[str]) -> _Placeholder:
    if not (inside := (found["inside"] or "").strip()):
        raise InputError(f"{found[0]} is no placeholder: write {{name}}, or double a brace to show it, as in {{{{")
    grouped = inside.endswith((":,", "：，", "：,"))
    if not grouped and (typed := _TYPED_SLOT.fullmatch(inside)):
        raise InputError(f"a slot's type belongs in the pattern alone: write {{{typed[1]}}} here")
    raw = inside == "text" or inside.endswith((".value", ".text"))
    return _Placeholder(parse_expression(inside[:-2] if grouped else inside), raw, grouped)


def compile_data(data: Any) -> Any:
    """JSON-like data with each text made a template."""
    if isinstance(data, dict):
        return {key: compile_data(item) for key, item in data.items()}
    if isinstance(data, list):
        return [compile_data(item) for item in data]
    return Template(data) if isinstance(data, str) else data


def render_data(data: Any, lookup: Lookup) -> Any:
    if isinstance(data, dict):
        return {key: render_data(item, lookup) for key, item in data.items()}
    if isinstance(data, list):
        return [render_data(item, lookup) for item in data]
    return data.value(lookup) if isinstance(data, Template) else data


def expressions_in(data: Any) -> Iterator[Expression]:
    if isinstance(data, Template):
        yield from data.expressions
    elif isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from expressions_in(item)
