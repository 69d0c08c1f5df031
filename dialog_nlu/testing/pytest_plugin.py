"""The pytest entry point. It is loaded in every project's runs, so all else waits until a script is found."""

import re
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from dialog_nlu.errors import FileError
from dialog_nlu.testing.discovery import bot_file_of, is_script_name


@pytest.hookimpl(hookwrapper=True)
def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Generator[None, Any, None]:
    collected = yield
    if is_script_name(file_path) and (bot_file := bot_file_of(file_path)) and _is_our_bot(bot_file):
        from dialog_nlu.testing.pytest_items import ScriptFile

        # In place of pytest's own collector, which would take test_*.txt for a doctest.
        collected.force_result([ScriptFile.from_parent(parent, path=file_path)])


def _is_our_bot(bot_file: Path) -> bool:
    """Other programs have a bot.yaml too. Ours has a format number."""
    from dialog_nlu.text.files import read_text

    try:
        return re.search(r"""(?m)(?:^|[{,] *)["']?format["']? *[:：]\s*["']?\d""", read_text(bot_file)) is not None
    except FileError:
        return False
