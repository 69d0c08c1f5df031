import json
import subprocess

import pytest

from tests.commands import COMMAND, run

ANALYZE = [*COMMAND, "analyze"]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_each_line_gets_one_answer_and_bad_lines_an_error(jobs):
    lines = [
        '\ufeff{"text": "モルック", "history": ["好きなスポーツは？"]}\r'.encode(),
        b"not json",
        b"",
        b"[1]",
        b'{"txt": "a"}',
        b"\xff",
        b"[" * 100_000,
        b'"' + b"a" * 2**21 + b'"',
        rb'{"text": "\ud800a"}',
    ]
    finished = subprocess.run([*ANALYZE, "--jsonl", "--jobs", jobs], input=b"\n".join(lines), capture_output=True)
    first, *bad, last = map(json.loads, finished.stdout.splitlines())
    assert (finished.returncode, finished.stderr) == (1, b"")
    assert first["words"][0]["category"] == "sport"
    assert {"text", "start", "end", "lemma", "pos", "sense", "unknown", "category", "confidence", "evidence"} <= set(
        first["words"][0]
    )
    assert [answer["error"].split(":")[0] for answer in bad] == [f"line {number}" for number in range(2, 9)]
    assert last["text"] == "\ud800a"


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_an_answer_comes_before_the_next_line_is_sent(jobs):
    with subprocess.Popen(
        [*ANALYZE, "--jsonl", "--jobs", jobs], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        for text in ("猫", "犬"):
            process.stdin.write(json.dumps({"text": text}).encode() + b"\n")
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["text"] == text
    assert process.returncode == 0


def test_markup_and_escapes_stay_text():
    shown = run("analyze", "『[bold]猫:smile:』\x1b[31m").stdout
    assert "[bold]猫:smile:" in shown
    assert "\x1b" not in shown


def test_the_table_has_a_row_for_each_word():
    rows = run("analyze", given="昨日マリトッツォ食べた\n").stdout.splitlines()
    assert rows[3].split()[:5] == ["マリトッツォ", "マリトッツォ", "unknown", "noun", "food"]


@pytest.mark.parametrize(("text", "shown"), [("昨日マリトッツォ食べた", "](food)"), ("はい", "No word has")])
def test_why(text, shown):
    assert shown in run("analyze", "--why", text).stdout
