"""The plugin as another project's pytest meets it, through the installed entry point."""

import subprocess
import sys

LEAN = """
import sys

def test_nothing_heavy_is_imported():
    assert "dialog_nlu.testing.pytest_plugin" in sys.modules
    assert not {"dialog_nlu.analyzer", "dialog_nlu.dialogue", "numpy", "yaml"} & sys.modules.keys()
"""


def pytest_in(folder):
    command = [sys.executable, "-X", "utf8", "-m", "pytest", "-q", "-rA", "-p", "no:cacheprovider"]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False).stdout


def test_each_dialogue_is_a_test(bot):
    text = "=== good\nuser: ふむ\nbot: ？\n=== bad\nuser: ふむ\nbot: え\n"
    (bot / "tests" / "test_a.txt").write_bytes(text.encode("cp932"))
    (bot / "examples.txt").write_text("")
    output = pytest_in(bot)
    assert "PASSED tests/test_a.txt::good" in output
    assert "- bot: え\n+ bot: ？" in output
    assert "1 failed, 1 passed" in output


def test_other_projects_are_left_alone(tmp_path):
    (tmp_path / "tests").mkdir()
    (tmp_path / "bot.yaml").write_text("token_file: secret\n")
    (tmp_path / "tests" / "data.txt").write_text("not a script")
    (tmp_path / "tests" / "test_lean.py").write_text(LEAN)
    assert pytest_in(tmp_path).splitlines()[-1].startswith("1 passed in")
