import json
import shutil
from pathlib import Path

import pytest

from tests.commands import run


@pytest.fixture
def parse(tmp_path):
    (tmp_path / "bot.yaml").write_text("format: 1\nintent_threshold: 0.3\n")
    shutil.copy(Path(__file__).parent.parent / "intents" / "nlu.yml", tmp_path)
    return lambda *arguments, lines=None: run("parse", tmp_path, *arguments, given=lines)


def test_readable_output(parse):
    result = parse("中華そばをください", "こんにちは\x1b[31m")
    assert (result.exit_code, result.stderr) == (0, "")
    for part in ("intent  order", "dish = 中華そば → ラーメン", "below the threshold of 30%", "\\x1b[31m"):
        assert part in result.stdout


def test_jsonl_gives_the_best_guess_and_goes_on_after_a_bad_line(parse):
    result = parse("--jsonl", lines='{"text": 1}\n{"text": "荷物はどこ"}\n{"text": ""}\n')
    bad, good, empty = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, list(bad), good["intent"]["name"]) == (1, ["error"], "track")
    assert empty["intent"]["confidence"] < 0.3


def test_a_bot_without_intents(parse, tmp_path):
    (tmp_path / "nlu.yml").unlink()
    result = parse("こんにちは")
    assert result.exit_code == 1
    assert "has no nlu.yml" in result.stderr
