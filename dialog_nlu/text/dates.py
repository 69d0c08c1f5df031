"""Dates as people type them: 明日, 来週の金曜, 3月5日, 3日後. One that leaves something out is the next such day."""

import re
from calendar import monthrange
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from dialog_nlu.text.numbers import INTEGER, any_of, whole_number


def _table(spellings: dict[int, str]) -> dict[str, int]:
    return {word: value for value, words in spellings.items() for word in words.split()}


_DAYS = _table(
    {
        -2: "一昨日 おととい おとつい",
        -1: "昨日 きのう 昨夜 昨晩 ゆうべ",
        0: "今日 きょう 本日 今朝 けさ 今夜 こんや 今晩",
        1: "明日 あした あす 明朝 明晩",
        2: "明後日 あさって",
        3: "明々後日 明明後日 しあさって",
    }
)
_WEEKS = _table(
    {-2: "先々週", -1: "先週 せんしゅう", 0: "今週 こんしゅう", 1: "来週 らいしゅう", 2: "再来週 さらいしゅう"}
)
_MONTHS = _table({-2: "先々月", -1: "先月 せんげつ", 0: "今月 こんげつ", 1: "来月 らいげつ", 2: "再来月 さらいげつ"})
_YEARS = _table({-2: "一昨年 おととし", -1: "去年 昨年 きょねん", 0: "今年 ことし", 1: "来年 らいねん", 2: "再来年"})
_ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925}
_WEEKDAYS = _table({0: "月 げつ", 1: "火 か", 2: "水 すい", 3: "木 もく", 4: "金 きん", 5: "土 ど", 6: "日 にち"})
_NATIVE_DAYS = {
    **{
        day: n
        for n, day in enumerate("ついたち ふつか みっか よっか いつか むいか なのか ようか ここのか とおか".split(), 1)
    },
    "はつか": 20,
}
_SATURDAY = 5
_UNTIL = re.compile("(?:から|[〜~ー-])[、 ]?")

_DAY = rf"(?:(?P<day>{INTEGER})(?:日|にち)|(?P<native>{any_of(_NATIVE_DAYS)})|(?P<last>末日?))"
_YEAR = rf"(?:(?P<era>{any_of(_ERAS)})?(?P<year>{INTEGER}|元)年|(?P<years>{any_of(_YEARS)}))"
_WEEKDAY = rf"(?P<weekday>{any_of(_WEEKDAYS)})(?:曜日?|ようび?)"
_PERIOD = (
    rf"(?P<weeks>{any_of(_WEEKS)})|(?P<months>{any_of(_MONTHS)})"
    rf"|(?:(?P<years>{any_of(_YEARS)})の?)?(?P<month>{INTEGER})(?:月(?!曜)|がつ)"
)
_MAY_HAVE_A_DATE = re.compile(f"[日月週曜後前/.-]|しゅう|[がげ]つ|よう|{any_of(_DAYS)}")
_MAY_HAVE_A_PERIOD = re.compile("[週月]|しゅう|[がげ]つ")
_GLOSS = r"(?: ?\([月火水木金土日](?:曜日?)?\)|の? ?[月火水木金土日]曜日?)?"


class FoundDate(NamedTuple):
    start: int
    end: int
    day: date


class FoundPeriod(NamedTuple):
    start: int
    end: int
    first: date
    last: date


def _parts(found: re.Match[str]) -> dict[str, str]:
    return {name: part for name, part in found.groupdict().items() if part}


def _add_months(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def _calendar_date(parts: dict[str, str], today: date) -> date:
    first = today.replace(day=1)
    if "months" in parts:
        months = [_add_months(first, _MONTHS[parts["months"]])]
    elif "month" not in parts:
        months = [_add_months(first, ahead) for ahead in range(3)]
    else:
        if "year" in parts:
            year = (1 if parts["year"] == "元" else whole_number(parts["year"])) + _ERAS.get(parts.get("era", ""), 0)
            years = [year + 2000 if year < 100 else year]
        elif "years" in parts:
            years = [today.year + _YEARS[parts["years"]]]
        else:
            years = list(range(today.year, today.year + 9))  # Far enough to reach a 29 February.
        months = [date(year, whole_number(parts["month"]), 1) for year in years]
    for month in months:
        length = monthrange(month.year, month.month)[1]
        day = whole_number(parts["day"]) if "day" in parts else _NATIVE_DAYS.get(parts.get("native", ""), length)
        if day <= length and (len(months) == 1 or month.replace(day=day) >= today):
            return month.replace(day=day)
    raise ValueError("no such day")


def _weekday(parts: dict[str, str], today: date) -> date:
    ahead = _WEEKDAYS.get(parts.get("weekday", ""), _SATURDAY) - today.weekday()
    if "weeks" in parts:
        return today + timedelta(ahead + 7 * _WEEKS[parts["weeks"]])
    if "previous" in parts:
        return today - timedelta(-ahead % 7 or 7)
    return today + timedelta(ahead % 7 or 7 * ("next" in parts))


def _counted(parts: dict[str, str], today: date) -> date:
    count = whole_number(parts["count"]) * (-1 if parts["direction"] == "前" else 1)
    if parts["unit"][0] in "日週":
        return today + timedelta(count * (1 if parts["unit"][0] == "日" else 7))
    return _add_months(today, count * (12 if parts["unit"] == "年" else 1))


def _named(parts: dict[str, str], today: date) -> date:
    return today + timedelta(_DAYS[parts["name"]])


@cache
def _forms() -> list[tuple[re.Pattern[str], Callable[[dict[str, str], date], date]]]:
    """The fullest first. Compiled on first use, since most bots never ask for a date."""
    forms = [
        (r"(?<![0-9])(?P<year>[0-9]{4})[-/.](?P<month>[0-9]{1,2})[-/.](?P<day>[0-9]{1,2})(?![0-9])", _calendar_date),
        (rf"(?:{_YEAR}の? ?)?(?P<month>{INTEGER})(?:月|がつ)の? ?{_DAY}", _calendar_date),
        (r"(?<![0-9/])(?P<month>[0-9]{1,2})/(?P<day>[0-9]{1,2})(?![0-9/])", _calendar_date),
        (rf"(?P<months>{any_of(_MONTHS)})の? ?{_DAY}", _calendar_date),
        (rf"(?P<count>{INTEGER})(?P<unit>日|週間?|[かヶケカヵ箇]月|年)(?P<direction>後|前)", _counted),
        (rf"(?P<weeks>{any_of(_WEEKS)})(?:の? ?{_WEEKDAY}|の週末|末)", _weekday),
        (
            rf"(?:(?P<next>今度|こんど|次|つぎ)の|(?P<previous>この前|前|この間|こないだ)の)?(?:{_WEEKDAY}|週末)",
            _weekday,
        ),
        (rf"(?P<name>{any_of(_DAYS)})", _named),
        (
            rf"(?<![泊何数])(?!一日(?![にのかま]))(?:(?P<day>{INTEGER})日(?![間分目中月坊]|[0-9一二三]+[回度食])|(?P<last>月末))",
            _calendar_date,
        ),
    ]
    return [(re.compile(form + _GLOSS), read) for form, read in forms]


def find_dates(text: str, today: date) -> Iterator[FoundDate]:
    """The dates in normalised text. A day that does not exist (2月30日) gives none, and nor do its parts."""
    if not _MAY_HAVE_A_DATE.search(text):
        return
    taken = bytearray(len(text))
    ranges: dict[int, date] = {}
    for form, read in _forms():
        for found in form.finditer(text):
            start, end = found.span()
            if taken.find(1, start, end) < 0:
                taken[start:end] = b"\1" * (end - start)
                parts = _parts(found)
                is_open = parts.keys() <= {"day", "weekday"}  # 3月1日から3日まで ends in March.
                try:
                    day = read(parts, ranges.get(start, today) if is_open else today)
                except (ValueError, OverflowError):
                    continue
                if until := _UNTIL.match(text, end):
                    ranges[until.end()] = day
                yield FoundDate(start, end, day)


def find_periods(text: str, today: date) -> Iterator[FoundPeriod]:
    """The weeks and months in normalised text, even those that are part of a date."""
    for found in re.finditer(_PERIOD, text) if _MAY_HAVE_A_PERIOD.search(text) else ():
        parts = _parts(found)
        try:
            if "weeks" in parts:
                first = _weekday(parts | {"weekday": "月"}, today)
                last = first + timedelta(6)
            else:
                last = _calendar_date(parts, today)
                first = last.replace(day=1)
        except (ValueError, OverflowError):
            continue
        yield FoundPeriod(*found.span(), first, last)
