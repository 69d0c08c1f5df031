"""The words and examples commands, and what a running bot makes of them."""

import time

import pytest
from click.testing import CliRunner

from dialog_nlu import Bot, InputError
from dialog_nlu.cli.main import cli
from dialog_nlu.dialogue import syncing

BOT = """
format: 1
categories:
  menu: [特盛丼]
rules:
  - id: drink
    when: "{x:drink}が好き"
    say: 飲み物
"""


@pytest.fixture
def bot(location, tmp_path, monkeypatch):
    monkeypatch.setattr(syncing, "POLL_SECONDS", 0.0)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.yaml").write_text(BOT, "utf-8")
    with Bot.load(tmp_path, location) as loaded:
        yield loaded


@pytest.fixture
def run(location):
    def run(*arguments, status=0):
        result = CliRunner().invoke(cli, [*arguments, "--store", location], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return run


def first_word(bot, text):
    bot.forget()
    return bot.reply(text).analysis.words[0]


def test_unknown_words_are_listed_and_accepted(bot, run):
    for user, text in enumerate(["ズンドコバを飲んだ", "ヌペロッタを食べた", "ヌペロッタは乗り物だよ"]):
        bot.reply(text, str(user), message_id="m")
    bot.reply("ズンドコバを飲んだ", "0", message_id="m")
    bot.sync.flush()
    assert [row.split()[:3] for row in run("words").splitlines()[1:]] == [
        ["ヌペロッタ", "2", "menu"],
        ["ズンドコバ", "1", "drink"],
    ]
    assert "nothing was changed" in run("words", "accept", "ズンドコバ", "ポルポン", status=1)
    assert bot.store.words.taught() == []
    run("words", "accept", "ｽﾞﾝﾄﾞｺﾊﾞ")
    assert bot.reply("ズンドコバが好き", "new").rule == "drink"
    assert "ズンドコバ" not in run("words", "list")


def test_counts_reach_the_store_by_themselves_without_codes(bot):
    bot.reply("ヌペロッタとxk7qz9wとzqx20481を食べた")
    deadline = time.monotonic() + 10
    while not (listed := bot.store.words.unknown()) and time.monotonic() < deadline:
        time.sleep(0.01)
    assert [word.word for word in listed] == ["ヌペロッタ"]


def test_forgetting_a_correction_brings_back_the_bots_own_word(bot, run):
    run("words", "correct", "特盛丼", "飲み物")
    assert first_word(bot, "特盛丼").category == "drink"
    run("words", "forget", "特盛丼")
    assert first_word(bot, "特盛丼").category == "menu"


def test_a_slip_does_not_become_a_category(bot, run):
    assert "did you mean 'plant'" in run("words", "correct", "ヌペ", "plan", status=1)
    run("words", "correct", "ヌペ", "plan", "--own", "plan")
    assert "is plan" in run("words", "correct", "ポルポン", "PLAN")
    with pytest.raises(InputError, match="did you mean 'menu'"):
        bot.teach("ヌペ", "menus")


def test_teach_reaches_other_workers(bot, location):
    with Bot.load(bot.folder, location) as other:
        assert bot.teach("ヌペ", "MENU", "ヌペロッタ") == "menu"
        word = first_word(other, "ヌペが好き")
    assert (word.category, word.lemma, word.unknown) == ("menu", "ヌペロッタ", False)


def test_export_edit_import(bot, run, tmp_path):
    bot.reply("ヌペロッタを食べて、ズンドコバを食べた")
    bot.sync.flush()
    run("words", "export", "out.csv")
    assert "exists" in run("words", "export", "out.csv", status=1)
    file = tmp_path / "out.csv"
    file.write_text(file.read_text("utf-8-sig").replace('"ヌペロッタ",""', "ヌペロッタ,飲み物"), "cp932")
    assert run("words", "import", "out.csv") == "Taught 1 word.\n"
    file.write_text("ア,food\nイ,food\nｱ,drink\n", "utf-8")
    assert "out.csv:3" in run("words", "import", "out.csv", status=1)
    assert bot.store.words.taught() == [("ヌペロッタ", "drink", None)]


def test_a_forced_export_keeps_the_file_private_and_a_link_to_it(bot, run, tmp_path):
    private, link = tmp_path / "private.csv", tmp_path / "link.csv"
    private.touch(0o600)
    link.symlink_to(private)
    run("words", "export", "link.csv", "--force")
    assert link.is_symlink()
    assert (private.stat().st_mode & 0o777, "category" in private.read_text("utf-8")) == (0o600, True)


@pytest.mark.parametrize("category", ["animal", "menu"])
def test_an_example_counts_until_it_is_removed(bot, run, category):
    def inferred():
        return first_word(bot, "ポルポンを回した").category

    assert inferred() != category
    run("examples", "add", f"[ヌペロッタ]({category})を回した")
    assert inferred() == category
    assert run("examples", "reindex") == "Indexed 1 example.\n"
    assert run("examples", "search", "ﾛｯﾀを").split() == ["1", "marked", f"[ヌペロッタ]({category})を回した"]
    run("examples", "remove", "1", "2", status=1)
    assert inferred() == category
    run("examples", "remove", "1")
    assert inferred() != category


def test_importing_a_log(bot, run, tmp_path):
    (tmp_path / "log.txt").write_text("何を？\nラーメンを\0食べた\nはい\n[ヌペ](drink)を食べた\n", "utf-8")
    run("examples", "add", "[ガチャ](game)を回した")
    assert "Left out 1 line" in run("examples", "import", "log.txt")
    assert "Added 0 examples; 1 already" in run("examples", "import", "log.txt")
    assert run("examples", "search", "--category", "食べ物").endswith("何を？ >> [ラーメン](food)を 食べた\n")
    assert "Added 1 example" in run("examples", "import", "log.txt", "--marked")
    assert run("examples", "remove", "--logs") == "Removed 1 example.\n"
    assert run("examples", "remove", "--containing", "ヌペ") == "Removed 1 example.\n"
    assert run("examples", "remove", "[ガチャ](ゲーム)を回した") == "Removed 1 example.\n"


def test_a_slip_in_a_list_of_examples_stops_the_import(bot, run, tmp_path):
    (tmp_path / "examples.txt").write_text("[ア](food)だ\n[イ](food)だ\n[ウ](food だ\n", "utf-8")
    assert "examples.txt:3" in run("examples", "import", "examples.txt", status=1)
    assert not list(bot.store.examples.scan())
