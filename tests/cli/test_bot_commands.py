import json

import pytest

from tests.commands import jsonl, run


@pytest.fixture
def starter(tmp_path):
    assert run("init", tmp_path / "bot").exit_code == 0
    return tmp_path / "bot"


def test_init_writes_a_sound_bot_and_never_overwrites(starter):
    assert [run(command, starter, "--strict").exit_code for command in ("check", "test")] == [0, 0]
    (starter / "bot.yaml").write_text("mine")
    again = run("init", starter)
    assert (again.exit_code, (starter / "bot.yaml").read_text()) == (1, "mine")
    assert "exists already" in again.output


def test_chat_jsonl_answers_each_line_and_goes_on_after_a_bad_one(starter):
    lines = [
        {"conversation": "a", "text": "明日予約したい", "now": "2027-01-04T12:00:00+09:00"},
        {"conversation": "a", "text": 5},
        {"conversation": "b", "text": "2人"},
        {"conversation": "a", "text": "2人", "now": "2027-01-04"},
    ]
    result = run("chat", starter, "--jsonl", given=jsonl(*lines))
    started, bad, other, answered = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, list(bad), other["rule"]) == (1, ["error"], None)
    assert (started["rule"], started["state"], started["slots"]["date"]["value"]) == ("book", "booking", "2027-01-05")
    assert answered["messages"] == [{"text": "1月5日に2名様でよろしいですか？"}]


@pytest.mark.parametrize("command", [["chat"], ["analyze", "--bot"]])
def test_what_actions_print_stays_out_of_jsonl(tmp_path, command):
    (tmp_path / "bot.yaml").write_text("format: 1\nrules: [{when: go, do: act}]")
    (tmp_path / "actions.py").write_text("print('loading')\ndef act(call):\n    print('acting')\n    return 'go'")
    result = run(*command, tmp_path, "--jsonl", given=jsonl({"conversation": "a", "text": "go"}))
    assert json.loads(result.stdout)["text"] == "go"
    assert "loading" in result.stderr


def test_chat_goes_on_from_its_store(starter, tmp_path):
    for text in ("明日予約したい", "2人", "はい"):
        result = run(
            "chat", starter, "--jsonl", "--store", tmp_path / "s.db", given=jsonl({"conversation": 1, "text": text})
        )
    assert json.loads(result.stdout)["text"] == "ご予約を承りました。"


@pytest.mark.parametrize(
    ("body", "options", "status", "summary"),
    [
        ("states: {lost: }", [], 0, "0 errors, 1 warning"),
        ("states: {lost: }", ["--strict"], 1, "0 errors, 1 warning"),
        ("rules: [{when: a, goto: b}]", [], 1, "1 error, 0 warnings"),
    ],
)
def test_check_exit_status(tmp_path, body, options, status, summary):
    (tmp_path / "bot.yaml").write_text(f"format: 1\n{body}")
    result = run("check", tmp_path, *options)
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (status, summary)


def test_graph_runs_no_action_and_escapes_names(tmp_path):
    body = """format: 1\nrules: [{id: go, when: a, do: x, goto: '"end"'}]\nstates: {'"end"': {turns: 1}}"""
    (tmp_path / "bot.yaml").write_text(body)
    (tmp_path / "actions.py").write_text("1 / 0")
    assert [line.strip() for line in run("graph", tmp_path).stdout.splitlines()] == [
        "flowchart TD",
        'n0(["start"])',
        'n1["#34;end#34;"]',
        'any{{"any state"}}',
        'any -->|"go"| n1',
        'n1 -.->|"lapses after 1"| n0',
    ]
