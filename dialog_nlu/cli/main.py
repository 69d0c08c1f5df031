"""The command line. A command's module is imported only when it runs, to keep start-up short."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from dialog_nlu.cli.group import Group
from dialog_nlu.cli.output import printable
from dialog_nlu.collector import collector_paused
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


class _Commands(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        with collector_paused():
            command: click.Command = import_module(f"dialog_nlu.cli.commands.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except DialogNLUError as error:
            raise click.ClickException(printable(str(error), keep="\n")) from error
        except BrokenPipeError:
            raise  # As with `| head`: click ends quietly.
        except OSError as error:  # A full disk, or a path that cannot even be looked at.
            where = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(printable(f"{where}{error.strerror or error}")) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="dialog-nlu")
def cli() -> None:
    """Japanese language understanding for rule-based bots."""


def main() -> None:
    if sys.getfilesystemencoding() == "ascii":  # Japanese arguments and file names would be lost.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    if sys.stdin is None or sys.stdout is None:
        sys.exit("Error: standard input or output is closed: redirect it to /dev/null instead")
    # The matrices are tiny: a BLAS thread pool only slows the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Nearly all that is allocated is a long-lived cache or is freed at once, so frequent collections only cost time.
    gc.set_threshold(50_000)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8-sig" if stream is sys.stdin else "utf-8", errors="replace")
    try:
        cli(prog_name="dialog-nlu")
    finally:
        gc.freeze()  # Else Python goes through all that was loaded, several times, on its way out.
