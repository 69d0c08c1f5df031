import io
import subprocess
import sys
from contextlib import redirect_stdout

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from dialog_nlu import Bot, FileError
from dialog_nlu.cli.repl.commands import COMMANDS, take_line
from dialog_nlu.cli.repl.screen import Screen
from dialog_nlu.cli.repl.session import Session
from dialog_nlu.cli.repl.terminal import ChatCompleter, chat_in_terminal
from tests.commands import run

BOT = """
format: 1
fallback: "heard {text}"
rules:
  - {id: ate, when: "{x:food}を食べた", say: "food {x}"}
  - {id: toy, when: "{x:goods}が好き", say: "goods {x}"}
  - {id: count, when: 何回, say: "turn {turn}"}
  - {id: quiet, when: 静かに, say: ""}
  - {id: fail, when: 失敗, do: fail}
  - id: menu
    when: メニュー
    say: どちら？
    buttons: [{title: 大盛り, payload: '/order{"n": 2}'}]
    custom: {kind: menu}
  - {id: order, intent: order, slots: {n: number}, say: "ordered {n}"}
"""
LEFT, BACKSPACE, CTRL_C, CTRL_D = "\x1b[D", "\x7f", "\x03", "\x04"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "bot.yaml").write_text(BOT, "utf-8")
    (tmp_path / "actions.py").write_text("def fail(call):\n    raise RuntimeError(call.analysis.text)\n")
    return tmp_path


@pytest.fixture
def session(folder):
    return Session(Bot.load(folder), lambda store: Bot.load(folder, store), "c", 0)


def piped(text, *arguments):
    return run("chat", *arguments, given=text)


def typed(session, keys, history_file=None):
    with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
        keyboard.send_text(keys + CTRL_D)
        with redirect_stdout(io.StringIO()) as shown:
            chat_in_terminal(session, history_file)
    return shown.getvalue()


@pytest.mark.parametrize(
    ("text", "replies"),
    [
        ("\ufeff寿司食べた\r\n静かに\n\n何回", ["food 寿司", "", "heard ", "turn 4"]),
        ("何回\n/reset\n何回\n", ["turn 1", "A new conversation begins.", "turn 1"]),
        ("何回\n／ＱＵＩＴ\n何回\n", ["turn 1"]),
        ("メニュー\n大盛り\n大盛り\n", ["どちら？", "[大盛り]", '{"kind": "menu"}', "ordered 2", "heard 大盛り"]),
        ('/order{"n": 3}\n/order {"n": 4}\n//why\n/(^o^)\n', ["ordered 3", "ordered 4", "heard /why", "heard /(^o^)"]),
        ("[bold]\x1b[2J{x}\n", ["heard [bold]\\x1b[2J{x}"]),
        (
            "ヌペロッタ食べた\n/teach ヌペロッタ 物\nヌペロッタが好き\n/forget ヌペロッタ\n/words\n",
            [
                "food ヌペロッタ",
                "ヌペロッタ is goods.",
                "goods ヌペロッタ",
                "Forgot ヌペロッタ.",
                "No unknown words are waiting.",
            ],
        ),
        ("ヌペロッタ食べた\n/teach ヌペロッタ\n", ["food ヌペロッタ", "ヌペロッタ is food."]),
        ("/teach Zorb Max goods\nZorb Maxが好き\n", ["Zorb Max is goods.", "goods Zorb Max"]),
    ],
)
def test_a_pipe_gets_plain_lines(folder, text, replies):
    result = piped(text, folder)
    assert (result.stdout.splitlines(), result.stderr, result.exit_code) == (replies, "", 0)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b"/wyh", "did you mean 'why'?"),
        (b"/why", "no reply to explain"),
        (b"/reset all", "takes nothing"),
        ("/teach ヌペロッタ".encode(), "give a word and its category"),
        ("/teach ヌペロッタ fod".encode(), "did you mean 'food'?"),
        ("/forget 寿司".encode(), "give a word that was taught"),
        ("あ".encode() * 10_001, "limit is 10,000"),
        ("あ".encode() * 400_000, "limit is 10,000"),
        ("すし".encode("euc_jp"), "line 1: the line is not UTF-8"),
    ],
    ids=range(9),
)
def test_a_mistake_is_named_and_the_chat_goes_on(folder, line, message):
    result = piped(line + "\n何回\n".encode(), folder)
    assert (result.stdout, result.exit_code) == ("turn 1\n", 1)
    assert message in result.stderr


def test_a_failed_action_is_one_harmless_line(folder):
    (line,) = piped("失敗\x1b[2J\n", folder).stderr.splitlines()
    assert "RuntimeError" in line
    assert "\x1b" not in line


def test_why_shows_the_rule_the_others_and_the_stored_example():
    shown = piped("昨日マリトッツォ食べた\n/why\n").stdout
    for part in ("✓ ate  rules/doings.yaml:", "dish = マリトッツォ", "✗ eats", "more elements", "example", "](food)"):
        assert part in shown


def test_why_explains_a_fallback(folder):
    shown = piped("寿司は食べなかった\n/why\n", folder).stdout
    assert "fallback" in shown
    assert "is negative" in shown


def test_a_store_keeps_conversations_and_taught_words(folder):
    store = (folder, "--store", folder / "bot.db")
    piped("何回\n/teach ヌペロッタ goods\n", *store)
    assert piped("何回\nヌペロッタが好き\n", *store).stdout == "turn 2\ngoods ヌペロッタ\n"
    assert piped("何回\n", *store, "--conversation", "other").stdout == "turn 1\n"


def test_reload_keeps_the_conversation_and_survives_a_broken_bot(folder, session, capsys):
    screen = Screen()
    take_line(session, screen, "/teach ヌペロッタ goods")
    for source in ("rules: [", BOT.replace("turn {turn}", "now {turn}")):
        (folder / "bot.yaml").write_text(source, "utf-8")
        for line in ("/reload", "何回"):
            take_line(session, screen, line)
    take_line(session, screen, "ヌペロッタが好き")
    assert [turn.reply.text for turn in session.transcript] == ["turn 1", "now 2", "goods ヌペロッタ"]
    assert "bot.yaml:" in capsys.readouterr().err


def test_a_pipe_needs_no_terminal_library():
    code = (
        "import sys; from dialog_nlu.cli.main import cli; cli(['chat'], standalone_mode=False);"
        "print({'rich', 'prompt_toolkit'} & set(sys.modules))"
    )
    finished = subprocess.run([sys.executable, "-c", code], input=b"hello\n/reset\n", capture_output=True, check=True)
    assert finished.stdout.splitlines()[-1] == b"set()"


@pytest.mark.parametrize(
    ("keys", "sent"),
    [
        (f"寿司飲んだ{BACKSPACE * 3}食べた\r", ["寿司食べた"]),
        (f"寿司食べた{LEFT * 3}{BACKSPACE * 2}パン\r", ["パン食べた"]),
        (f"途中{CTRL_C}何回\r", ["何回"]),
        ("\r \r何回\r", ["何回"]),
        ("\x1b[200~一行目\r\n\r\n二行目\n\x1b[201~\r", ["一行目", "二行目"]),
        ("何回\r/quit\r何回\r", ["何回"]),
    ],
)
def test_editing_in_a_terminal(session, keys, sent):
    typed(session, keys)
    assert [turn.text for turn in session.transcript] == sent


def test_the_terminal_marks_unknown_words_and_reads_no_markup(session):
    shown = typed(session, "ヌペロッタ食べた\r\x1b[200~[bold]:smile:\x1b[2J\x1b[201~\r/help\r")
    assert "ヌペロッタ → food 食べ物" in shown
    assert "bot> heard [bold]:smile:\\x1b[2J" in shown
    assert all(f"/{name}" in shown for name in COMMANDS)


def test_nothing_typed_is_written_unless_asked(session, folder, monkeypatch):
    home = folder / "home"
    home.mkdir()
    monkeypatch.chdir(home)
    monkeypatch.setenv("HOME", str(home))
    typed(session, "秘密\r")
    assert not list(home.iterdir())
    typed(session, "秘密\r", home / "history")
    assert "秘密" in (home / "history").read_text("utf-8")
    with pytest.raises(FileError, match="cannot be written"):
        typed(session, "", home / "missing" / "history")


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("/re", ["/reset", "/reload"]),
        ("/teach ヌ", ["ヌペロッタ"]),
        ("/teach ヌペロッタ dr", ["drink"]),
        ("大", ["大盛り"]),
    ],
)
def test_completion(session, line, options):
    session.send("ヌペロッタのメニュー")
    found = ChatCompleter(session).get_completions(Document(line), CompleteEvent(completion_requested=True))
    assert [option.text for option in found] == options
