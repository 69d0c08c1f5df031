"""Times of day and durations as people type them: 夜7時半, 19:30, 30分後; 1時間半, 3日間."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from dialog_nlu.text.numbers import INTEGER, Quantity, any_of, find_quantities, whole_number

_MORNING = ("午前", "ごぜん", "朝", "あさ", "早朝", "am")
_MIDDAY = ("昼", "お昼", "ひる", "昼間")
_AFTERNOON = ("午後", "ごご", "夕方", "ゆうがた", "pm")
_NIGHT = ("夜", "よる", "晩", "深夜", "夜中", "こんや", "ゆうべ")
_HOURS_OF = {
    word: hours
    for words, hours in ((_MORNING, (4, 11)), (_MIDDAY, (10, 15)), (_AFTERNOON, (12, 23)), (_NIGHT, (17, 23)))
    for word in words
    if word > "ゖ" or word == "お昼"  # In other scripts they are too often part of something else.
} | {"午前中": (4, 11), "夕方": (15, 19)}
_PART_OF_DAY = re.compile(any_of(_HOURS_OF))
# These also name the day, so they stay outside the time's span.
_DAY_AND_PERIOD = re.compile("(?:[今昨明](?P<period>[朝夜晩])|こんや|ゆうべ)[のは、]? ?$")
_CLOCK = rf"""(?ix)(?:(?P<period>{any_of(_MORNING + _MIDDAY + _AFTERNOON + _NIGHT)})(?<![今昨明].)の?\ ?)?
    (?: (?P<hour>{INTEGER})(?:時(?![間代期的点給])|じ(?!かん))
          (?:(?P<half>半|はん)|(?P<minute>{INTEGER})(?:分|[ふぷ]ん)(?P<before>前)?)?
      | (?<![0-9:])(?P<hh>[0-9]{{1,2}})
          (?::(?P<mm>[0-9]{{2}})(?::[0-9]{{2}})?(?![0-9])|(?=\ ?[ap]m))(?:\ ?(?P<suffix>[ap]m)(?![a-z]))?
      | (?P<noon>正午))"""
_MAY_HAVE_A_CLOCK = re.compile("[時じ:mM]|正午")
_LATEST_HOUR = 29
"""Shops and broadcasters count on past midnight: 25時."""

# The ISO 8601 designator of each unit.
_UNITS = {"年": "Y", "年間": "Y", "か月": "M", "週間": "W", "日": "D", "日間": "D"}
_CLOCK_UNITS = {"時間": 3600, "分": 60, "分間": 60, "秒": 1}
_HALVES = {"半日": "PT12H", "半年": "P6M", "半月": "P15D"}


class FoundTime(NamedTuple):
    start: int
    end: int
    since_midnight: timedelta
    """A day or more for a time past the coming midnight."""


class FoundDuration(NamedTuple):
    start: int
    end: int
    iso: str
    seconds: float | None
    """Only for hours, minutes and seconds."""


def _hour(hour: int, period: str) -> int:
    if hour > 12:
        return hour
    if period in _NIGHT:
        return hour + (24 if hour < 5 else 12)
    if period in _AFTERNOON:
        return hour % 12 + 12
    if period in _MIDDAY:
        return hour + 12 * (hour < 6)
    return hour % 12 if period in _MORNING else hour


def _clock_times(text: str) -> Iterator[FoundTime]:
    for found in re.finditer(_CLOCK, text) if _MAY_HAVE_A_CLOCK.search(text) else ():
        try:
            hour = whole_number(found["hour"] or found["hh"] or "12")
            minute = 30 if found["half"] else whole_number(found["minute"] or found["mm"] or "0")
        except ValueError:
            continue
        period = (found["period"] or found["suffix"] or "").lower()
        if not period and (day := _DAY_AND_PERIOD.search(text, max(0, found.start() - 5), found.start())):
            period = day["period"] or "夜"
        if hour <= _LATEST_HOUR and minute < 60:
            minutes = -minute if found["before"] else minute
            yield FoundTime(*found.span(), timedelta(hours=_hour(hour, period), minutes=minutes))


def find_times(text: str, now: datetime) -> Iterator[FoundTime]:
    """The times in normalised text. Without a word for the part of the day, 7時 is 07:00."""
    yield from _clock_times(text)
    if "後" in text or "前" in text:
        so_far = timedelta(hours=now.hour, minutes=now.minute)
        for start, end, _, seconds in find_durations(text):
            if (
                seconds is not None
                and seconds < 10**8
                and text.startswith(("後", "前"), end)
                and text[end : end + 2] != "前後"
            ):
                yield FoundTime(start, end + 1, so_far + timedelta(seconds=seconds if text[end] == "後" else -seconds))


def find_parts_of_day(text: str) -> Iterator[tuple[int, int, int, int]]:
    """The start and end of each word such as 午前中 or 夜, and the first and last hour that it may mean."""
    for found in _PART_OF_DAY.finditer(text):
        first, last = _HOURS_OF[found[0]]
        yield found.start(), found.end(), first, last


def _clock_duration(seconds: float) -> str:
    minutes, rest = divmod(seconds, 60)
    parts = zip((*divmod(minutes, 60), rest), "HMS", strict=True)
    return "PT" + ("".join(f"{count:.10g}{unit}" for count, unit in parts if count) or "0S")


def _is_part_of_a_date(text: str, quantity: Quantity) -> bool:
    if quantity.unit == "年":
        return quantity.value >= 1000 or text.endswith(("令和", "平成", "昭和"), 0, quantity.start)
    if quantity.unit == "日":
        return text.endswith(("月", "月の"), 0, quantity.start)
    return quantity.unit == "分" and (
        text.endswith(("時", "じ"), 0, quantity.start) or text.startswith("の1", quantity.end)
    )


def find_durations(text: str) -> list[FoundDuration]:
    """The lengths of time in normalised text."""
    found: list[FoundDuration] = []
    for quantity in find_quantities(text):
        start, end, value, unit = quantity
        if value < 0 or _is_part_of_a_date(text, quantity) or (found and start < found[-1].end):
            continue
        end += unit in ("か月", "秒") and text.startswith("間", end)
        if unit in _CLOCK_UNITS:
            seconds = value * _CLOCK_UNITS[unit]
            if found and found[-1].end == start and (earlier := found[-1].seconds):
                start, seconds = found.pop().start, seconds + earlier
            found.append(FoundDuration(start, end, _clock_duration(seconds), seconds))
        elif unit in _UNITS:
            iso = f"P{value:.10g}{_UNITS[unit]}"
            if found and found[-1].end == start and found[-1].iso.endswith("Y"):
                years = found.pop()
                start, iso = years.start, years.iso + iso[1:]
            found.append(FoundDuration(start, end, iso.replace(".5Y", "Y6M"), None))
    return found + [FoundDuration(*half.span(), _HALVES[half[0]], None) for half in re.finditer(any_of(_HALVES), text)]
