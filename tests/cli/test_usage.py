"""Command lines that are not what the user meant."""

from pathlib import Path

import pytest

from tests.commands import run


@pytest.fixture(autouse=True)
def in_a_bot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bot.yaml").write_text("format: 1")
    Path("domain.yml").write_text("intents: []")


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("analyse 猫", 2, "did you mean 'analyze'?"),
        ("words add 猫", 2, "use one of accept, correct,"),
        ("analyze --jobs 2 猫", 2, "--jobs goes with --jsonl"),
        ("analyze domain.yml", 0, "write < domain.yml"),
        ("chat", 0, "small-talk bot. For the one in this folder"),
        ("parse domain.yml 猫", 1, "name the bot's folder"),
        ("test . a.txt", 1, "a.txt: does not exist"),
        ("words correct food ラーメン --store s.db", 1, "give the word first"),
        ("words correct 猫 たべもの --store s.db", 1, "did you mean '食べ物'"),
        ("words correct ゲーム hobby --own hobby --store s.db", 0, ""),
    ],
)
def test_the_cause_is_named(line, status, message):
    result = run(*line.split())
    assert result.exit_code == status
    assert message in result.stderr


@pytest.mark.parametrize("group", [[], ["examples"], ["senses"], ["words"]])
def test_help_cuts_no_summary_short(group):
    _, summaries = run(*group, "--help").stdout.split("Commands:")
    assert "..." not in summaries
