"""Awkward things that people type and save, through the interfaces that they call."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from dialog_nlu import Analyzer, Bot, FileError, InputError
from tests.commands import COMMAND, jsonl, run

NLU = (Path(__file__).parent / "intents/nlu.yml").read_text(encoding="utf-8")
FILES = {
    "bot.yaml": """format: 1
include: 規則.yaml
fallback: なるほど
rules:
  - {id: ate, when: "{x:food}を食べた", say: "{x}ですね"}
  - {id: echo, when: "{x:text}と言って", say: "{x}"}
  - {id: played, when: "{x:game}で遊んだ", do: cheer}
""",
    "規則.yaml": 'rules:\n  - {id: books, when: "{n:number}人で予約", say: "{n}名様"}\n',
    "words.csv": "word,category\nホゲヅバ,game\n",
    "examples.txt": "[ガチャ](game)を回した\n",
    "actions.py": 'def cheer(call):\n    return "楽しそう"\n',
    "tests/会話.txt": "user: ふたりで予約\nbot: 2名様\n",
}


def write_bot(folder, encoding="utf-8", newline="\n", **changed):
    (folder / "tests").mkdir(parents=True)
    for name, text in (FILES | changed).items():
        (folder / name).write_text(text, encoding, newline=newline)
    return folder


def answers(*arguments, requests):
    result = run(*arguments, given=jsonl(*requests))
    return [json.loads(line) for line in result.stdout_bytes.splitlines()]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_bot(tmp_path_factory.mktemp("ボット"), **{"nlu.yml": NLU})


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        *((f"{word}食べた", "ラーメンですね") for word in ("ﾗｰﾒﾝ", "ラーメン")),
        *((f"{word}食べた", f"{word}ですね") for word in ("らーめん", "ラ−メン", "ラ〜メン")),
        ("こないだブドウ食べた", "ブドウですね"),
        *(
            (f"寿司を{noise}食べた", "寿司ですね")
            for noise in ("😋", "(￣▽￣)", "ｗｗｗ", " https://example.com/a ", "@taro と", "3貫", "\0", "\ud800")
        ),
        *((f"{three}で予約", "3名様") for three in ("３人", "三人", "さんにん")),
        ("四十五十人で予約", "なるほど"),
        *((blank, "なるほど") for blank in ("", " 　", "\0\x07")),
        *((f"{sign}と言って", sign) for sign in ("[bold]a", "a{x}", "<script>a", "=1+1", "'; drop table")),
    ],
    ids=ascii,
)
def test_what_people_type(folder, text, reply):
    (answer,) = answers("chat", folder, "--jsonl", requests=[{"conversation": "a", "text": text}])
    assert answer["text"] == reply


def test_two_unknown_words_each_get_their_own_category():
    (answer,) = answers("analyze", "--jsonl", requests=[{"text": "ヌペロッタを食べてからホゲヅバに行った"}])
    assert [word["category"] for word in answer["words"] if word["unknown"]] == ["food", "place"]


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("analyze --jsonl", "text history topic"),
        ("chat BOT --jsonl", "text conversation message_id metadata now"),
        ("parse BOT --jsonl", "text"),
        ("senses tag", "text topic senses"),
    ],
)
def test_any_value_in_any_field_gets_one_line(folder, command, fields):
    good = {"text": "猫", "conversation": "a", "senses": [{"start": 0, "end": 1}]}
    values = [None, True, -1, 1.5, 10**30, float("nan"), "", "\ud800", [], [[]], [{}], {"a": 1}, "あ" * 10_001]
    requests = [good | {field: value} for field in fields.split() for value in values]
    arguments = [folder if argument == "BOT" else argument for argument in command.split()]
    *odd, last = answers(*arguments, requests=[*requests, good])
    assert len(odd) == len(requests)
    assert "limit is 10,000" in odd[len(values) - 1]["error"]
    assert "error" not in last


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp932", "utf-16"])
def test_every_file_of_a_bot_as_windows_saves_it(tmp_path, encoding):
    folder = write_bot(tmp_path / "私の ボット", encoding, "\r\n", **{"nlu.yml": NLU})
    assert "1 passed, 0 failed" in run("test", folder).stdout
    bot = Bot.load(folder)
    assert bot.reply("ホゲヅバで遊んだ").text == "楽しそう"
    assert bot.parse("中華そばをください")["entities"][0]["value"] == "ラーメン"


def test_full_width_signs_and_japanese_names(tmp_path):
    changed = {
        "規則.yaml": "rules：\n  - id：likes\n    when：｛x：ゲーム｝が好き\n    say：｛x｝ですか\n",
        "words.csv": "単語リスト\n\n単語；カテゴリ\nホゲヅバ；ＧＡＭＥ\n",
        "examples.txt": "［ガチャ］（ゲーム）を回した\n",
        "tests/会話.txt": "user：ホゲヅバが好き\nbot：ホゲヅバですか\n　rule：likes\n",
    }
    assert "1 passed, 0 failed" in run("test", write_bot(tmp_path, **changed)).stdout


def test_a_broken_link_is_not_taken_for_a_file_left_out(tmp_path):
    (write_bot(tmp_path) / "words.csv").unlink()
    (tmp_path / "words.csv").symlink_to("moved.csv")
    with pytest.raises(FileError, match=r"words\.csv: cannot be read"):
        Bot.load(tmp_path)


@pytest.mark.parametrize(
    ("command", "line"),
    [("analyze", "寿司"), ("parse BOT", "寿司"), ("chat BOT", "寿司食べた"), ("analyze --jsonl", '{"text": "寿司"}')],
)
def test_standard_input_as_windows_sends_it(folder, command, line):
    arguments = [folder if argument == "BOT" else argument for argument in command.split()]
    saved, clean = run(*arguments, given=f"{line}\r\n".encode("utf-8-sig")), run(*arguments, given=line)
    assert (saved.exit_code, saved.stdout) == (0, clean.stdout)
    assert "寿司" in saved.stdout
    for encoding in ("cp932", "utf-16"):
        refused = run(*arguments, given=f"{line}\r\n".encode(encoding))
        assert refused.exit_code == 1
        assert "not UTF-8" in refused.output


@pytest.mark.parametrize("texts", [["ホゲヅバ"], []], ids=["argument", "input"])
def test_japanese_texts_and_paths_under_an_ascii_locale(folder, texts):
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    arguments = [*COMMAND, "analyze", "--bot", folder, *texts]
    finished = subprocess.run(arguments, input="ホゲヅバ".encode(), capture_output=True, env=os.environ | locale)
    assert "game ゲーム" in finished.stdout.decode()


@pytest.mark.parametrize("path", ["no/such", "folder", "binary", "binary/below", "x" * 300], ids=lambda path: path[:12])
@pytest.mark.parametrize(
    "command",
    [
        "analyze 猫 --bot @",
        "analyze 猫 --senses @",
        "analyze 猫 --corrections @",
        "analyze 猫 --store @",
        "chat @",
        "check @",
        "evaluate @",
        "examples import @ --store new.db",
        "graph @",
        "parse @ 猫",
        "senses train @",
        "senses learn-corrections @",
        "test @",
        "words import @ --store new.db",
    ],
)
def test_a_wrong_path_is_named(tmp_path, monkeypatch, command, path):
    monkeypatch.chdir(tmp_path)
    Path("folder").mkdir()
    Path("binary").write_bytes(bytes(range(256)) * 8)
    result = run(*command.replace("@", path).split())
    assert result.exit_code in (1, 2)
    assert path in result.output


def test_a_huge_row_limit_shows_all(tmp_path):
    gold, store = tmp_path / "gold.txt", tmp_path / "bot.db"
    gold.write_text(FILES["examples.txt"], encoding="utf-8")
    run("examples", "import", gold, "--store", store)
    assert "ガチャ" in run("examples", "search", "--limit", 10**30, "--store", store).stdout
    assert "ガチャ" in run("evaluate", gold, "--top", 10**30).stdout


@pytest.mark.parametrize(
    "call",
    [
        lambda bot: Analyzer(senses=1),
        lambda bot: bot.analyzer.analyze("猫", nouns=[(0, 2)]),
        lambda bot: bot.analyzer.analyze("猫", nouns=(0, 1)),
        lambda bot: bot.analyzer.analyze("猫", told=["猫"]),
        lambda bot: bot.analyzer.add_category("menu", like=1),
        lambda bot: bot.analyzer.add_word("猫", "food", 1),
        lambda bot: bot.analyzer.remove_word(None),
        lambda bot: bot.analyzer.add_example(None),
        lambda bot: Bot.load(None),
        lambda bot: Bot.load(bot.folder, actions=[print]),
        lambda bot: bot.copy(actions={"cheer": "text"}),
        lambda bot: bot.explain("text"),
    ],
)
def test_an_argument_of_the_wrong_type_is_an_input_error(folder, call):
    with pytest.raises(InputError):
        call(Bot.load(folder))
