"""The chat through a pipe: a line in, its reply out."""

import sys
from contextlib import suppress

from dialog_nlu.cli.jsonl import input_lines, line_text
from dialog_nlu.cli.repl.commands import Quit, take_line
from dialog_nlu.cli.repl.screen import Screen, showing_failures
from dialog_nlu.cli.repl.session import Session
from dialog_nlu.errors import InputError


def chat_piped(session: Session) -> None:
    """Answer every line of standard input, and exit with status 1 if any was an error."""
    screen = Screen()
    with suppress(Quit), showing_failures(screen):
        for number, line in input_lines():
            try:
                text = line_text(line)
            except InputError as error:
                screen.problem(f"line {number}: {error}")
            else:
                take_line(session, screen, text)
    if screen.had_problem:
        sys.exit(1)
