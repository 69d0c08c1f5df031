import os
from textwrap import dedent

import pytest

from dialog_nlu.errors import FileError
from dialog_nlu.testing.recording import replace_script
from dialog_nlu.testing.script import read_script
from tests.commands import run


def test_update_changes_only_the_checks_that_fail(play, script):
    result = play(
        """
        # Keep me.
        === one
        ユーザー： こんにちは
        ボット： 古い
            rule:   greet
            state: gone  # and me
            contains: 元気
        # And me.
        user: 明日に2人
          matches: 古い
          slot n: 2
        user: ふむ
        """,
        "--update",
    )
    assert result.exit_code == 0
    assert script.read_text(encoding="utf-8") == dedent(
        """\
        # Keep me.
        === one
        ユーザー： こんにちは
        ボット： やあ〜。
        ボット： "元気 #1"
            rule:   greet
            state: start  # and me
            contains: 元気
        # And me.
        user: 明日に2人
        bot: 1月16日
          # no longer holds: matches: 古い
          slot n: 2
        user: ふむ
        bot: ？
          rule: (none)
        """
    )


def test_update_drops_surplus_reply_lines_and_then_has_nothing_to_do(play, bot, script):
    play("user: ふむ | bot: a | # note | bot: b", "--update")
    assert script.read_text(encoding="utf-8") == "user: ふむ\nbot: ？\n# note"
    assert "UPDATED" not in run("test", bot, "--update").output


@pytest.mark.parametrize("text", ["user: ふむ\nbot: a\noops", "action order: fails\nuser: ふむ\nbot: a\nuser: 注文"])
def test_update_leaves_a_script_with_a_mistake_or_a_failed_action_alone(play, script, text):
    assert (play(text, "--update").exit_code, script.read_text(encoding="utf-8")) == (1, text)


def test_update_keeps_line_endings_mode_and_links(bot, script, tmp_path):
    target = tmp_path / "elsewhere"
    target.write_bytes("user: ふむ\r\nbot: 古い\r\n".encode("cp932"))
    target.chmod(0o640)
    script.symlink_to(target)
    assert run("test", bot, "--update").exit_code == 0
    assert (target.read_bytes(), target.stat().st_mode & 0o777) == ("user: ふむ\r\nbot: ？\r\n".encode(), 0o640)
    assert script.is_symlink()


def test_a_full_disk_leaves_the_script_whole(play, script, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    result = play("user: ふむ | bot: 古い", "--update")
    assert (result.exit_code, "No space left" in result.output) == (1, True)
    assert (list(script.parent.iterdir()), script.read_text(encoding="utf-8")) == ([script], "user: ふむ\nbot: 古い")


def test_an_edit_made_during_the_run_is_not_overwritten(script):
    script.write_text("user: a")
    read = read_script(script)
    script.write_text("user: b")
    with pytest.raises(FileError, match="was edited"):
        replace_script(read, "user: c")
    assert script.read_text() == "user: b"


def test_save_writes_a_script_that_passes_without_running_actions_again(bot):
    said = ["こんにちは", "注文", *["寿司を食べた"] * 3, "明日に2人", "壊して注文", ' "x" # \x1b', "/save"]
    chat = run("chat", bot, given="\n".join(said))
    saved = bot / "tests" / "chat-1.txt"
    assert f"Saved {saved}.\n" in chat.output
    assert '"call.variables": {"ordered": true}' in saved.read_text(encoding="utf-8")
    assert run("test", bot).exit_code == 0
    assert (bot / "orders").read_text() == "xx"


def test_save_never_overwrites(bot, script):
    script.write_text("mine")
    chat = run("chat", bot, given="/save\nふむ\n/save a\n/save\n/save\n")
    assert "nothing to save" in chat.output
    assert "exists already" in chat.output
    assert script.read_text() == "mine"
    assert sorted(path.name for path in script.parent.iterdir()) == ["a.txt", "chat-1.txt", "chat-2.txt"]


def test_save_says_when_the_script_cannot_pass(bot):
    chat = run("chat", bot, given="/teach 鉛筆 food\n鉛筆を食べた\n/save\n")
    assert "but it does not pass" in chat.output


def test_the_bundled_bot_saves_to_the_current_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("chat", given="こんにちは\n/save hello\n")
    assert (tmp_path / "hello.txt").exists()
