import gzip
import json
import sys
from pathlib import Path

import pytest

from tests.commands import run

MARKED = "# One of three is mislabelled.\n[猫](動物)が[パン](drink|food)を食べた\n\nどこ？ >> [東京](food)です\n"
ROWS = [
    {"text": "猫がパンを食べた", "start": 0, "end": 1, "categories": ["animal"]},
    {"text": "猫がパンを食べた", "word": "パン", "categories": ["drink", "food"]},
    {"text": "東京です", "history": ["どこ？"], "start": "0", "end": 2.0, "categories": ["food"]},
]
JSONL = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def evaluate(content, *options, name="gold.txt"):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return run("evaluate", name, *options)


def report(content, *options, name="gold.txt"):
    result = evaluate(content, "--json", *options, name=name)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("gold.txt", MARKED),
        ("gold.txt", MARKED.replace("\n", "\r\n").encode("cp932")),
        ("gold.txt", MARKED.replace("(drink|food)", "（ＤＲＩＮＫ、 食べ物）").encode("utf-16")),
        ("gold.txt", JSONL),
        ("gold.jsonl", JSONL.encode("utf-8-sig")),
        ("gold.jsonl.gz", gzip.compress(JSONL.encode(), mtime=0)),
    ],
    ids=range(6),
)
def test_every_form_of_a_file_gives_the_same_figures(name, content):
    found = report(content, name=name)
    assert (found["task"], found["groups"]["all"]["accuracy"]) == ("categories", 66.7)
    assert found["confusion"] == {"food": {"food": 1, "place": 1}, "animal": {"animal": 1}}


def test_history_and_groups_are_used():
    row = {"text": "ヌペロッタ", "word": "ヌペロッタ", "categories": ["sport"], "group": " Novel"}
    lines = [json.dumps({**row, "history": [asked]}) for asked in ("好きなスポーツは？", "好きな食べ物は？")]
    groups = report("\n".join(lines))["groups"]
    assert {name: row["accuracy"] for name, row in groups.items()} == dict.fromkeys(
        ("all", "novel", "new", "inferred"), 50
    )


@pytest.mark.parametrize(
    "content",
    [
        "[猫](02121620-n)と[猫](07679356-n)",
        '{"text": "猫と猫", "senses": [{"start": 0, "end": 1, "lemma": "猫", "synsets": ["02121620-n"]}, '
        '{"start": 2, "end": 3, "synsets": ["07679356-n"]}]}',
    ],
)
def test_senses(content):
    found = report(content)
    assert (found["task"], found["by_word"]["猫"]["accuracy"], found["groups"]["all"]["baseline"]) == ("senses", 50, 50)


def test_own_senses_are_reported_by_rule_type(tmp_path):
    lines = ["電話を[かける](call)"] * 3 + ["眼鏡を[かける](wear)"] * 2
    (tmp_path / "train.txt").write_text("\n".join(lines), encoding="utf-8")
    assert run("senses", "train", "train.txt").exit_code == 0
    found = report(
        "母に電話を[かけた](call)\n眼鏡を[かけた](wear)", "--senses", "senses.json", "--tagging", "first-match"
    )
    assert found["groups"]["ambiguous"] == {"count": 2, "accuracy": 100, "baseline": 50, "coverage": 100}
    assert found["by_type"].keys() <= {"word-pair", "window", "syn-v"}


def test_a_bots_own_words_and_categories(tmp_path):
    (tmp_path / "bot").mkdir()
    (tmp_path / "bot/bot.yaml").write_text("format: 1\ncategories:\n  menu: {like: food}\n")
    (tmp_path / "bot/words.csv").write_text("word,category\nヌペロッタ,menu\n", encoding="utf-8")
    assert report("[ヌペロッタ](MENU)をください", "--bot", "bot")["confusion"] == {"menu": {"menu": 1}}


def test_the_method_is_the_one_chosen():
    assert list(report("[ヌペロッタ丼](food)です", "--inference", "examples")["by_type"]) == ["example"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "gold.txt: has no words"),
        ("[猫](animal)\n猫です", "gold.txt:2: no word is marked"),
        ("[猫](animl)", "gold.txt:1: there is no category 'animl': did you mean 'animal'?"),
        ("[猫](02121620-n)\n[猫](animal)", "gold.txt:2: 'animal' is neither a synset"),
        ('{"text": "猫"', "gold.txt:1: is not JSON"),
        ('{"text": 1}', "text must be a string"),
        ('{"text": "猫", "start": 0, "end": 1}', 'has no "categories"'),
        ('{"text": "猫", "start": 0, "end": 1, "categories": "animal"}', "must be a list"),
        ('{"text": "猫", "start": 0, "end": 2, "categories": ["animal"]}', "end <= 1"),
        ('{"text": "猫だ", "start": 0, "end": 2, "word": "猫", "categories": ["animal"]}', "holds '猫だ', not '猫'"),
        ('{"text": "猫と猫", "word": "猫", "categories": ["animal"]}', "occurs 2 times"),
        ('{"text": " ", "start": 0, "end": 1, "categories": ["animal"]}', "holds no word"),
        ('[猫](animal)\n{"text": "猫", "senses": [{"word": "猫", "synsets": ["02121620-n"]}]}', ":2: has senses"),
    ],
)
def test_mistakes_are_named(content, message):
    result = evaluate(content)
    assert result.exit_code == 1
    assert message in result.stderr


def test_tables_keep_text_plain():
    output = evaluate(MARKED + "[猫](food)[bold]\x1b[2J", "--misses").stdout
    assert "猫[bold]\\x1b[2J" in output
    assert all(part in output for part in ("By strongest evidence", "By word", "place ×1", "Calibration"))


def test_plot(tmp_path):
    assert evaluate(MARKED + "[$^$](food)", "--plot", "out.png").exit_code == 0
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")
    assert "ends in .png" in evaluate(MARKED, "--plot", "gold.txt").stderr


def test_the_plots_font_has_japanese():
    from matplotlib import font_manager

    import dialog_nlu.evaluation.plot  # noqa: F401

    assert font_manager.get_font(font_manager.findfont(font_manager.FontProperties())).get_char_index(ord("猫"))


def test_plot_without_the_extra_gives_the_install_command(monkeypatch):
    monkeypatch.delitem(sys.modules, "dialog_nlu.evaluation.plot", raising=False)
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert '-m pip install "matplotlib' in evaluate(MARKED, "--plot", "out.png").stderr
