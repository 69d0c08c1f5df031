"""Rasa's notations for entities: `[text](entity:value)`, `[text]{"entity": …}` and `[text][{…}, {…}]`."""

import json
import re
from typing import Any, NamedTuple

from dialog_nlu.errors import InputError
from dialog_nlu.text.normalize import check_text
from dialog_nlu.text.suggestions import suggest

_ANNOTATION = re.compile(
    r"[\[［](?P<text>[^\[\]［］]*+)[\]］]"
    r"(?: ?[(（](?P<short>[^()（）]*+)[)）]| ?(?P<json>[{｛][^{}｛｝]*+[}｝]|\[ *+\{[^\[\]]*+\])"
    r"|(?P<unclosed> ?[(（{｛]|\[ *+\{))"
)
_UNOPENED = re.compile(
    r"""[\]］](?:[(（][A-Za-z_]|[{｛] *["“”])|[\[［][^\[\]［］(（]++[(（][A-Za-z_]++[)）](?![\]］])"""
)
_WRONG_BRACKETS = re.compile(r"[)）][\[［][a-z_]{2,}[\]］]|】[(（][a-z_]{2,}[)）]")
_JSON_PUNCTUATION = str.maketrans("｛｝：，、“”＂　\xa0", '{}:,,"""  ')
_KEYS = ("entity", "value", "role", "group")
_HOW = 'write it as in [東京](city) or [東京]{"entity": "city", "role": "from"}'


class Label(NamedTuple):
    entity: str
    role: str | None = None
    group: str | None = None


class Annotation(NamedTuple):
    start: int
    end: int
    labels: tuple[Label, ...]
    value: str | None


def parse_annotated(line: str) -> tuple[str, tuple[Annotation, ...]]:
    """The plain text of an example, and its entities."""
    text, annotations, position = "", [], 0
    for found in _ANNOTATION.finditer(check_text(line, "the example")):
        if found["unclosed"]:
            raise InputError(f"the bracket after [{found['text']}] is not closed: {_HOW}")
        word = found["text"].strip()
        if not word:
            raise InputError(f"{found[0]} marks no text: {_HOW}")
        described = _from_json(found["json"]) if found["json"] else [_from_short(found["short"])]
        labels, values = zip(*map(_label, described), strict=True)
        text += _plain(line[position : found.start()])
        start = len(text) + found["text"].index(word)
        annotations.append(Annotation(start, start + len(word), labels, next(filter(None, values), None)))
        text += found["text"]
        position = found.end()
    return text + _plain(line[position:]), tuple(annotations)


def _plain(text: str) -> str:
    if _UNOPENED.search(text):
        raise InputError(f"an entity lacks a square bracket, or is inside another: {_HOW}")
    if _WRONG_BRACKETS.search(text):
        raise InputError(f"an entity has the wrong kind of brackets: {_HOW}")
    return text


def _from_short(inside: str) -> dict[str, str]:
    return dict(zip(_KEYS, re.split("[:：]", inside, maxsplit=1), strict=False))


def _from_json(source: str) -> list[Any]:
    for spelling in (source, source.translate(_JSON_PUNCTUATION)):
        try:
            described = json.loads(spelling)
        except (ValueError, RecursionError):
            continue
        return described if isinstance(described, list) else [described]
    raise InputError(f"{source} is not JSON: {_HOW}")


def _label(described: Any) -> tuple[Label, str | None]:
    if not isinstance(described, dict):
        raise InputError(f"{described!r} does not describe an entity: {_HOW}")
    for key, value in described.items():
        if key not in _KEYS:
            raise InputError(f"an entity has no key {key!r}: {suggest(key, _KEYS)}")
        if isinstance(value, list | dict) or not str(value).replace("　", " ").isprintable():
            raise InputError(f"an entity's {key} must be plain text: {_HOW}")
    entity, value, role, group = (
        None if described.get(key) is None else str(described[key]).strip() or None for key in _KEYS
    )
    if entity is None:
        raise InputError(f"an entity has no name: {_HOW}")
    return Label(entity, role, group), value
