"""dialog-nlu test"""

import sys
from collections.abc import Iterable
from difflib import unified_diff
from pathlib import Path

import click

from dialog_nlu.cli.options import FILE
from dialog_nlu.cli.output import printable
from dialog_nlu.cli.progress import training_progress
from dialog_nlu.dialogue.bot import Bot
from dialog_nlu.errors import FileError
from dialog_nlu.testing.discovery import FOLDER, SUFFIX, bot_file_of, scripts_in
from dialog_nlu.testing.recording import replace_script, updated_text
from dialog_nlu.testing.report import Case, case_of, junit_xml
from dialog_nlu.testing.runner import Outcome, run_script, unreached_rules
from dialog_nlu.testing.script import parse_script, read_script
from dialog_nlu.text.writing import writing

_COLOURS = {"-": "red", "+": "green"}


@click.command()
@click.argument("folder", metavar="[BOT]", type=click.Path(path_type=Path), default=".")
@click.argument("paths", metavar="[SCRIPT]...", type=click.Path(path_type=Path), nargs=-1)
@click.option("--update", is_flag=True, help="Write what the bot now does in place of the checks that fail.")
@click.option("--junit", metavar="FILE.xml", type=FILE, help="Write JUnit XML.")
@click.option("--strict", is_flag=True, help="Exit with status 1 also if a rule is reached by no script.")
def command(folder: Path, paths: tuple[Path, ...], update: bool, junit: Path | None, strict: bool) -> None:
    """Play the scripts in BOT/tests, or those named. The exit status is 1 if any fails or there is none."""
    if junit and junit.suffix.lower() != ".xml" and junit.is_file() and junit.stat().st_size:
        raise FileError(junit, None, "exists and is no report: give --junit a name that ends in .xml")
    is_bot = folder.suffix in (".yaml", ".yml") or any(folder.glob("bot.y*ml"))
    if not is_bot and (bot_file := bot_file_of(folder) or bot_file_of(folder.absolute())):
        folder, paths = bot_file.parent, (folder, *paths)
    try:
        with training_progress() as progress:
            bot = Bot.load(folder, progress=progress)
        files = _files(paths or (bot.folder / FOLDER,))
    except FileError as error:
        _write_junit(junit, [_unreadable(error)])
        raise
    cases: list[Case] = []
    outcomes: list[Outcome] = []
    for file in files:
        try:
            played = _updated(bot, file) if update else run_script(bot, read_script(file))
            outcomes += played
            cases += map(case_of, played)
        except FileError as error:
            cases.append(_unreadable(error))
    failed = [case for case in cases if case.failure]
    for case in failed:
        click.secho(printable(f"FAILED {case.name}"), bold=True)
        _show(f"{case.failure}\n".split("\n"))
    unreached = unreached_rules(bot, outcomes) if strict or not paths else []
    if unreached:
        click.echo(
            printable(f"No script reaches {len(unreached)} of {len(bot.rule_ids)} rules: {', '.join(unreached)}")
        )
    click.secho(f"{len(cases) - len(failed)} passed, {len(failed)} failed", fg="red" if failed else "green")
    _write_junit(junit, cases)
    if failed or (strict and unreached):
        sys.exit(1)


def _files(paths: Iterable[Path]) -> list[Path]:
    files = []
    for path in paths:
        if path.suffix and not path.exists():
            raise FileError(path, None, "does not exist: give the script's path from the current folder")
        found = [path] if path.is_file() else scripts_in(path)
        if not found:
            raise FileError(path, None, f"has no script: write a {SUFFIX} file there, or type /save in the chat")
        files += found
    return list(dict.fromkeys(files))


def _updated(bot: Bot, path: Path) -> list[Outcome]:
    script = read_script(path)
    outcomes = run_script(bot, script)
    text = updated_text(script, outcomes)
    if text == script.text:
        return outcomes
    new_script = parse_script(text, path)
    replace_script(script, text)
    click.secho(printable(f"UPDATED {path}"), bold=True)
    _show([*unified_diff(script.text.split("\n"), text.split("\n"), lineterm="", n=2), ""][2:])
    return run_script(bot, new_script)


def _unreadable(error: FileError) -> Case:
    return Case(error.path, Path(error.path).name, error.line, str(error), is_error=True)


def _show(lines: Iterable[str]) -> None:
    for line in lines:
        click.secho(printable(line), fg=_COLOURS.get(line[:1]))


def _write_junit(path: Path | None, cases: list[Case]) -> None:
    if path:
        with writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(junit_xml(cases))
