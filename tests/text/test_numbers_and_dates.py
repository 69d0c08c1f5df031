from datetime import date, datetime, timedelta

import pytest

from dialog_nlu.text.dates import find_dates
from dialog_nlu.text.numbers import find_quantities, parse_number
from dialog_nlu.text.times import find_durations, find_times


@pytest.mark.parametrize(
    ("numeral", "value"),
    [
        ("二千五百", 2500),
        ("1,200", 1200),
        ("1万2,000", 12000),
        ("二〇二五", 2025),
        ("さんびゃくろくじゅう", 360),
        ("0.5", 0.5),
        ("四十五十", None),
        ("二三", None),
        ("1,2", None),
        ("1.2.3", None),
        ("9" * 5000, None),
    ],
    ids=lambda value: str(value)[:12],
)
def test_numerals(numeral, value):
    assert parse_number(numeral) == value


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("3名様と2才", [(3, "人"), (2, "歳")]),
        ("¥1,200", [(1200, "円")]),
        ("1時間半", [(1.5, "時間")]),
        ("十数人か何十人", []),
        ("090-1234-5678", []),
        ("2-3人", []),
    ],
)
def test_quantities(text, found):
    assert [(quantity.value, quantity.unit) for quantity in find_quantities(text)] == found


@pytest.mark.parametrize(
    ("today", "text", "day"),
    [
        ("2024-12-31", "明日", "2025-01-01"),
        ("2025-01-19", "来週の月曜", "2025-01-20"),
        ("2025-01-17", "金曜", "2025-01-17"),
        ("2025-01-17", "次の金曜", "2025-01-24"),
        ("2025-01-17", "この前の金曜", "2025-01-10"),
        ("2025-01-31", "1か月後", "2025-02-28"),
        ("2025-01-31", "30日", "2025-03-30"),
        ("2025-01-31", "来月の30日", None),
        ("2025-03-01", "2月29日", "2028-02-29"),
        ("2025-03-01", "令和元年5月1日", "2019-05-01"),
        ("2025-03-01", "99999999年後", None),
        ("2025-03-01", "0日", None),
    ],
)
def test_dates_at_the_edges_of_the_calendar(today, text, day):
    assert [found.day.isoformat() for found in find_dates(text, date.fromisoformat(today))] == ([day] if day else [])


def test_the_end_of_a_range_counts_from_its_start():
    found = find_dates("3月1日から3日まで", date(2025, 1, 15))
    assert [one.day.isoformat() for one in found] == ["2025-03-01", "2025-03-03"]


@pytest.mark.parametrize(
    ("text", "hours"),
    [("昼の1時", 13), ("午前12時", 0), ("今夜1時", 25), ("今朝7時", 7), ("2時間後", 25.5), ("12:30am", 0.5)],
)
def test_times(text, hours):
    found = find_times(text, datetime(2025, 1, 15, 23, 30))
    assert [time.since_midnight for time in found] == [timedelta(hours=hours)]


@pytest.mark.parametrize(
    ("text", "iso"), [("1年2か月", "P1Y2M"), ("1年半", "P1Y6M"), ("2分30秒", "PT2M30S"), ("半日", "PT12H")]
)
def test_durations(text, iso):
    assert [found.iso for found in find_durations(text)] == [iso]
