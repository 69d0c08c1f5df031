"""Running the dialog-nlu command."""

import json
import sys

from click.testing import CliRunner

from dialog_nlu.cli.main import cli

COMMAND = [sys.executable, "-m", "dialog_nlu"]


def run(*arguments, given=None):
    """In this process, with `given` as standard input. A traceback fails the test."""
    return CliRunner().invoke(cli, list(map(str, arguments)), given, catch_exceptions=False)


def jsonl(*records):
    return "".join(json.dumps(record) + "\n" for record in records)
