"""Arguments that several commands share, and that are easily mistaken for something else."""

import os.path
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from dialog_nlu.cli.jsonl import input_texts
from dialog_nlu.cli.output import printable


def bot_or_small_talk(folder: str | None) -> str | Path:
    """The current folder's bot is not taken unasked, since loading it runs its code."""
    from dialog_nlu.dialogue.bot import SMALL_TALK
    from dialog_nlu.dialogue.reading.folder import BOT_FILES

    if folder is not None:
        return folder
    if any(map(os.path.isfile, BOT_FILES)):
        command = click.get_current_context().command_path
        click.echo(f"This is the bundled small-talk bot. For the one in this folder, run `{command} .`", err=True)
    return SMALL_TALK


def texts_or_input(texts: Sequence[str]) -> Iterable[str]:
    for name in filter(os.path.isfile, texts):
        click.echo(printable(f"{name} is taken as a text. To read that file's lines, write < {name}"), err=True)
    return texts or input_texts()
