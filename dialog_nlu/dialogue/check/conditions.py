"""Finding conditions that cannot mean what their author meant, such as `time > 17` or `date.weekday == "火曜"`."""

import re
import unicodedata
from datetime import datetime
from typing import Any

from dialog_nlu.dialogue.definition import Definition
from dialog_nlu.dialogue.patterns.slot_types import ClosedType
from dialog_nlu.dialogue.reading.folder import FolderReader
from dialog_nlu.lexicon.categories import builtin_category, categories
from dialog_nlu.text.suggestions import suggest

# Each kind of value, the form that its constants have, and an example.
_FORMS = {
    "date": (r"\d{4}(-\d\d(-\d\d(T.*)?)?)?", 'a date, written "2027-01-05" or today + 3'),
    "datetime": (r"\d{4}(-\d\d(-\d\d(T\d\d(:\d\d)?)?)?)?", 'a date and time, written "2027-01-05T19:30"'),
    "time": (r"\d?\d:\d\d", 'a time, written "17:00"'),
    "duration": (r"P[\dTYMWDHS]+", 'a duration, written "PT1H30M"'),
    "weekday": ("[月火水木金土日]", 'one of "月" to "日"'),
    "yes_no": ("はい|いいえ", '"はい" or "いいえ"'),
}
_BUILT_IN = {"today": "date", "now": "datetime", "hour": "number", "turn": "number", "state": "state"}


def check_conditions(reader: FolderReader) -> None:
    bot, references, problems = reader.bot, reader.references, reader.problems
    built_in = {name: kind for name, kind in _BUILT_IN.items() if name not in {*bot.variables, *references.assigned}}
    for condition, names, place in references.conditions:
        types = {**built_in, **names.types}
        for name, field, constant in condition.comparisons:
            kind = types.get(name) if field == "value" else field
            if kind and constant is not None and name != "metadata" and (fix := _mismatch(bot, kind, constant)):
                subject = name if field == "value" else f"{name}.{field}"
                problems.error(place, f"{subject} is compared with {constant!r}, which it cannot be: {fix}")
        for name in condition.tested:
            if types.get(name) == "yes_no":
                fix = f'write {name} == "はい", or {name} != null for any answer'
                problems.warn(place, f"{name} alone holds for いいえ too: {fix}")


def _mismatch(bot: Definition, kind: str, constant: Any) -> str | None:
    """What to write instead, if no value of this kind can be compared with the constant."""
    text = unicodedata.normalize("NFKC", constant) if isinstance(constant, str) else ""
    if kind in _FORMS:
        form, example = _FORMS[kind]
        return None if re.fullmatch(form, text) else f"it is {example}"
    if kind == "state":
        states = {*bot.states, *bot.forms}
        return None if text in states else suggest(text, states)
    if kind == "category":
        known, meant = {*categories(), *bot.categories}, builtin_category(text)
        return None if text in known else f"write {meant!r}" if meant else suggest(text, known)
    if kind.partition(":")[0] in ("number", "money"):
        return "it is a number, without its counter" if text and not re.fullmatch(r"-?[\d.]+", text) else None
    if kind in bot.categories and isinstance(slot_type := bot.types[kind], ClosedType):
        word = bot.types.validate(text, slot_type, datetime.now(bot.zone))
        if word is None:
            return f"the category {kind!r} has no such word"
        is_canonical = unicodedata.normalize("NFKC", str(word.value)) == text
        return None if is_canonical else f"write its canonical form, {word.value!r}"
    return None
