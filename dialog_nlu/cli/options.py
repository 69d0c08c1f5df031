"""Options that several commands share."""

from pathlib import Path
from typing import get_args

import click

from dialog_nlu.model import Inference, Tagging

FILE = click.Path(dir_okay=False, path_type=Path)

tagging_option = click.option(
    "--tagging", type=click.Choice(get_args(Tagging)), default="vote", show_default=True, help="How senses are chosen."
)
inference_option = click.option(
    "--inference",
    type=click.Choice(get_args(Inference)),
    default="combined",
    show_default=True,
    help="How an unknown word's category is inferred.",
)
senses_option = click.option("--senses", type=FILE, help="Your own lists, from `senses train`.")
corrections_option = click.option(
    "--corrections", type=FILE, help="Your repairs of the tokeniser, from `senses learn-corrections`."
)
bot_option = click.option(
    "--bot", type=click.Path(path_type=Path), help="Use this bot's words, examples and categories."
)
seed_option = click.option("--seed", type=int, help="Fix the order of reply variants.")
jsonl_option = click.option("--jsonl", is_flag=True, help="Read one JSON object a line and write one a line.")
