"""The values that conditions and replies work with. None stands for a name that is not filled."""

import json
import math
import re
from collections.abc import Mapping
from datetime import date, time
from decimal import Decimal
from typing import Any, Protocol

from dialog_nlu.dialogue.patterns import Slot, SlotValue
from dialog_nlu.lexicon.categories import categories

ATTRIBUTES = (
    "text",
    "value",
    "type",
    "category",
    "category_name",
    "unknown",
    "confidence",
    "unit",
    "weekday",
    "length",
    "date",
    "time",
)

_DATE = re.compile(r"(\d{4}-\d\d-\d\d)(?:T(\d\d:\d\d)(?::\d\d)?)?")
_DURATION = re.compile(r"P(?=T?\d)(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?)?")
_DURATION_UNITS = ("年", "か月", "週間", "日", "時間", "分", "秒")


class Lookup(Protocol):
    def __call__(self, name: str, /) -> Any:
        """The value of a name."""


def plain(value: Any) -> Any:
    """The value with each slot replaced by the slot's value."""
    if isinstance(value, Slot):
        return value.value
    if not isinstance(value, list):
        return value
    return value.copy() if is_long_word_list(value) else [plain(item) for item in value]


def is_long_word_list(value: Any) -> bool:
    """A bot may test every noun against such a list, which must not then be walked item by item."""
    return isinstance(value, list) and len(value) > 16 and set(map(type, value)) == {str}


def storable(value: Any) -> Any:
    """A deep copy in JSON's types, with dates and times as ISO text. Raises TypeError or ValueError."""
    return json.loads(json.dumps(_without_slots(value), default=_as_json, allow_nan=False))


def _without_slots(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _without_slots(item) for key, item in value.items()}
    if isinstance(value, Slot):
        return value.value
    return [_without_slots(item) for item in value] if isinstance(value, list | tuple) else value


def _as_json(value: object) -> str | float:
    if isinstance(value, Decimal):
        return float(value)
    if isinstance(value, date | time):
        return re.sub(r"(?<=\d\d:\d\d):00$", "", value.isoformat())
    raise TypeError(f"{type(value).__name__} cannot be stored: use text, numbers, dates, lists and dicts")


def day_of(value: Any) -> date | None:
    """The day of an ISO date, or of an ISO date and time."""
    found = _DATE.fullmatch(value) if isinstance(value, str) else None
    try:
        return date.fromisoformat(found[1]) if found else None
    except ValueError:
        return None


def attribute(value: Any, name: str) -> Any:
    """What `value.name` means in a bot file."""
    if isinstance(value, Mapping):
        return value.get(name)
    if name == "weekday":
        day = day_of(plain(value))
        return "月火水木金土日"[day.weekday()] if day else None
    if name in ("date", "time"):
        moment = _DATE.fullmatch(str(plain(value)))
        return moment[1 if name == "date" else 2] if moment else None
    if name == "length":
        return len(plain(value)) if isinstance(plain(value), str | list) else None
    if isinstance(value, list):
        return [attribute(item, name) for item in value]
    if not isinstance(value, Slot):
        return value if name in ("text", "value") else None
    if name == "category_name":
        builtin = categories().get(value.category or "")
        return builtin.japanese if builtin else value.category
    return getattr(value, name) if name in ATTRIBUTES else None


def spoken(value: Any, lookup: Lookup, *, raw: bool = False, grouped: bool = False) -> str | None:
    """A value as it stands in a reply, or None if there is nothing to say. `raw` leaves ISO dates as they are."""
    if isinstance(value, list):
        parts = (spoken(item, lookup, raw=raw, grouped=grouped) for item in value)
        return "、".join(part for part in parts if part is not None) or None
    if isinstance(value, Slot):
        if value.type == "duration" and (span := _DURATION.fullmatch(str(value.value))):
            return "".join(n + unit for n, unit in zip(span.groups(), _DURATION_UNITS, strict=True) if n)
        value, raw = value.value, raw or value.type not in ("date", "datetime")
    if isinstance(value, str):
        return value if raw or not (day := day_of(value)) else _spoken_date(day, value[11:16], lookup)
    if isinstance(value, bool):
        return "はい" if value else "いいえ"
    if isinstance(value, int | float) and abs(value) < math.inf:
        number = int(value) if value == int(value) else round(value, 10)
        return f"{number:,}" if grouped else str(number)
    return None


def _spoken_date(day: date, clock: str, lookup: Lookup) -> str:
    today = day_of(lookup("today"))
    year = "" if today and today.year == day.year else f"{day.year}年"
    return f"{year}{day.month}月{day.day}日 {clock}".rstrip()


def each(value: SlotValue) -> list[Slot]:
    """The one slot, or the slots of a list."""
    return value if isinstance(value, list) else [value]


def overlaps(start: int, end: int, slots: Mapping[str, SlotValue]) -> bool:
    """Whether one of the slots has taken a part of this span."""
    return any(start < slot.end and slot.start < end for value in slots.values() for slot in each(value))
