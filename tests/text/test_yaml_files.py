import pytest

from dialog_nlu import FileError
from dialog_nlu.text.yaml_files import parse_yaml


def test_scalars_stay_text_and_know_their_lines():
    keys = parse_yaml("a: yes\nb:\n  - 010\n  - 1:30\nc: |\n  x\n", "f").mapping("it")
    assert [(node.value, node.line) for node in (keys["a"], *keys["b"].items(), keys["c"])] == [
        ("yes", 1),
        ("010", 3),
        ("1:30", 4),
        ("x\n", 6),
    ]


@pytest.mark.parametrize(
    ("text", "data"),
    [
        ("a：b", {"a": "b"}),
        ("注文：\n  －　id：x\n    say:　y", {"注文": [{"id": "x", "say": "y"}]}),
        ('- {id：x, when："{y：food}"}', [{"id": "x", "when": "{y：food}"}]),
        ("- 注意：あ\n- https://example.com\n- 10:30", ["注意：あ", "https://example.com", "10:30"]),
        ("a: 住所：東京", {"a": "住所：東京"}),
        ("a: |\n  key：x\n  　# y\n＃ comment\nb: c", {"a": "key：x\n　# y\n", "b": "c"}),
        ("---\na: [true, 'true', 1.5, no, 010, null]\n---\n", {"a": [True, "true", 1.5, "no", "010", None]}),
        ("[False, TRUE, Null, ~, 'False', None]", [False, True, None, None, "False", "None"]),
        ("a: “{x}: はい”  # c\nb:\n- ”注意：あ”\n- ＂1＂", {"a": "{x}: はい", "b": ["注意：あ", "1"]}),
        ("a: [“{x}”,“b, c”]\nd: {e：“{f}”}", {"a": ["{x}", "b, c"], "d": {"e": "{f}"}}),
        ('- “あ”と“い”\n- "“あ”"\n- [“あ”です, "[“い”]"]', ["“あ”と“い”", "“あ”", ["“あ”です", "[“い”]"]]),
        ("a: [はい, tel：“03”]\nb: [{id：x}]", {"a": ["はい", "tel：“03”"], "b": [{"id": "x"}]}),
        ("a: あ\n  い\nb:\n  -3\nc: ・う", {"a": "あ い", "b": -3, "c": "・う"}),
    ],
)
def test_reads_as_meant(text, data):
    assert parse_yaml(text, "f").data() == data


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("a: 1\nb: 2\na: 3", 3, "already given on line 1"),
        ("- when: a\n  say: b\n  when: c", 3, "start each item"),
        ("a:\n  ・あ\n  ・い", 2, "start each item"),
        ("a:\n  -あ", 2, "start each item"),
        ("a:\n  - あ\n    - い", 3, "one below the other"),
        ("say: あ\n  goto：b", 2, "line it up"),
        ("- {when: あ、say: い}", 1, "ASCII comma"),
        ("examples:\n  - [東京](city)へ", 2, "with the bar"),
        ("```yaml\na: 1\n```", 1, "remove the ```"),
        ("a: 1\nb: {x:food}を食べた", 2, "in quotes"),
        ("a: 1\nb: {x}", 2, "in quotes"),
        ("a: {say: はい, そうです}", 1, "in quotes"),
        ("a: &x [1]\nb: *x", 1, "aliases"),
        ("a: !はい です", 1, "in quotes"),
        ('a: "x\nb: 1', 1, "close the quotation mark"),
        ('a: "\\d"', 1, "single quotes"),
        ("a:\n\t- b", 2, "tab"),
        ("a:\n　- b", 2, "full-width space"),
        ("a: 1\nb: \x1b", 2, "control character"),
        ("a: 1\n---\nb: 2", 3, "second YAML document"),
        ("[" * 40 + "]" * 40, 1, "32 levels"),
        pytest.param("[" * 100_000, 1, "32 levels", id="very deep"),
        pytest.param("a: {" + '"\\' * 100_000 + "：", 1, "not valid YAML", id="many unclosed quotes"),
    ],
)
def test_mistakes_name_the_line_and_the_fix(text, line, message):
    with pytest.raises(FileError, match=message) as caught:
        parse_yaml(text, "f")
    assert caught.value.line == line


@pytest.mark.parametrize("value", ["[あ、い]", "[ あ，い ]", "あ, い", "\n  あ\n  い"])
def test_several_items_are_not_taken_for_one(value):
    with pytest.raises(FileError, match="is read as one word"):
        parse_yaml(f"😋: 𠮷\na: {value}", "f").mapping("it")["a"].distinct_items("word")


@pytest.mark.parametrize("value", ['["あ、い"]', "[あ、い, う]", "あ、い", "\n  - あ、い\nb: c", "\n  あ、い\n"])
def test_an_item_can_have_a_comma(value):
    assert parse_yaml(f"a: {value}", "f").mapping("it")["a"].distinct_items("word")[0].value == "あ、い"
