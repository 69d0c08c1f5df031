"""The pytest entry point. It is loaded in every project's runs, so all else waits until a script is found."""

from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from dialog_nlu.testing.discovery import bot_file_of, is_script_name


@pytest.hookimpl(hookwrapper=True)
def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Generator[None, Any, None]:
    collected = yield
    if is_script_name(file_path) and (bot_file := bot_file_of(file_path)):
        from dialog_nlu.testing.pytest_items import ScriptFile, is_our_bot

        if is_our_bot(bot_file):
            # In place of pytest's own collector, which would take test_*.txt for a doctest.
            collected.force_result([ScriptFile.from_parent(parent, path=file_path)])
