"""Scripts as pytest sees them: a test for each dialogue."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from dialog_nlu.dialogue.bot import Bot
from dialog_nlu.errors import DialogNLUError, FileError
from dialog_nlu.testing.discovery import bot_file_of
from dialog_nlu.testing.report import case_of
from dialog_nlu.testing.runner import run_dialogue
from dialog_nlu.testing.script import Dialogue, Script, read_script

_BOTS = pytest.StashKey[dict[Path, Bot]]()


class ScriptFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            script = read_script(self.path)
        except FileError as error:
            raise self.CollectError(str(error)) from error
        names: set[str] = set()
        for dialogue in script.dialogues:
            name = f"{dialogue.name} (line {dialogue.line})" if dialogue.name in names else dialogue.name
            names.add(name)
            yield DialogueItem.from_parent(self, name=name, script=script, dialogue=dialogue)


class DialogueItem(pytest.Item):
    def __init__(self, *, script: Script, dialogue: Dialogue, **options: Any) -> None:
        super().__init__(**options)
        self.script, self.dialogue = script, dialogue

    def runtest(self) -> None:
        try:
            failure = case_of(run_dialogue(self._bot(), self.script, self.dialogue)).failure
        except DialogNLUError as error:
            failure = str(error)
        if failure:
            pytest.fail(failure, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.dialogue.line - 1, self.name

    def _bot(self) -> Bot:
        """Loaded once a run."""
        bots, bot_file = self.config.stash.setdefault(_BOTS, {}), bot_file_of(self.path)
        assert bot_file is not None
        if bot_file not in bots:
            bots[bot_file] = Bot.load(bot_file)
        return bots[bot_file]
