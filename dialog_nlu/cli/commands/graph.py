"""dialog-nlu graph"""

import click

from dialog_nlu.cli.output import printable
from dialog_nlu.dialogue.graph import mermaid
from dialog_nlu.dialogue.reading.folder import FolderReader, analyzer_for


@click.command()
@click.argument("folder", metavar="[BOT]", default=".")
def command(folder: str) -> None:
    """Print the states and forms of the bot in the folder BOT as a Mermaid flowchart."""
    reader = FolderReader(folder, analyzer_for(folder))
    reader.check_references(entities=None)
    reader.problems.raise_first()
    click.echo(printable(mermaid(reader.bot), keep="\n"))
