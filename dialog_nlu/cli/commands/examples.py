"""dialog-nlu examples"""

import re
import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import click

from dialog_nlu.analyzer import Analyzer
from dialog_nlu.cli.group import Group
from dialog_nlu.cli.output import counted
from dialog_nlu.cli.progress import with_progress
from dialog_nlu.cli.store_options import chosen_store, own_option, report, store_option
from dialog_nlu.dialogue.stored_examples import Indexer, put_all
from dialog_nlu.dialogue.teaching import CategoryNames
from dialog_nlu.errors import FileError, InputError
from dialog_nlu.store.base import Examples
from dialog_nlu.store.logs import Logged, read_log
from dialog_nlu.store.records import ExampleLine, one_line
from dialog_nlu.text.marks import MarkedSentence, parse_marked
from dialog_nlu.text.normalize import lookup_key

_BRACKET = re.compile(r"[\[\]［］]")
_MARKUP = re.compile(r"\[|\]\([^()]*\)")
_REMOVED_AT_ONCE = 1_000


@click.group(cls=Group)
@store_option
def command() -> None:
    """Manage the stored examples from which unknown words' categories are inferred."""


def _labelled(line: str, names: CategoryNames) -> MarkedSentence:
    sentence = parse_marked(one_line(line))
    return sentence._replace(marks=tuple(mark._replace(label=names.admit(mark.label)) for mark in sentence.marks))


@command.command()
@click.argument("sentences", nargs=-1, required=True)
@own_option
@store_option
def add(sentences: tuple[str, ...], own: tuple[str, ...]) -> None:
    """Add SENTENCES with marked words, such as '[ガチャ](game)を回した'."""
    store, indexer = chosen_store(create=True), Indexer(Analyzer())
    names = CategoryNames.of(store, own)
    total, new = put_all(store.examples, [indexer.marked(_labelled(line, names)) for line in sentences])
    report(_added(total, new), names)


def _added(total: int, new: int) -> str:
    return f"Added {counted(new, 'example')}" + (f"; {total - new:,} already stored." if total > new else ".")


def _has_marks(utterance: Logged) -> bool:
    """A Markdown link in what someone typed is no mark."""
    try:
        return not any("/" in mark.label for mark in parse_marked(utterance.text).marks)
    except InputError:
        return False


@command.command("import")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--marked", is_flag=True, help="Trust the marks in a log, however few of its lines have any.")
@own_option
@store_option
def import_examples(files: tuple[Path, ...], marked: bool, own: tuple[str, ...]) -> None:
    """Add dialogue logs (text, CSV or JSONL), marking the words that the lexicon knows.

    A file in which most lines have marks is taken as a list of your own examples. An interrupted import can be run
    again: no line is stored twice.
    """
    logs, store = {file: read_log(file) for file in files}, chosen_store(create=True)
    names, indexer = CategoryNames.of(store, own), Indexer(Analyzer())
    work: list[Logged | MarkedSentence] = []
    distrusted = 0
    for file, utterances in logs.items():
        with_marks = set(filter(_has_marks, utterances))
        # A mark outweighs many logged words, so one that a stranger typed into a chat must not pass.
        if 2 * len(with_marks) > len(utterances):
            with_marks |= {utterance for utterance in utterances if _BRACKET.search(utterance.text)}  # Slips.
        elif not marked:
            distrusted, with_marks = distrusted + len(with_marks), set()
        for utterance in utterances:
            try:
                work.append(_labelled(utterance.text, names) if utterance in with_marks else utterance)
            except InputError as error:
                raise FileError(file, utterance.line, str(error)) from error
    indexed = (
        indexer.from_log(item.text, item.earlier) if isinstance(item, Logged) else indexer.marked(item)
        for item in with_progress(work, "Importing")
    )
    total, new = put_all(store.examples, indexed)
    unused = f" {counted(len(work) - total, 'utterance')} had no word to mark." if total < len(work) else ""
    report(f"Read {counted(len(work), 'utterance')}. {_added(total, new)}{unused}", names)
    if distrusted:
        report(f"Left out {counted(distrusted, 'line')} with marks: if the marks are yours, add --marked.")


def _matching(examples: Examples, text: str, category: str | None = None) -> Iterator[tuple[int, ExampleLine]]:
    """The marks are searched too only if the text has one."""
    key = lookup_key(text)
    wants_marks = "[" in key or "]" in key
    for number, example in examples.scan():
        if category and f"]({category})" not in example.line:
            continue
        if not key or key in lookup_key(example.line if wants_marks else _MARKUP.sub("", example.line)):
            yield number, example


@command.command()
@click.argument("text", default="")
@click.option("--category", help="Only those that mark a word with this category.")
@click.option("--limit", type=click.IntRange(0), default=50, show_default=True, help="The most to show; 0 for all.")
@store_option
def search(text: str, category: str | None, limit: int) -> None:
    """Show the stored examples that contain TEXT, with their numbers."""
    store = chosen_store()
    matches = _matching(store.examples, text, category and CategoryNames.of(store).known(category))
    shown = 0
    for number, example in islice(matches, min(limit, sys.maxsize) or None):
        report(f"{number:>7}  {'log   ' if example.from_log else 'marked'}  {example.line}")
        shown += 1
    if not shown:
        click.echo("No stored example matches.", err=True)
    elif next(matches, None):
        click.echo("There are more: --limit 0 shows all.", err=True)


@command.command()
@click.argument("examples", nargs=-1, metavar="[NUMBER|SENTENCE]...")
@click.option("--containing", metavar="TEXT", help="Remove every example that `search TEXT` finds.")
@click.option("--logs", is_flag=True, help="Remove every example that came from a log.")
@store_option
def remove(examples: tuple[str, ...], containing: str | None, logs: bool) -> None:
    """Remove examples, by the numbers that `search` shows or as they were added."""
    if [bool(examples), bool(lookup_key(containing or "")), logs].count(True) != 1:
        raise click.UsageError("give one of: numbers or sentences, --containing TEXT, --logs")
    store = chosen_store()
    if examples:
        numbers = _numbers(examples, store.examples, CategoryNames.of(store))
    else:
        numbers = [
            number for number, found in _matching(store.examples, containing or "") if found.from_log or not logs
        ]
    for start in range(0, len(numbers), _REMOVED_AT_ONCE):
        store.examples.remove(numbers[start : start + _REMOVED_AT_ONCE])
    report(f"Removed {counted(len(numbers), 'example')}.")


def _numbers(named: Sequence[str], examples: Examples, names: CategoryNames) -> list[int]:
    wanted = {lookup_key(name) if name.isdecimal() else str(_labelled(name, names)) for name in named}
    found = {name: number for number, example in examples.scan() for name in wanted & {str(number), example.line}}
    for name in sorted(wanted - found.keys()):
        raise InputError(f"there is no example {name}, so nothing was removed: `examples search` shows those stored")
    return sorted(set(found.values()))


@command.command()
@store_option
def reindex() -> None:
    """Index the stored examples again, after an upgrade has changed the model."""
    examples, indexer = chosen_store().examples, Indexer(Analyzer())
    lines = [example for _, example in examples.scan()]
    total, _ = put_all(examples, map(indexer.indexed, with_progress(lines, "Indexing")))
    report(f"Indexed {counted(total, 'example')}.")
