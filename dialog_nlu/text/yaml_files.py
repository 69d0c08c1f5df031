"""Reading users' YAML files: every scalar stays text, and every value knows its file and line."""

import math
import re
from collections.abc import Collection, Iterable
from os import PathLike
from typing import Any, NamedTuple

import yaml

from dialog_nlu.errors import FileError
from dialog_nlu.text.files import read_text
from dialog_nlu.text.normalize import lookup_key
from dialog_nlu.text.suggestions import suggest
from dialog_nlu.text.yaml_slips import QUOTE_IT, advice_for, mend_punctuation, refuse_swallowed

MAX_YAML_BYTES = 20 * 2**20
MAX_NESTING = 32

_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,17})(?:\.[0-9]+)?")
_CONSTANTS = {"~": None} | {
    spelling: value
    for name, value in {"true": True, "false": False, "null": None}.items()
    for spelling in (name, name.title(), name.upper())
}


class Node(NamedTuple):
    """A YAML value. An empty one (`key:`) is the text "", and also passes as an empty list or mapping."""

    value: "str | list[Node] | dict[str, Node]"
    path: str
    line: int
    """Where the value starts; for a `|` block, the line of its first line of text."""
    key_line: int
    """The line of the value's key, or `line` if it has none."""
    quoted: bool = False
    written: str = ""
    """An unquoted text as it stands in the file, and the three characters after it."""

    @property
    def is_blank(self) -> bool:
        """`key:`, and not `key: ""`."""
        return self.value == "" and not self.quoted

    def error(self, problem: str) -> FileError:
        return FileError(self.path, self.line if isinstance(self.value, str) else self.key_line, problem)

    def text(self, what: str) -> str:
        if isinstance(self.value, str):
            return self.value
        kind = "a list" if isinstance(self.value, list) else "a mapping"
        raise self.error(f"{what} must be text, not {kind}. If it has [ ], {{ }} or ': ' in it, {QUOTE_IT}")

    def items(self) -> "list[Node]":
        """The items of a list. A single value counts as a list of one."""
        if isinstance(self.value, list):
            return self.value
        return [] if self.value == "" else [self]

    def distinct_items(self, what: str, commas: str = ", ") -> "list[Node]":
        """The items, unless there is only one and it looks like several: `[a、b]`, `a, b`, or a line for each."""
        items = self.items()
        if len(items) == 1 and isinstance(text := items[0].value, str) and (written := items[0].written):
            in_brackets = written[len(text) :].lstrip().startswith("]")
            has_comma = re.search(commas, text) if items[0] is self else in_brackets and re.search("[、，]", text)
            if has_comma or "\n" in written[: len(text)]:
                fix = "list them with ASCII commas, as in [はい, いいえ], or put it in quotes if it is one"
                raise items[0].error(f"{text[:60]!r} is read as one {what}: {fix}")
        return items

    def mapping(self, what: str, keys: Collection[str] | None = None) -> "dict[str, Node]":
        """The entries of a mapping. With `keys`, any other key is an error."""
        if self.value == "":
            return {}
        if not isinstance(self.value, dict):
            raise self.error(f"{what} must be lines of the form `key: value`, with a space after the colon")
        for key, node in self.value.items():
            if keys is not None and key not in keys:
                raise FileError(self.path, node.key_line, f"{what} has no key {key!r}: {suggest(key, keys)}")
        return self.value

    def data(self) -> Any:
        """Plain lists, dicts and scalars, in which unquoted true, false, null and numbers mean what they do in JSON."""
        if isinstance(self.value, list):
            return [item.data() for item in self.value]
        if isinstance(self.value, dict):
            return {key: item.data() for key, item in self.value.items()}
        if self.quoted:
            return self.value
        if not _NUMBER.fullmatch(self.value):
            return _CONSTANTS.get(self.value, self.value)
        return float(self.value) if "." in self.value else int(self.value)

    def number(self, what: str) -> float:
        try:
            number = float(lookup_key(self.text(what)))
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise self.error(f"{what} must be a number, not {self.value!r}")
        return number

    def flag(self, what: str) -> bool:
        word = lookup_key(self.text(what))
        if word not in ("true", "yes", "false", "no"):
            raise self.error(f"{what} must be true or false, not {self.value!r}")
        return word in ("true", "yes")


def read_yaml(path: str | PathLike[str]) -> Node:
    """The one document of a YAML file."""
    return parse_yaml(read_text(path, MAX_YAML_BYTES), str(path))


def parse_yaml(text: str, path: str) -> Node:
    lines = mend_punctuation(text.split("\n"), path)
    source = "\n".join(lines)
    try:
        return _compose(yaml.parse(source, getattr(yaml, "CBaseLoader", yaml.BaseLoader)), source, lines, path)
    except yaml.MarkedYAMLError as error:
        marks = [mark for mark in (error.problem_mark, error.context_mark) if mark]
        unclosed = "end of stream" in str(error.problem) or "flow" in str(error.context)
        number = min(marks[-1 if unclosed else 0].line, len(lines) - 1)
        if "quoted scalar" in str(error.context) and unclosed:
            fix = "close the quotation mark"
        elif "nesting" in str(error.problem):
            fix = f"the limit is {MAX_NESTING} levels"
        elif "escape" in str(error.problem):
            fix = "put text with a backslash in 'single quotes'"
        else:
            fix = advice_for(lines[number])
        raise FileError(path, number + 1, f"is not valid YAML ({error.problem}): {fix}") from error
    except yaml.reader.ReaderError as error:
        bad = yaml.reader.Reader.NON_PRINTABLE.search(source)
        line = source.count("\n", 0, bad.start()) + 1 if bad else None
        raise FileError(path, line, "has a control character: remove it") from error


def _compose(events: Iterable[Any], source: str, lines: list[str], path: str) -> Node:
    """Build the tree from the parser's events. libyaml's own composer recurses, and deep nesting would crash it."""
    documents: list[Node] = []
    collections: list[list[Node] | dict[str, Node]] = [documents]
    key: Node | None = None
    key_end = 0
    for event in events:
        start, end = event.start_mark, event.end_mark
        if isinstance(event, yaml.CollectionEndEvent):
            collections.pop()
        if not isinstance(event, yaml.NodeEvent):
            continue
        line = start.line + 1
        if event.anchor or getattr(event, "tag", None):
            raise FileError(path, line, f"aliases and tags (*, & and !) are not read: write it out, or {QUOTE_IT}")
        key_line = key.line if key else line
        if isinstance(event, yaml.ScalarEvent):
            if key and not event.value and not event.style and start.index == key_end:
                raise FileError(path, key_line, f"YAML reads {key.value!r} as a key inside {{ }}: {QUOTE_IT}")
            written = "" if event.style else source[start.index : end.index + 3]
            if written and end.line >= key_line:
                refuse_swallowed(lines, max(start.line, key_line), end.line, path)
            node = Node(event.value, path, line + (event.style in ("|", ">")), key_line, bool(event.style), written)
        else:
            node = Node({} if isinstance(event, yaml.MappingStartEvent) else [], path, line, key_line)
        parent = collections[-1]
        if isinstance(parent, list):
            parent.append(node)
        elif key:
            parent[str(key.value)], key = node, None
        elif not isinstance(node.value, str):
            raise FileError(path, line, f"a key must be text: {QUOTE_IT}")
        elif node.value in parent:
            first = parent[node.value].key_line
            is_first_key = len(collections) > 2 and node.value == next(iter(parent))
            fix = (
                "start each item of a list with `- `, or remove one" if is_first_key else "remove one, or join the two"
            )
            raise node.error(f"{node.value!r} is already given on line {first}: {fix}")
        else:
            key, key_end = node, end.index
        if not isinstance(node.value, str):
            collections.append(node.value)
            if len(collections) > MAX_NESTING + 1:
                raise FileError(path, line, f"is nested deeper than the limit of {MAX_NESTING} levels")
    filled = [document for document in documents if document.value != ""]
    if len(filled) > 1:
        raise filled[1].error("a second YAML document starts here: remove the --- before it")
    return filled[0] if filled else Node("", path, 1, 1)
