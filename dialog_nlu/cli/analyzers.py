"""The analyser that a command's options ask for."""

from pathlib import Path

import click

from dialog_nlu.analyzer import Analyzer
from dialog_nlu.cli.output import prints_aside
from dialog_nlu.model import Inference, Tagging


def chosen_analyzer(
    tagging: Tagging, inference: Inference, senses: Path | None, corrections: Path | None, bot: Path | None
) -> Analyzer:
    if bot is None:
        return Analyzer(tagging=tagging, inference=inference, senses=senses, corrections=corrections)
    if senses or corrections:
        raise click.UsageError("with --bot, put senses.json and corrections.json in the bot's folder")
    from dialog_nlu.dialogue.bot import Bot

    with prints_aside():
        return Bot.load(bot, tagging=tagging, inference=inference).analyzer
