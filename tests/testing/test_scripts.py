from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dialog_nlu.testing.notation import quoted, same_value, shown
from dialog_nlu.testing.script import parse_script
from tests.commands import run

ORDER = 'action order: {"number": 7} | user: 注文'


@pytest.mark.parametrize(
    ("turn", "right", "wrong"),
    [
        ("user: こんにちは", "bot: やあ〜。 | bot: 元気 #1", "bot: やあ〜。"),
        ("user: こんにちは", "contains: 元気", "contains: 病気"),
        ("user: こんにちは", "lacks: 病気", "lacks: 元気"),
        ("user: こんにちは", "matches: ^やあ", "matches: ^元気"),
        ("user: こんにちは", r"matches: ^[\u3041-\u3096]+", r"matches: ^[\u30a1-\u30f6]+"),
        ("user: こんにちは", "rule: greet  # a comment", "rule: (none)"),
        ("user: こんにちは", "buttons: 注文, 帰る", "buttons: 注文"),
        ("user: ふむ", "rule: (none)", "rule: greet"),
        ("user: 寿司と天ぷらを食べた", "state: fed", "state: start"),
        ("user: 寿司と天ぷらを食べた", "slot dishes: 寿司、天ぷら", "slot dishes: 寿司"),
        ("user: 寿司を食べた", "slot dishes.category: 食べ物", "slot dishes.category: drink"),
        ("user: 寿司を食べた", "variable last: 寿司", "variable last: (none)"),
        ("user: 寿司を食べた", "category 寿司: food", "category 寿司: place"),
        ("user: 寿司を食べた", "category を: (none)", "category 天ぷら: (none)"),
        ("user: 犬を飼う", "sense 犬: 02084071-n", "sense 犬: 02330245-n"),
        ("user: 明日に三人", "slot n: ３", "slot n: 4"),
        ("user: 明日に三人", "slot day: 2025-01-16", "slot day: (none)"),
        ("user: ふむ | now: 2030/2/28 9:00 | user: 明日に三人", "bot: 3月1日", "bot: 1月16日"),
        ('metadata: {"channel": "line"} | user: 経路', "bot:", "bot: ？"),
        ("user: /order_more", "intent: order_more", "intent: order"),
        (ORDER, 'custom: {"order": {"n": 7}}', 'custom: {"order": {"paid": 1}}'),
        (ORDER, "called: order", "called: (none)"),
        (ORDER, "bot: 7番", "error: failed"),
        ("action order: fails | user: 注文", "error: failed", "contains: エラー"),
        ("action *: real | user: こんにちは | press: 注文", "contains: 42番", "custom: (none)"),
    ],
)
def test_each_check_can_hold_and_can_fail(play, turn, right, wrong):
    assert play(f"{turn} | {right}").exit_code == 0
    assert play(f"{turn} | {wrong}").exit_code == 1


@pytest.mark.parametrize(("kind", "wrong", "right"), [("slot", "dishs", "dishes"), ("variable", "lats", "last")])
def test_a_misspelt_name_cannot_pass_for_unfilled(play, kind, wrong, right):
    assert play(f"user: ふむ | {kind} {right}: (none)").exit_code == 0
    result = play(f"user: ふむ | {kind} {wrong}: (none)")
    assert result.exit_code == 1
    assert f"a.txt:2: the bot has no {kind} {wrong!r}: did you mean {right!r}?" in result.output


def test_an_action_never_runs_unless_the_script_says_so(play, bot):
    result = play("user: 注文 | error: failed", "--update")
    assert result.exit_code == 1
    assert "a.txt:1: this turn calls the action 'order', which has no stand-in" in result.output
    assert not (bot / "orders").exists()


def test_dialogues_share_only_the_settings_at_the_top(play):
    result = play(
        """
        now: 2030-01-01
        === one
        now: 2031-05-05
        user: 寿司を食べた
          state: fed
        === two
        user: 明日に2人
          slot day: 2030-01-02
          state: start
          variable last: (none)
        """
    )
    assert result.output.endswith("2 passed, 0 failed\n")


def test_a_failure_shows_a_diff_and_why(play, script):
    result = play("user: 寿司は食べなかった | bot: あ。 | rule: ate")
    assert f"{script}:1: the reply differs" in result.output
    assert "- bot: あ。\n+ bot: ？\n- rule: ate\n+ rule: (none)\n" in result.output
    assert "why: not 'ate'" in result.output


def test_unreached_rules_are_listed_and_fail_only_a_strict_run(play):
    result = play("user: こんにちは | rule: greet")
    assert (result.exit_code, result.output.split("\n")[0]) == (
        0,
        "No script reaches 4 of 5 rules: ate, when, order, line",
    )
    assert play("user: こんにちは | rule: greet", "--strict").exit_code == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "a.txt: has no dialogue"),
        ("user: やあ", "a.txt:1: this dialogue checks nothing"),
        ("user: やあ | rul: greet", "a.txt:2: there is no key 'rul': did you mean 'rule'?"),
        ("こんにちは", "a.txt:1: a line is `key: value`"),
        ("you> 7:30に", "a.txt:1: write `user:` for you>"),
        ("bot: やあ", "a.txt:1: `bot:` checks a reply"),
        ("user: やあ | slot: 4", "a.txt:2: write it as `slot people: 4`"),
        ("user: やあ | slot n.colour: 4", "a.txt:2: a slot has no 'colour'"),
        ("user: やあ | contains:", "a.txt:2: `contains` needs a value"),
        ("user: やあ | matches: (", "a.txt:2: the regex after `matches:` cannot be read"),
        ("user: やあ | seed: 1", "a.txt:2: the seed cannot change"),
        ("user: やあ | action order: {} | bot: ？", "a.txt:2: `action` holds from the next turn on"),
        ("=== a | === b | user: やあ", "a.txt:1: this dialogue is empty"),
        ("now: 明日", "a.txt:1: now must be a date and time"),
        ("action order: {number: 7}", "a.txt:1: this is not JSON"),
        ('action order: {"call.say": [1]}', 'a.txt:1: "call.say" takes texts'),
        ("action odrer: {} | user: やあ | bot: ？", "a.txt:1: the bot has no action 'odrer': did you mean 'order'?"),
        ("metadata: " + "[" * 5000, "a.txt:1: the JSON is nested deeper"),
        ("user: " + "あ" * 10_001, "10,000"),
        ("user: こんにちは | press: 返品 | bot: ？", "a.txt:2: the last reply has no such button: it has 注文、帰る"),
        ("action order: real | user: 壊して注文 | rule: order", "ValueError: broken"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_is_named_with_its_line(play, text, message):
    result = play(text)
    assert (result.exit_code, message in result.output) == (1, True), result.output


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp932", "utf-16"])
def test_a_script_as_windows_and_an_ime_save_it(bot, script, encoding):
    text = "＃ あいさつ\r\n＝＝＝ 一\r\nユーザー：こんにちは\r\nＢｏｔ：　やあ〜。 \r\n\tBOT: 元気 #1\r\n"
    script.write_bytes(text.encode(encoding))
    assert run("test", bot).exit_code == 0


def test_no_script_is_a_failure_in_the_report_too(bot, tmp_path):
    result = run("test", bot, "--junit", tmp_path / "report.xml")
    assert (result.exit_code, "has no script" in result.output) == (1, True)
    assert ElementTree.parse(tmp_path / "report.xml").getroot().get("errors") == "1"


def test_junit_counts_dialogues_and_is_legal_xml(play, bot, script, tmp_path):
    (bot / "tests" / "b.txt").write_text("?")
    report = tmp_path / "new" / "report.xml"
    result = play("=== <a> | user: ふむ | bot: ？ | === b\x1b[2J | user: ふむ | bot: ]]>\x00", "--junit", report)
    root = ElementTree.parse(report).getroot()
    assert [root.get(count) for count in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert root[0][0].get("name") == "<a>"
    assert "\x1b" not in result.output
    assert "is no report" in play("user: ふむ | bot: ？", "--junit", script).output


def test_one_script_can_be_named_alone(play, bot, script, monkeypatch):
    play("user: ふむ | bot: ？")
    (bot / "tests" / "b.txt").write_text("?")
    monkeypatch.chdir(script.parent)
    assert [run("test", *names).exit_code for names in ([bot, script], [script], ["a.txt"], [bot])] == [0, 0, 0, 1]


_TEXTS = st.text('あ 　"\\#:：=\n\r\x00\x85\u2028{}[]1ａ') | st.sampled_from(["(none)", "\ud800"])


@settings(derandomize=True, max_examples=200)
@given(_TEXTS)
def test_any_text_is_read_back_as_it_was_written(text):
    written = f"user: {quoted(text)}\nvariable x: {shown(text)}".encode().decode()
    turn = parse_script(written, Path("a.txt")).dialogues[0].turns[0]
    assert turn.sent.value == text
    assert same_value(turn.checks[0].written, shown(text))
    assert not same_value(turn.checks[0].written, shown(None))
