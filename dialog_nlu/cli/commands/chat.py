"""dialog-nlu chat"""

import gc
import os
import sys
from pathlib import Path
from typing import Any

import click

from dialog_nlu.cli.arguments import bot_or_small_talk
from dialog_nlu.cli.jsonl import answer_lines, required
from dialog_nlu.cli.options import FILE, inference_option, jsonl_option, seed_option, tagging_option
from dialog_nlu.cli.output import prints_aside
from dialog_nlu.cli.progress import training_progress
from dialog_nlu.cli.repl.piped import chat_piped
from dialog_nlu.cli.repl.session import Session
from dialog_nlu.collector import collector_paused
from dialog_nlu.dialogue.bot import Bot
from dialog_nlu.dialogue.requests import checked_id
from dialog_nlu.model import Inference, Tagging
from dialog_nlu.store.base import Store


@click.command()
@click.argument("folder", metavar="[BOT]", required=False)
@jsonl_option
@click.option("--store", metavar="FILE|URL", help="Keep conversations in a SQLite file or in Redis, not in memory.")
@click.option("--conversation", metavar="ID", default="default", show_default=True, help="Which one of the store.")
@click.option("--history-file", type=FILE, help="Keep what is typed, for the ↑ key.")
@seed_option
@tagging_option
@inference_option
def command(
    folder: str | None,
    jsonl: bool,
    store: str | None,
    conversation: str,
    history_file: Path | None,
    seed: int | None,
    tagging: Tagging,
    inference: Inference,
) -> None:
    """Chat with the bot in the folder BOT, or with the bundled small-talk bot. /help lists the chat's commands."""
    checked_id(conversation, "--conversation")
    path = bot_or_small_talk(folder)
    if seed is None and not jsonl:
        seed = int.from_bytes(os.urandom(2))  # A transcript can be replayed only if its seed is known.

    def load(onto: Store | str | None) -> Bot:
        with prints_aside(), training_progress() as progress:
            return Bot.load(path, onto, seed=seed, tagging=tagging, inference=inference, progress=progress)

    with collector_paused():
        session = Session(load(store), load, conversation, seed or 0)
        gc.freeze()
    try:
        if jsonl:
            answer_lines(lambda request: _answer(session.bot, request))
        elif sys.stdin.isatty() and sys.stdout.isatty():
            from dialog_nlu.cli.repl.terminal import chat_in_terminal

            chat_in_terminal(session, history_file)
        else:
            chat_piped(session)
    finally:
        session.bot.close()


def _answer(bot: Bot, request: dict[str, Any]) -> dict[str, Any]:
    text, conversation = required(request, "text"), required(request, "conversation")
    options = {name: request.get(name) for name in ("message_id", "metadata", "now")}
    return bot.reply(text, conversation, **options).to_dict()
