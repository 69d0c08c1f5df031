"""dialog-nlu chat"""

import sys
from typing import Any

import click

from dialog_nlu.cli.jsonl import answer_lines, required
from dialog_nlu.cli.options import inference_option, jsonl_option, tagging_option
from dialog_nlu.cli.output import printable
from dialog_nlu.cli.progress import training_progress
from dialog_nlu.dialogue.bot import SMALL_TALK, Bot
from dialog_nlu.model import Inference, Tagging


@click.command()
@click.argument("folder", metavar="[BOT]", required=False)
@jsonl_option
@click.option("--store", metavar="FILE|URL", help="Keep conversations in a SQLite file or in Redis, not in memory.")
@click.option("--seed", type=int, help="Fix the order of reply variants.")
@tagging_option
@inference_option
def command(
    folder: str | None, jsonl: bool, store: str | None, seed: int | None, tagging: Tagging, inference: Inference
) -> None:
    """Chat with the bot in the folder BOT, or with the bundled small-talk bot."""
    with training_progress() as progress:
        bot = Bot.load(folder or SMALL_TALK, store, seed=seed, tagging=tagging, inference=inference, progress=progress)
    with bot:
        if jsonl:
            answer_lines(lambda request: _answer(bot, request))
        else:
            for line in sys.stdin:
                click.echo(printable(bot.reply(line.rstrip("\r\n")).text, keep="\n"))


def _answer(bot: Bot, request: dict[str, Any]) -> dict[str, Any]:
    text, conversation = required(request, "text"), required(request, "conversation")
    options = {name: request.get(name) for name in ("message_id", "metadata", "now")}
    return bot.reply(text, conversation, **options).to_dict()
