"""Reading nlu.yml, in the format of Rasa 3."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from dialog_nlu.errors import FileError, InputError
from dialog_nlu.intents.annotations import Annotation, parse_annotated
from dialog_nlu.intents.listed import folded
from dialog_nlu.text.normalize import check_text
from dialog_nlu.text.regexes import UserRegex
from dialog_nlu.text.yaml_files import Node

MAX_EXAMPLES = 100_000
MAX_NAMES = 1_000
"""Of intents, of entities with their roles and groups, and of regexes."""

_KINDS = ("intent", "synonym", "lookup", "regex")
_ITEM = re.compile(rf"- (?:{'|'.join(_KINDS)}): ")
# Rasa lets one file hold its other kinds of training data too.
_TOP_KEYS = ("version", "nlu", "responses", "stories", "rules")


class Example(NamedTuple):
    intent: str
    text: str
    annotations: tuple[Annotation, ...]


@dataclass
class TrainingData:
    examples: list[Example] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    """Where each example stands."""
    synonyms: dict[str, str] = field(default_factory=dict)
    """The value for each folded spelling."""
    lookups: dict[str, list[str]] = field(default_factory=dict)
    regexes: dict[str, list[str]] = field(default_factory=dict)


def read_training_data(root: Node) -> TrainingData:
    data = TrainingData()
    if isinstance(root.value, list):
        raise root.error("the items belong under `nlu:`, as in Rasa 3. Rasa's older Markdown is not read")
    top = root.mapping("nlu.yml", _TOP_KEYS)
    for item in top["nlu"].items() if "nlu" in top else ():
        keys = item.mapping("each item of nlu", (*_KINDS, "examples", "metadata"))
        kinds = [kind for kind in _KINDS if kind in keys]
        if len(kinds) != 1:
            raise item.error(f"each item of nlu starts with a dash and exactly one of {', '.join(_KINDS)}")
        kind, name = kinds[0], keys[kinds[0]].text(kinds[0]).strip()
        if not name:
            raise item.error(f"the {kind} has no name: write it after `{kind}:`")
        lines = list(_example_lines(keys["examples"])) if "examples" in keys else []
        if not lines:
            raise item.error(f"the {kind} {name!r} has no examples: list them under `examples: |`, or remove it")
        for number, line in lines:
            try:
                _add(data, kind, name, number, line)
            except InputError as error:
                raise FileError(root.path, number, str(error)) from error
    _check_size(data, root)
    return data


def _example_lines(examples: Node) -> Iterator[tuple[int, str]]:
    if not isinstance(examples.value, str):
        for item in examples.items():
            keys = item.mapping("an example", ("text", "metadata")) if isinstance(item.value, dict) else {}
            node = keys.get("text", item)
            if text := node.text("an example").strip():
                yield node.line, text
        return
    lines = examples.value.split("\n")
    for number, line in enumerate(map(str.strip, lines), examples.line):
        if not line or line[0] in "#＃":
            continue
        if line[0] not in "-－":
            raise FileError(examples.path, number, "each line under `examples: |` must start with a dash")
        if _ITEM.match(line):
            raise FileError(examples.path, number, "is read as an example: line it up with the other items of nlu")
        if len(lines) <= 2 and " - " in line:  # What `examples: >` gives.
            raise FileError(examples.path, number, "the examples run together: put one a line under `examples: |`")
        if text := line[1:].strip():
            yield number, text


def _add(data: TrainingData, kind: str, name: str, number: int, line: str) -> None:
    check_text(line, "the example")
    if kind == "intent":
        text, annotations = parse_annotated(line)
        data.examples.append(Example(name, text, annotations))
        data.lines.append(number)
        for start, end, _, value in annotations:
            if value is not None:
                _add_synonym(data, text[start:end], value)
    elif kind == "synonym":
        _add_synonym(data, line, name)
    elif kind == "lookup":
        data.lookups.setdefault(name, []).append(line)
    else:
        UserRegex(line, name)
        data.regexes.setdefault(name, []).append(line)


def _add_synonym(data: TrainingData, spelling: str, value: str) -> None:
    earlier = data.synonyms.setdefault(folded(spelling), value)
    if earlier != value:
        raise InputError(f"{spelling!r} already stands for {earlier!r}, so it cannot stand for {value!r}: keep one")


def _check_size(data: TrainingData, root: Node) -> None:
    if not data.examples:
        raise FileError(root.path, None, "has no intent: add `- intent: NAME` with examples under `nlu:`, or delete it")
    labels = {annotation.labels for example in data.examples for annotation in example.annotations}
    for what, count, limit in (
        ("examples", len(data.examples), MAX_EXAMPLES),
        ("intents", len({example.intent for example in data.examples}), MAX_NAMES),
        ("kinds of entity", len(labels), MAX_NAMES),
        ("regexes", sum(map(len, data.regexes.values())), MAX_NAMES),
    ):
        if count > limit:
            raise FileError(root.path, None, f"has {count:,} {what} and the limit is {limit:,}: split the bot")
