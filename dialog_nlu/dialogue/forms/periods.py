"""Words that narrow a date or a time down without giving one: 「来週にして」, 「夜で」, 「別の日がいい」."""

import re
from collections.abc import Iterator
from datetime import date, timedelta

from msgspec.structs import replace

from dialog_nlu.dialogue.definition import FormSlot
from dialog_nlu.dialogue.forms.revisions import BARE_DAY, afternoon_reading, on_day
from dialog_nlu.dialogue.forms.stances import Stance, stances_on
from dialog_nlu.dialogue.patterns import Slot, Utterance
from dialog_nlu.dialogue.patterns.value_types import DATE, TIME, Value, ValueType
from dialog_nlu.text.dates import find_periods
from dialog_nlu.text.times import find_parts_of_day

PERIOD = "period"
"""The type of a slot whose value is its first and last date or time, as `first/last`, or empty for 別の日."""

_ANOTHER = "(?:別|べつ|他|ほか)の|違う|ちがう|(?:もっと|もう少し|もうちょっと)(?:早い|遅い|[先後前]の)"
_ANOTHER_DAY = re.compile(f"(?:{_ANOTHER})(?:日(?:にち|程|付|時)?|曜日|週)|後日|平日|週明け")
_ANOTHER_TIME = re.compile(f"(?:{_ANOTHER})(?:時間帯?|時刻)")
_AS_A_WISH = re.compile(
    "(?:の(?:どこか|いつか|前半|後半|ほう|方|[朝昼夜]|午[前後]|夕方)|あたり|[頃中]|ごろ|以降)?"
    "(?:[にへ](?:し(?!な|ませ)|変|かえ|ずら|延|伸|回|でき|お願)|で(?![はも]|した)|(?:が|でも)(?:いい|良)|を?希望"
    "|(?:は|って|なら)(?:どう|[空あ]いて(?:ます|る)[かの?？]|[?？])|[にへ]?\\W*$)"
)
_AS_A_REASON = re.compile("[^、。]{0,20}?(?:ので|んで(?!す)|ため|[るたいだすく]から)")
_SAME_DAY = re.compile("の同じ(?:曜日|日)")


class _Days(ValueType):
    name, category = PERIOD, "time"

    def candidates(self, text: str, utterance: Utterance) -> Iterator[Value]:
        for start, end, first, last in find_periods(text, utterance.now.date()):
            yield Value(start, end, f"{first}/{last}")
        yield from (Value(*found.span(), "") for found in _ANOTHER_DAY.finditer(text))


class _Hours(ValueType):
    name, category = PERIOD, "time"

    def candidates(self, text: str, utterance: Utterance) -> Iterator[Value]:
        for start, end, first, last in find_parts_of_day(text):
            yield Value(start, end, f"{first:02}:00/{last:02}:59")
        yield from (Value(*found.span(), "") for found in _ANOTHER_TIME.finditer(text))


_DAYS = _Days()
_KINDS = {"date": _DAYS, "datetime": _DAYS, "time": _Hours()}


def chosen_period(slot: FormSlot, utterance: Utterance) -> Slot | None:
    """The last that the user asks for, less parts of a date or a time, and reasons: 「来週は旅行に行くので金曜で」."""
    kind = _KINDS.get(slot.type_name)
    if kind is None or not kind.spans(utterance):
        return None
    exact = {offset for whole in (DATE, TIME) for span in whole.spans(utterance) for offset in range(*span)}
    text = utterance.analysis.text
    found = [
        period
        for period in kind.find(utterance)
        if period.start not in exact
        and (_AS_A_WISH.match(text, period.end) or not _AS_A_REASON.match(text, period.end))
    ]
    stances = zip(found, stances_on(found, kind, utterance), strict=True)
    return next((period for period, stance in reversed([*stances]) if stance is Stance.CHOSEN), None)


def asks_to_move(held: Slot, period: Slot, text: str) -> bool:
    """「来週にして」 does, unless the date is in that week. 「来週また来ます」 does not."""
    return _AS_A_WISH.match(text, period.end) is not None and not _holds(period, held)


def is_over(period: Slot, today: str) -> bool:
    last = str(period.value).partition("/")[2]
    return "-" in last and last < today


def same_day_in(period: Slot, held: Slot, text: str) -> Slot | None:
    """「来週の同じ曜日」, 「来月の同じ日」."""
    same = _SAME_DAY.match(text, period.end)
    if not same or held.type == "time":
        return None
    days = _days_like(held, period, by_weekday="曜" in same[0] or "週" in period.text)
    moved = replace(held, text=text[period.start : same.end()], start=period.start, end=same.end())
    return on_day(days[0], moved) if len(days) == 1 else None


def placed_in(period: Slot, new: Slot, today: str) -> Slot:
    """After 来週, a bare 水曜 is in that week; after 夜, 7時 is 19:00."""
    if _holds(period, new):
        return new
    if new.type == "time":
        later = afternoon_reading(new)
        return later if later and _holds(period, later) else new
    bare = BARE_DAY.match(new.text)
    days = _days_like(new, period, by_weekday=bool(bare["weekday"])) if bare else []
    return next((on_day(day, new) for day in days if str(day) >= today or is_over(period, today)), new)


def _holds(period: Slot, value: Slot) -> bool:
    first, _, last = str(period.value).partition("/")
    return bool(first) and first <= str(value.value)[:10] <= last


def _days_like(value: Slot, period: Slot, *, by_weekday: bool) -> list[date]:
    if not period.value:
        return []
    like = date.fromisoformat(str(value.value)[:10])
    first, last = map(date.fromisoformat, str(period.value).split("/"))
    days = (first + timedelta(step) for step in range((last - first).days + 1))
    return [day for day in days if (day.weekday() == like.weekday() if by_weekday else day.day == like.day)]
