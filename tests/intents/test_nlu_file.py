import pytest

from dialog_nlu import FileError
from dialog_nlu.intents import nlu_file
from dialog_nlu.intents.annotations import Annotation, Label, parse_annotated
from dialog_nlu.text.yaml_files import parse_yaml, read_yaml

CITY, FROM = Label("city"), Label("city", "from", "1")
INTENT = "nlu:\n- intent: go\n  examples: |\n    - 行く\n"


@pytest.mark.parametrize(
    ("line", "labels", "value"),
    [
        ("明日[都内](city)へ", (CITY,), None),
        ("明日［都内］（city：東京）へ", (CITY,), "東京"),
        ("明日[都内](city:19:30)へ", (CITY,), "19:30"),
        ('明日[都内]{"entity": "city", "role": "from", "group": 1, "value": "東京"}へ', (FROM,), "東京"),
        ("明日[都内]｛“entity”：\xa0“city”｝へ", (CITY,), None),
        ('明日[都内][{"entity": "city"}, {"entity": "area"}]へ', (CITY, Label("area")), None),
    ],
)
def test_notations(line, labels, value):
    assert parse_annotated(line) == ("明日都内へ", (Annotation(2, 4, labels, value),))


@pytest.mark.parametrize("line", ["[至急] 返金して(お願い)", "[1][2]を見て", "(^o^)"])
def test_other_brackets_are_text(line):
    assert parse_annotated(line) == (line, ())


@pytest.mark.parametrize(
    ("text", "line", "problem"),
    [
        (INTENT + "    - [東京](city に行く", 5, "not closed"),
        (INTENT + "    - 東京](city)に行く", 5, "lacks a square bracket"),
        (INTENT + "    - [東京(city)に行く", 5, "lacks a square bracket"),
        (INTENT + "    - (東京)[city]に行く", 5, "wrong kind of brackets"),
        (INTENT + "    - 【東京】(city)に行く", 5, "wrong kind of brackets"),
        (INTENT + "    - intent: stop\n    - 止まる", 5, "is read as an example"),
        ("## intent:go\n- 行く", 2, "older Markdown"),
        (INTENT + "    - [東京]()に行く", 5, "no name"),
        (INTENT + "    - [](city)に行く", 5, "marks no text"),
        (INTENT + "    - [東京]{entity: city}", 5, "not JSON"),
        (INTENT + '    - [東京]{"entity": "city", "rol": "to"}', 5, "did you mean 'role'"),
        (INTENT + "\n    帰る", 6, "start with a dash"),
        (INTENT + "    - [都](city:東京)\n    - [都](city:京都)", 6, "already stands for"),
        (INTENT + "    - " + "あ" * 10_001, 5, "limit"),
        (INTENT + "- regex: id\n  examples: |\n    - (?<=a)b", 7, "RE2"),
        (INTENT + "- intent: stop", 5, "no examples"),
        (INTENT + "- intnet: stop", 5, "did you mean 'intent'"),
        ("nlu:\n- intent: go\n  examples: >\n    - 行く\n    - 帰る\n", 4, "run together"),
        ("version: '3.1'", None, "has no intent"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_mistakes_are_named_with_their_line(text, line, problem):
    with pytest.raises(FileError, match=problem) as raised:
        nlu_file.read_training_data(parse_yaml(text, "nlu.yml"))
    assert raised.value.line == line


def test_every_section_is_read(sample):
    data = nlu_file.read_training_data(read_yaml(sample))
    assert [example.intent for example in data.examples] == ["order"] * 5 + ["route"] * 5 + ["track"] * 7
    assert data.examples[5].text == "東京から大阪まで行きたい"
    assert sorted(data.synonyms.values()) == ["ラーメン", "餃子"]
    assert (data.lookups, data.regexes) == ({"dish": ["森のめぐみセット"]}, {"order_id": [r"[A-Z]{2}-\d{4}"]})


def test_too_many_examples_are_refused(sample, monkeypatch):
    monkeypatch.setattr(nlu_file, "MAX_EXAMPLES", 16)
    with pytest.raises(FileError, match="17 examples and the limit is 16"):
        nlu_file.read_training_data(read_yaml(sample))
