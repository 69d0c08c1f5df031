"""Showing a chat as plain lines. The terminal's screen builds on it."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from dialog_nlu.cli.output import printable
from dialog_nlu.dialogue.reply import Reply

if TYPE_CHECKING:
    from rich.console import RenderableType


def reply_lines(reply: Reply) -> Iterator[tuple[str, bool]]:
    """Each line of a reply, made harmless, and whether it is text and not buttons or custom data."""
    for message in reply.messages:
        for line in message.text.split("\n") if message.text else ():
            yield printable(line), True
        if message.buttons:
            yield printable(" ".join(f"[{button.title}]" for button in message.buttons)), False
        if message.custom:
            yield printable(json.dumps(message.custom, ensure_ascii=False)), False


class Screen:
    def __init__(self) -> None:
        self.had_problem = False

    def reply(self, reply: Reply) -> None:
        """A silent reply is an empty line, so that a program on the other end is never left waiting."""
        click.echo("\n".join(line for line, _ in reply_lines(reply)))

    def note(self, text: str) -> None:
        click.echo(printable(text, keep="\n"))

    def problem(self, text: str) -> None:
        self.had_problem = True
        click.echo(printable(f"Error: {text}", keep="\n"), err=True)

    def report(self, report: "RenderableType") -> None:
        from dialog_nlu.cli.explain import plain_console

        console = plain_console()
        with console.capture() as captured:
            console.print(report)
        click.echo("\n".join(line.rstrip() for line in captured.get().splitlines()))


@contextmanager
def showing_failures(screen: Screen) -> Iterator[None]:
    """Put what the bot logs, such as a failed action, on the screen. It may quote what the user typed."""

    class Handler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            screen.problem(record.getMessage())

    logger, handler = logging.getLogger("dialog_nlu"), Handler(logging.WARNING)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
