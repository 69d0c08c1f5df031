import pytest

from dialog_nlu import FileError
from dialog_nlu.text.yaml_files import parse_yaml, read_yaml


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
    ],
)
def test_reads_as_meant(text, data):
    assert parse_yaml(text, "f").data() == data


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("a: 1\nb: 2\na: 3", 3, "already given on line 1"),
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
    ],
)
def test_mistakes_name_the_line_and_the_fix(text, line, message):
    with pytest.raises(FileError, match=message) as caught:
        parse_yaml(text, "f")
    assert caught.value.line == line


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp932", "utf-16"])
def test_files_as_windows_saves_them(tmp_path, encoding):
    (tmp_path / "f.yaml").write_bytes("say: こんにちは\r\nwhen: 猫\r\n".encode(encoding))
    assert read_yaml(tmp_path / "f.yaml").data() == {"say": "こんにちは", "when": "猫"}


def test_a_long_line_of_unclosed_quotes_is_refused():
    with pytest.raises(FileError):
        parse_yaml("a: {" + '"\\' * 100_000 + "：", "bot.yaml")
