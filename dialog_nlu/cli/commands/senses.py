"""dialog-nlu senses"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from dialog_nlu.cli.group import Group
from dialog_nlu.cli.jsonl import answer_lines, required
from dialog_nlu.cli.options import FILE, corrections_option, senses_option, tagging_option
from dialog_nlu.cli.output import printable
from dialog_nlu.errors import FileError, InputError
from dialog_nlu.lexicon.entries import Lexicon
from dialog_nlu.model import Tagging
from dialog_nlu.senses.correction_files import load_corrections, read_corrected, save_corrections, to_line
from dialog_nlu.senses.corrections import MIN_POS_COUNT, MIN_SPLIT_COUNT, learn_corrections, tagged
from dialog_nlu.senses.focus import focus
from dialog_nlu.senses.listing import describe_lists
from dialog_nlu.senses.own_lists import learn_lists, load_lists, read_examples, save_lists
from dialog_nlu.senses.tagger import SenseTagger
from dialog_nlu.text.files import read_text
from dialog_nlu.text.normalize import check_text, normalize
from dialog_nlu.text.tokenizer import tokenize
from dialog_nlu.words.segmenter import Segmenter


def _segmenter(corrections: Path | None) -> Segmenter:
    return Segmenter(Lexicon(), load_corrections(corrections) if corrections else None)


def _tagger(tagging: Tagging, senses: Path | None) -> SenseTagger:
    return SenseTagger(tagging, load_lists(senses) if senses else None)


@click.group(cls=Group)
def command() -> None:
    """Tag, inspect and train word senses."""


def _spans(request: dict[str, Any], text: str) -> Iterator[tuple[dict[str, Any], int, int, str | None]]:
    spans = required(request, "senses")
    if not isinstance(spans, list) or not all(isinstance(span, dict) for span in spans):
        raise InputError('"senses" must be a list of objects such as {"start": 0, "end": 1, "lemma": "手"}')
    for span in spans:
        start, end, lemma = required(span, "start"), required(span, "end"), span.get("lemma")
        if type(start) is not int or type(end) is not int or not 0 <= start < end <= len(text):
            raise InputError(f"start and end must be whole numbers with 0 <= start < end <= {len(text)}")
        yield span, start, end, None if lemma is None else check_text(lemma, "lemma")


@command.command()
@tagging_option
@senses_option
@corrections_option
def tag(tagging: Tagging, senses: Path | None, corrections: Path | None) -> None:
    """Tag the spans in each line of standard input.

    A line is {"text", "topic"?, "senses": [{"start", "end", "lemma"?}]}.
    """
    segmenter, tagger = _segmenter(corrections), _tagger(tagging, senses)

    def handle(request: dict[str, Any]) -> dict[str, Any]:
        text, topic = check_text(required(request, "text")), request.get("topic")
        topic = None if topic is None else check_text(topic, "topic")
        sentence, answers = segmenter.segment(text), []
        for span, start, end, lemma in _spans(request, text):
            focused = focus(segmenter, text, sentence, start, end, lemma)
            sense, rules = tagger.tag_freely(*focused, topic) if focused else (None, ())
            answers.append({**span, "synsets": [sense] if sense else [], "evidence": [r.to_dict() for r in rules]})
        return {**request, "senses": answers}

    answer_lines(handle)


@command.command()
@click.argument("word")
@tagging_option
@senses_option
@click.option("--topic", help="Show the list for this document class instead of chat.")
@click.option("--top", type=click.IntRange(0), default=15, show_default=True, help="Rules to show; 0 for all.")
def show(word: str, tagging: Tagging, senses: Path | None, topic: str | None, top: int) -> None:
    """Print a word's senses and its decision list."""
    for line in describe_lists(_tagger(tagging, senses), _segmenter(None), check_text(word, "the word"), topic, top):
        click.echo(printable(line))


@command.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@click.option("-o", "--output", type=FILE, default="senses.json", show_default=True, help="Where to save the lists.")
@corrections_option
def train(files: tuple[Path, ...], output: Path, corrections: Path | None) -> None:
    """Learn decision lists from marked sentences such as 電話を[かける](call)."""
    segmenter = _segmenter(corrections)
    examples = [example for path in files for example in read_examples(path, segmenter)]
    lists = learn_lists(examples)
    save_lists(output, lists)
    for word, own in lists.items():
        names = ", ".join(candidate.sense for candidate in own.candidates)
        click.echo(printable(f"{word}: {names}{' (only one, so it is always chosen)' * (len(own.candidates) == 1)}"))
    click.echo(printable(f"Learned from {len(examples)} marks and saved to {output}"))


@command.command("tokenize")
@click.argument("file", type=FILE)
def tokenize_file(file: Path) -> None:
    """Print each line of FILE as the tokeniser reads it, to be corrected for learn-corrections."""
    for number, line in enumerate(read_text(file).split("\n"), 1):
        try:
            tokens = tokenize(normalize(check_text(line, "the line")).text)
        except InputError as error:
            raise FileError(file, number, str(error)) from error
        if tokens:
            click.echo(printable(to_line(tagged(tokens))))


@command.command("learn-corrections")
@click.argument("files", nargs=-1, required=True, type=FILE)
@click.option("-o", "--output", type=FILE, default="corrections.json", show_default=True, help="Where to save them.")
@click.option(
    "--min-split-count",
    type=click.IntRange(1),
    default=MIN_SPLIT_COUNT,
    show_default=True,
    help="How often a change of boundaries must occur to become a rule.",
)
@click.option(
    "--min-pos-count",
    type=click.IntRange(1),
    default=MIN_POS_COUNT,
    show_default=True,
    help="The same for a change of part of speech.",
)
def learn(files: tuple[Path, ...], output: Path, min_split_count: int, min_pos_count: int) -> None:
    """Learn rules that repair the tokeniser from corrected lines such as 推し活/名詞 を する."""
    pairs = [pair for path in files for pair in read_corrected(path)]
    seen, kept = learn_corrections(pairs, 1, 1), learn_corrections(pairs, min_split_count, min_pos_count)
    for name, found, learned, least in (
        ("split", seen.splits, kept.splits, min_split_count),
        ("pos", seen.tags, kept.tags, min_pos_count),
    ):
        rare = len(found) - len(learned)
        note = f" ({rare} more occur fewer than {least} times: lower --min-{name}-count to keep them)"
        click.echo(f"{name} rules: {len(learned)}{note if rare else ''}")
    if not kept.splits and not kept.tags:
        raise InputError("no rule was learned, so nothing was saved")
    save_corrections(output, kept)
    click.echo(printable(f"Saved to {output}"))


@command.command("import-definitions")
@click.argument("nltk_data", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
def import_definitions(nltk_data: Path | None) -> None:
    """Import Japanese WordNet's definitions from your NLTK data, to be shown with senses."""
    from dialog_nlu.build.definitions import read_definitions
    from dialog_nlu.senses.definitions import save_definitions

    definitions = read_definitions(nltk_data)
    click.echo(printable(f"Imported {len(definitions):,} definitions to {save_definitions(definitions)}"))
