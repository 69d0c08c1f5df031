"""dialog-nlu parse"""

from collections.abc import Iterator

import click

from dialog_nlu.cli.arguments import texts_or_input
from dialog_nlu.cli.jsonl import answer_lines, required
from dialog_nlu.cli.options import inference_option, jsonl_option, tagging_option
from dialog_nlu.cli.output import printable
from dialog_nlu.cli.progress import training_progress
from dialog_nlu.dialogue.reading.folder import FolderReader, analyzer_for
from dialog_nlu.errors import FileError
from dialog_nlu.intents import DEFAULT_THRESHOLD, ParseResult, load_intents
from dialog_nlu.model import Inference, Tagging

_RUNNERS_UP = 2


@click.command()
@click.argument("folder", metavar="BOT")
@click.argument("texts", nargs=-1)
@jsonl_option
@tagging_option
@inference_option
def command(folder: str, texts: tuple[str, ...], jsonl: bool, tagging: Tagging, inference: Inference) -> None:
    """Show the intent and entities that BOT's nlu.yml finds in TEXTS, or in each line of standard input."""
    if jsonl and texts:
        raise click.UsageError('--jsonl reads standard input: send {"text": "…"} there')
    analyzer = analyzer_for(folder, tagging, inference)
    reader = FolderReader(folder, analyzer)
    reader.problems.raise_first()
    if reader.intents_file is None:
        raise FileError(reader.bot.folder, None, "has no nlu.yml: write the bot's intents and their examples there")
    with training_progress() as progress:
        model = load_intents(reader.intents_file, analyzer, progress)
    if jsonl:
        answer_lines(lambda request: model.parse(analyzer.analyze(required(request, "text"))).to_dict())
        return
    threshold = DEFAULT_THRESHOLD if reader.bot.intent_threshold is None else reader.bot.intent_threshold
    for text in texts_or_input(texts):
        for line in _describe(model.parse(analyzer.analyze(text)), threshold):
            click.echo(printable(line))


def _describe(result: ParseResult, threshold: float) -> Iterator[str]:
    yield result.text
    best, *others = (f"{name} {confidence:.0%}" for name, confidence in result.ranking[: 1 + _RUNNERS_UP])
    if result.intent.confidence < threshold:
        best = f"out of scope: {best} is below the threshold of {threshold:.0%}"
    yield f"  intent  {best}" + (f"  (then {', '.join(others)})" if others else "")
    for entity in result.entities:
        notes = [f"{key} {value}" for key, value in (("role", entity.role), ("group", entity.group)) if value]
        value = entity.text if entity.value == entity.text else f"{entity.text} → {entity.value}"
        details = ", ".join((*notes, f"characters {entity.start}-{entity.end}"))
        yield f"  entity  {entity.entity} = {value} {entity.confidence:.0%}  ({details})"
