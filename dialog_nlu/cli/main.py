"""The entry point. A command's module is imported only when it runs, to keep start-up short."""

import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from dialog_nlu.cli.output import printable
from dialog_nlu.errors import DialogNLUError

# Each is the `command` of the module of the same name in cli/commands/.
COMMANDS = (
    "analyze",
    "build",
    "chat",
    "check",
    "evaluate",
    "examples",
    "graph",
    "init",
    "parse",
    "senses",
    "serve",
    "test",
    "words",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"dialog_nlu.cli.commands.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except DialogNLUError as error:
            raise click.ClickException(printable(str(error), keep="\n")) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="dialog-nlu")
def cli() -> None:
    """Japanese language understanding for rule-based bots."""


def main() -> None:
    # The matrices are tiny: a BLAS thread pool only slows the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8-sig" if stream is sys.stdin else "utf-8", errors="replace")
    cli(prog_name="dialog-nlu")
