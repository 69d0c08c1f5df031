"""dialog-nlu words"""

import sys
from collections.abc import Container, Iterable, Sequence
from pathlib import Path

import click

from dialog_nlu.cli.group import Group
from dialog_nlu.cli.output import counted, printable
from dialog_nlu.cli.store_options import chosen_store, own_option, report, store_option
from dialog_nlu.dialogue.teaching import CategoryNames
from dialog_nlu.errors import FileError, InputError
from dialog_nlu.lexicon.categories import builtin_category
from dialog_nlu.store.records import TaughtWord, word_key
from dialog_nlu.store.word_lists import checked_word, read_word_list, word_list_bytes
from dialog_nlu.text.writing import replace_file


@click.group(cls=Group, invoke_without_command=True)
@store_option
@click.pass_context
def command(context: click.Context) -> None:
    """Review the unknown words that a bot has met, and teach it words. Running bots follow within a second."""
    if context.invoked_subcommand is None:
        context.invoke(list_words)


def _show(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from rich.cells import cell_len

    table = [header, *([printable(cell) for cell in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    padded = ([cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)] for row in table)
    click.echo("\n".join("  ".join(row).rstrip() for row in padded))


@command.command("list")
@click.option("--taught", is_flag=True, help="List the taught words instead.")
@click.option("--limit", type=click.IntRange(0), default=50, show_default=True, help="The most to show; 0 for all.")
@store_option
def list_words(taught: bool, limit: int) -> None:
    """List the unknown words met, the most frequent first."""
    words = chosen_store().words
    header: tuple[str, ...]
    rows: list[tuple[str, ...]]
    if taught:
        header, rows = (
            ("word", "category", "canonical"),
            [(w.word, w.category, w.canonical or "") for w in words.taught()],
        )
    else:
        header = ("word", "count", "inferred", "confidence")
        rows = [(w.word, str(w.times), w.category, f"{w.confidence:.0%}") for w in words.unknown()]
    if not rows:
        report("No words have been taught." if taught else "No unknown words are waiting.")
        return
    _show(header, rows[: limit or None])
    if 0 < limit < len(rows):
        click.echo(f"{len(rows) - limit:,} more: `words list --limit 0` shows all.", err=True)


@command.command()
@click.argument("words", nargs=-1, required=True)
@store_option
def accept(words: tuple[str, ...]) -> None:
    """Teach unknown WORDS with the categories that were inferred for them."""
    store = chosen_store()
    listed = {word.key: TaughtWord(word.word, word.category) for word in store.words.unknown()}
    listed |= {word.key: word for word in store.words.taught()}
    accepted = [listed[key] for key in _keys(words, listed, "teach it with `words correct WORD CATEGORY`")]
    store.words.teach(accepted)
    for word in accepted:
        report(f"{word.word} is {word.category}.")


@command.command()
@click.argument("word")
@click.argument("category")
@click.option("--canonical", metavar="FORM", help="The form that slots report for it.")
@own_option
@store_option
def correct(word: str, category: str, canonical: str | None, own: tuple[str, ...]) -> None:
    """Teach that WORD is of CATEGORY, whether it has been met or not."""
    taught, store = checked_word(word, category, canonical), chosen_store(create=True)
    names = CategoryNames.of(store, own)
    if canonical is None:
        canonical = store.words.canonical_of(taught.key)
    taught = checked_word(word, names.admit(taught.category), canonical)
    if names.new and builtin_category(word):
        raise InputError(f"{word!r} is a category: give the word first, or add --own {category} if this is meant")
    store.words.teach([taught])
    report(f"{taught.word} is {taught.category}.", names)


@command.command()
@click.argument("words", nargs=-1, required=True)
@store_option
def forget(words: tuple[str, ...]) -> None:
    """Remove WORDS, whether taught or unknown."""
    store = chosen_store()
    listed = {word.key for kind in (store.words.unknown(), store.words.taught()) for word in kind}
    keys = _keys(words, listed, "`words list` and `words list --taught` show those that are")
    store.words.forget(keys)
    report(f"Forgot {counted(len(keys), 'word')}.")


def _keys(words: Iterable[str], listed: Container[str], fix: str) -> list[str]:
    keys = {word_key(word): word for word in words}
    for key, word in keys.items():
        if key not in listed:
            raise InputError(f"{word!r} is not in the store, so nothing was changed: {fix}")
    return list(keys)


@command.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@own_option
@store_option
def import_words(file: Path, own: tuple[str, ...]) -> None:
    """Teach the words of a CSV file with the columns word, category and, optionally, canonical."""
    rows, store = read_word_list(file), chosen_store(create=True)
    names = CategoryNames.of(store, own)
    words: dict[str, tuple[int, TaughtWord]] = {}
    for row in rows:
        try:
            word = TaughtWord(row.word, names.admit(row.category), row.canonical)
        except InputError as error:
            raise FileError(file, row.line, str(error)) from error
        line, first = words.setdefault(word.key, (row.line, word))
        if first[1:] != word[1:]:
            raise FileError(file, row.line, f"{word.word!r} is given differently on line {line}: keep one of the two")
    store.words.teach([word for _, word in words.values()])
    report(f"Taught {counted(len(words), 'word')}.", names)


@command.command()
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False, allow_dash=True), default="-")
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@store_option
def export(file: Path, force: bool) -> None:
    """Write the taught and unknown words as CSV, to FILE or to standard output.

    Fill in the category of the unknown words that you want to teach, and import the file.
    """
    words = chosen_store().words
    taught, unknown = words.taught(), words.unknown()
    data = word_list_bytes(taught, unknown)
    if str(file) == "-":
        sys.stdout.buffer.write(data)
        return
    if file.exists() and not force:
        raise FileError(file, None, "exists: choose another name, or add --force to replace it")
    replace_file(file, data)
    report(f"Wrote {counted(len(taught), 'taught word')} and {counted(len(unknown), 'unknown word')} to {file}.")
