"""What the commands that manage a store share."""

import os

import click

from dialog_nlu.cli.output import printable
from dialog_nlu.dialogue.teaching import CategoryNames
from dialog_nlu.store import Store, open_store

_LOCATION = "dialog_nlu.store"
_VARIABLE = "DIALOG_NLU_STORE"


def _remember(context: click.Context, _: click.Parameter, location: str | None) -> None:
    """So that --store can stand before the subcommand or after it."""
    if location is not None:
        context.meta[_LOCATION] = location


store_option = click.option(
    "--store",
    metavar="FILE|URL",
    expose_value=False,
    callback=_remember,
    help=f"The bot's SQLite file or Redis URL.  [default: ${_VARIABLE}]",
)
own_option = click.option(
    "--own", multiple=True, metavar="CATEGORY", help="A category of your bot's whose name is close to a built-in one."
)


def chosen_store(*, create: bool = False) -> Store:
    """The store that the command was given, open until it ends."""
    context = click.get_current_context()
    location = context.meta.get(_LOCATION, os.environ.get(_VARIABLE))
    if not location:
        raise click.UsageError(f"name the store, as in --store bot.db, or set {_VARIABLE}")
    return context.with_resource(open_store(location, create=create))


def report(message: str, names: CategoryNames | None = None) -> None:
    click.echo(printable(message))
    if names and names.new:
        click.echo(printable(f"Not built in, so taken as your bot's own categories: {', '.join(names.new)}"), err=True)
