"""Reading a gold file: marked sentences or JSONL, with categories or senses as the answers."""

import json
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

from dialog_nlu.dialogue.teaching import CategoryNames
from dialog_nlu.errors import FileError, InputError
from dialog_nlu.senses.own_lists import topic_of
from dialog_nlu.store.logs import read_unzipped
from dialog_nlu.text.marks import parse_marked
from dialog_nlu.text.normalize import check_text, lookup_key, normalize
from dialog_nlu.text.suggestions import suggest

Task = Literal["categories", "senses"]

_SYNSET = re.compile(r"\d{8}-[nvar]")
_WHOLE_NUMBER = re.compile(r"(\d{1,9})(?:\.0)?")
_OR = re.compile("[|,、]")
_SHAPES = '{"text", "start", "end", "categories"} or {"text", "senses": [{"start", "end", "synsets"}]}'


class Item(NamedTuple):
    """One word with the answers that count as right."""

    line: int
    text: str
    start: int
    end: int
    answers: tuple[str, ...]
    history: tuple[str, ...] = ()
    topic: str | None = None
    lemma: str | None = None
    group: str | None = None

    @property
    def word(self) -> str:
        return self.lemma or self.text[self.start : self.end]


class Gold(NamedTuple):
    path: Path
    task: Task
    items: list[Item]


def _strings(record: dict[str, Any], field: str) -> tuple[str, ...]:
    values = record.get(field) or []
    if not isinstance(values, list):
        raise InputError(f'"{field}" must be a list of strings')
    return tuple(check_text(value, f'each of "{field}"') for value in values)


def _optional(record: dict[str, Any], field: str) -> str | None:
    return None if record.get(field) is None else check_text(record[field], f'"{field}"')


def _offset(value: object) -> object:
    """Tables export 3 as 3.0 or "3"."""
    return int(whole[1]) if (whole := _WHOLE_NUMBER.fullmatch(str(value))) else value


def _span_item(number: int, text: str, record: object, field: str) -> Item:
    if not isinstance(record, dict) or not (answers := _strings(record, field)):
        raise InputError(f'a word has no "{field}": write {_SHAPES}')
    start, end, word = _offset(record.get("start")), _offset(record.get("end")), _optional(record, "word")
    if start is None and end is None and word:
        if text.count(word) != 1:
            raise InputError(f'{word!r} occurs {text.count(word)} times in the text: give "start" and "end"')
        start, end = text.index(word), text.index(word) + len(word)
    if type(start) is not int or type(end) is not int or not 0 <= start < end <= len(text):
        raise InputError(f'"start" and "end" must be whole numbers with 0 <= start < end <= {len(text)}')
    if word and text[start:end] != word:
        raise InputError(f"the span holds {text[start:end]!r}, not {word!r}: count code points from 0, end exclusive")
    is_ambiguous = record.get("ambiguous")
    ambiguity = None if is_ambiguous is None else "ambiguous" if is_ambiguous else "one sense"
    group = lookup_key(_optional(record, "group") or "") or ambiguity
    return Item(number, text, start, end, answers, lemma=_optional(record, "lemma"), group=group)


def _json_items(number: int, line: str) -> Iterator[tuple[Task | None, Item]]:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"is not JSON ({error}): write one object a line, as {_SHAPES}") from error
    if not isinstance(record, dict) or "text" not in record:
        raise InputError(f'is not an object with a "text": write one a line, as {_SHAPES}')
    text, history, topic = check_text(record["text"]), _strings(record, "history"), _optional(record, "topic")
    if isinstance(record.get("senses"), list):
        for span in record["senses"]:
            yield "senses", _span_item(number, text, span, "synsets")._replace(topic=topic)
    else:
        yield "categories", _span_item(number, text, record, "categories")._replace(history=history, topic=topic)


def _marked_items(number: int, line: str) -> Iterator[tuple[Task | None, Item]]:
    text, marks, earlier = parse_marked(line)
    history = tuple(turn for turn in earlier if not topic_of([turn]))
    for start, end, label in marks:
        yield None, Item(number, text, start, end, tuple(_OR.split(normalize(label).text)), history, topic_of(earlier))


class _Labels:
    def __init__(self, own_categories: Collection[str], own_senses: Collection[str]) -> None:
        self._categories, self._own_senses = CategoryNames(own_categories), own_senses

    def task_of(self, item: Item) -> Task:
        label = item.answers[0].strip()
        return "senses" if _SYNSET.fullmatch(label) or label in self._own_senses else "categories"

    def checked(self, label: str, task: Task) -> str:
        label = normalize(label).text.strip()
        if task == "categories":
            try:
                return self._categories.known(label)
            except InputError as error:
                raise InputError(f"{error} (your own categories need --bot, and your own senses --senses)") from error
        if not _SYNSET.fullmatch(label) and label not in self._own_senses:
            own = suggest(label, self._own_senses) if self._own_senses else "give your own lists with --senses or --bot"
            raise InputError(f"{label!r} is neither a synset such as 02121620-n nor a sense of your own: {own}")
        return label


def read_gold(
    path: Path, task: Task | None = None, own_categories: Collection[str] = (), own_senses: Collection[str] = ()
) -> Gold:
    """Without `task`, the first word's answer decides it."""
    labels, items = _Labels(own_categories, own_senses), []
    lines = ((number, line.strip().lstrip("\ufeff")) for number, line in enumerate(read_unzipped(path).split("\n"), 1))
    is_named_json = bool({".jsonl", ".ndjson", ".json"} & {suffix.lower() for suffix in path.suffixes})
    for number, line in lines:
        if not line or line.startswith(("#", "＃")):
            continue
        try:
            for shape, item in (_json_items if is_named_json or line.startswith('{"') else _marked_items)(number, line):
                task = task or shape or labels.task_of(item)
                if shape and shape != task:
                    raise InputError(f"has {shape}, but {task} are being scored: keep each kind in a file of its own")
                if not normalize(item.text[item.start : item.end]).text.strip():
                    raise InputError("the span holds no word")
                items.append(item._replace(answers=tuple(labels.checked(label, task) for label in item.answers)))
        except InputError as error:
            raise FileError(path, number, str(error)) from error
    if task is None or not items:
        raise FileError(path, None, "has no words to score: write one sentence a line, as in [ガチャ](game)を回した")
    return Gold(path, task, items)
