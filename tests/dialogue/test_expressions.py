import pytest

from dialog_nlu import InputError, Slot
from dialog_nlu.dialogue.expressions import Expression
from dialog_nlu.dialogue.templates import Template

NAMES = {
    "n": Slot("三人", 3, "number", 0, 2, unit="人"),
    "zero": Slot("0", 0, "number", 0, 1),
    "from": Slot("ﾇﾍﾟ", "ヌペ", "place", 0, 3, "place", True, 0.4),
    "day": Slot("明日", "2027-01-05", "date", 0, 2),
    "span": Slot("90分", "PT1H30M", "duration", 0, 3),
    "today": "2027-01-04",
    "at": "09:30",
    "品物": ["a", "b"],
    "metadata": {"user": {"id": "7"}},
}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("1 <= n < 4 and n.unit == 「人」", True),
        ("ｎ　＞＝　４", False),
        ("from.unknown and from.confidence < 0.5", True),
        ("from in ['ヌペ', 'x'] and from.category_name == '場所'", True),
        ("not zero", False),
        ("'x' in day or '01-' in day", True),
        ("'x' in day or '0.' in day", False),
        ("'x' in 品物 or 'b' in 品物", True),
        ("'x' in missing or 'b' in missing", False),
        ("missing > 1 or missing < 1 or missing == 0", False),
        ("missing == null and missing.category != 'food'", True),
        ("missing + 1", None),
        ("n / 0", None),
        ("'a' * 999999999", None),
        ("today + 30", "2027-02-03"),
        ("today + 99999999999", None),
        ("day - today", 1),
        ("day.weekday", "火"),
        ("at > '9:00' and at < '10:00'", True),
        ("品物 + n", ["a", "b", 3]),
        ("品物.length * -n", -6),
        ("metadata.user.id == 7", True),
        ("n.__class__", None),
    ],
)
def test_expression(source, expected):
    assert Expression(source)(NAMES.get) == expected


@pytest.mark.parametrize(
    "source",
    ["n = 3", "len(n)", "__import__('os')", "n[0]", "2 ** 9", "lambda: 1", "a && b", "", "-" * 99 + "1", "1e999", "\0"],
)
def test_anything_else_is_refused(source):
    with pytest.raises(InputError):
        Expression(source)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("{n}名、｛from｝({from.text})", "3名、ヌペ(ﾇﾍﾟ)"),
        ("{zero}", "0"),
        ("{day} {day.value} {today + 365} {span}", "1月5日 2027-01-05 2028年1月4日 1時間30分"),
        ("{n * 1000:,} {n / 3} {品物}", "3,000 1 a、b"),
        ("{{n}}", "{n}"),
        ("{missing or 'なし'}", "なし"),
        ("{n}と{missing}", None),
        ("{metadata}", None),
    ],
)
def test_template(source, expected):
    assert Template(source).render(NAMES.get) == expected


@pytest.mark.parametrize(("source", "message"), [("{x", "double a brace"), ("{}", "{name}"), ("{x:food}", "write {x}")])
def test_template_mistakes(source, message):
    with pytest.raises(InputError, match=message):
        Template(source)
