"""dialog-nlu serve"""

import logging
import os
import sys
from functools import partial
from pathlib import Path

import click

from dialog_nlu.cli.arguments import bot_or_small_talk
from dialog_nlu.cli.options import inference_option, seed_option, tagging_option
from dialog_nlu.cli.output import printable
from dialog_nlu.cli.progress import training_progress
from dialog_nlu.errors import FileError
from dialog_nlu.model import Inference, Tagging
from dialog_nlu.text.files import read_text

_LONGEST_TOKEN_FILE = 2**20


class _PlainFormatter(logging.Formatter):
    """A failed action's message may quote what a user typed."""

    def formatMessage(self, record: logging.LogRecord) -> str:
        return printable(super().formatMessage(record))

    def format(self, record: logging.LogRecord) -> str:
        return printable(super().format(record), keep="\n")


_LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": _PlainFormatter, "fmt": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"uvicorn.access": {"level": "INFO"}},
}


@click.command()
@click.argument("folder", metavar="[BOT]", required=False)
@click.option("--host", default="127.0.0.1", show_default=True, help="Any address but loopback needs a token.")
@click.option("--port", type=click.IntRange(0, 65535), default=5005, show_default=True, help="0 takes a free one.")
@click.option(
    "--store",
    metavar="FILE|URL",
    envvar="DIALOG_NLU_STORE",
    help="Keep conversations in a SQLite file or in Redis, not in memory.  [default: $DIALOG_NLU_STORE]",
)
@click.option("--workers", type=click.IntRange(1, 256), default=1, show_default=True, help="Several need a --store.")
@click.option(
    "--token-file", metavar="FILE", help="Holds the token that clients must send, in place of $DIALOG_NLU_TOKEN."
)
@click.option("--cors", multiple=True, metavar="ORIGIN", help="Let pages of this origin call the bot; repeatable.")
@click.option("--access-log", is_flag=True, help="Log each request's path and status.")
@seed_option
@tagging_option
@inference_option
def command(
    folder: str | None,
    host: str,
    port: int,
    store: str | None,
    workers: int,
    token_file: str | None,
    cors: tuple[str, ...],
    access_log: bool,
    seed: int | None,
    tagging: Tagging,
    inference: Inference,
) -> None:
    """Serve the bot in the folder BOT, or the bundled small-talk bot, over HTTP and as a web page."""
    from dialog_nlu.dialogue.bot import Bot
    from dialog_nlu.server.access import Access
    from dialog_nlu.server.port import reserve, url_of
    from dialog_nlu.server.running import Recipe, run
    from dialog_nlu.server.service import NEEDS_A_SHARED_STORE

    if workers > 1 and store in (None, ":memory:"):
        raise click.UsageError(f"{NEEDS_A_SHARED_STORE}: add --store bot.db")
    token = None if token_file is None else _read_token(Path(token_file))
    load = partial(Bot.load, bot_or_small_talk(folder), store, seed=seed, tagging=tagging, inference=inference)
    with reserve(host, port, has_token=Access(token, cors).has_token) as reserved:
        # Even for several workers: a mistake is then reported once, and nlu.yml is learned once.
        with training_progress() as progress:
            bot = load(progress=progress)
        kept = "" if store else " Conversations are kept in memory; --store keeps them across restarts."
        announce = partial(click.echo, f"Serving on {url_of(reserved)} (process {os.getpid()}).{kept}", err=True)
        recipe = Recipe(load, token, cors)
        if not run(recipe, bot, reserved, workers, announce, log_config=_LOGGING, access_log=access_log):
            sys.exit(1)


def _read_token(path: Path) -> str:
    words = read_text(path, _LONGEST_TOKEN_FILE).split()
    if len(words) != 1:
        raise FileError(path, None, "must hold the token and nothing else, as from `openssl rand -hex 24`")
    return words[0]
