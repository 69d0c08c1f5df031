"""dialog-nlu check"""

import sys

import click

from dialog_nlu.cli.output import counted, printable
from dialog_nlu.cli.progress import training_progress
from dialog_nlu.dialogue.check import check_bot
from dialog_nlu.dialogue.schema import schema_text


@click.command()
@click.argument("folder", metavar="[BOT]", default=".")
@click.option("--strict", is_flag=True, help="Exit with status 1 on warnings too.")
@click.option("--schema", is_flag=True, help="Print the JSON Schema of bot.yaml instead.")
def command(folder: str, strict: bool, schema: bool) -> None:
    """List the mistakes in the bot in the folder BOT. The exit status is 1 if any is an error."""
    if schema:
        click.echo(schema_text(), nl=False)
        return
    with training_progress() as progress:
        problems = check_bot(folder, progress)
    for problem in problems:
        click.echo(printable(str(problem)))
    errors = sum(problem.severity == "error" for problem in problems)
    counts = f"{counted(errors, 'error')}, {counted(len(problems) - errors, 'warning')}"
    click.echo(counts if problems else "No problems found.")
    if errors or (strict and problems):
        sys.exit(1)
