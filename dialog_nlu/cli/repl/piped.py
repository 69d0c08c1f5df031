"""The chat through a pipe: a line in, its reply out."""

import codecs
import sys
from contextlib import suppress

from dialog_nlu.cli.jsonl import MAX_LINE_BYTES, input_batches
from dialog_nlu.cli.repl.commands import Quit, take_line
from dialog_nlu.cli.repl.screen import Screen, showing_failures
from dialog_nlu.cli.repl.session import Session
from dialog_nlu.text.normalize import MAX_TEXT_LENGTH


def chat_piped(session: Session) -> None:
    """Answer every line of standard input, and exit with status 1 if any was an error."""
    screen = Screen()
    with suppress(Quit), showing_failures(screen):
        for number, line in (numbered for batch in input_batches() for numbered in batch):
            if len(line) > MAX_LINE_BYTES:
                screen.problem(f"line {number} is past the limit of {MAX_TEXT_LENGTH:,} characters: split it")
                continue
            try:
                text = line.removeprefix(codecs.BOM_UTF8).removesuffix(b"\r").decode()
            except UnicodeDecodeError:
                screen.problem(f"line {number} is not UTF-8: convert the input, as with iconv -f cp932 -t utf-8")
            else:
                take_line(session, screen, text)
    if screen.had_problem:
        sys.exit(1)
