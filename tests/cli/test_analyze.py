import json
import os
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "dialog_nlu", "analyze"]


def run(*arguments, given=b"", **environment):
    return subprocess.run([*COMMAND, *arguments], input=given, capture_output=True, env={**os.environ, **environment})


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
    finished = run("--jsonl", "--jobs", jobs, given=b"\n".join(lines))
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
        [*COMMAND, "--jsonl", "--jobs", jobs], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        for text in ("猫", "犬"):
            process.stdin.write(json.dumps({"text": text}).encode() + b"\n")
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["text"] == text
    assert process.returncode == 0


def test_the_table_is_utf8_under_any_locale():
    table = run(
        given="昨日マリトッツォ食べた\n".encode(), LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0"
    ).stdout.decode()
    row = next(line for line in table.splitlines() if "マリトッツォ" in line)
    assert "unknown noun" in row
    assert "food" in row


def test_why_shows_the_stored_example():
    assert "](food)" in run("--why", "昨日マリトッツォ食べた").stdout.decode()


def test_markup_and_escapes_stay_text():
    shown = run("『[bold]猫:smile:』\x1b[31m").stdout.decode()
    assert "[bold]猫:smile:" in shown
    assert "\x1b" not in shown


def test_jobs_without_jsonl_is_a_mistake():
    finished = run("--jobs", "2", "猫")
    assert (finished.returncode, b"--jobs goes with --jsonl" in finished.stderr) == (2, True)
