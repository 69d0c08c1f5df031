"""dialog-nlu analyze"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from dialog_nlu.cli.analyzers import chosen_analyzer
from dialog_nlu.cli.arguments import texts_or_input
from dialog_nlu.cli.jsonl import Handler, answer_lines, required
from dialog_nlu.cli.options import (
    bot_option,
    corrections_option,
    inference_option,
    jsonl_option,
    senses_option,
    tagging_option,
)
from dialog_nlu.model import Analysis, Inference, Tagging

Analyze = Callable[[str, Sequence[str], str | None], Analysis]


@dataclass(frozen=True)
class _Settings:
    """All that another process needs to make the same analyser."""

    tagging: Tagging
    inference: Inference
    senses: Path | None
    corrections: Path | None
    bot: Path | None
    store: str | None

    def analyze_function(self) -> Analyze:
        analyzer = chosen_analyzer(self.tagging, self.inference, self.senses, self.corrections, self.bot)
        if self.store is None:
            return analyzer.analyze
        from dialog_nlu.dialogue.syncing import StoreSync
        from dialog_nlu.store import open_store

        sync = StoreSync(analyzer, open_store(self.store, create=False))

        def analyze(text: str, history: Sequence[str], topic: str | None) -> Analysis:
            sync.refresh()
            return analyzer.analyze(text, history, topic)

        return analyze

    def __call__(self) -> Handler:
        analyze = self.analyze_function()

        def handle(request: dict[str, Any]) -> dict[str, Any]:
            history = () if request.get("history") is None else request["history"]
            return analyze(required(request, "text"), history, request.get("topic")).to_dict()

        return handle


def _show(analyze: Analyze, texts: Iterable[str], history: tuple[str, ...], topic: str | None, why: bool) -> None:
    from dialog_nlu.cli.explain import evidence_report, plain_console, word_table

    console = plain_console()
    for number, text in enumerate(texts):
        analysis = analyze(text, history, topic)
        if number:
            console.print()
        if not why:
            console.print(word_table(analysis))
        else:
            report = evidence_report(analysis)
            console.print(report if report.renderables else "No word has a sense or a category to explain.")


@click.command()
@click.argument("texts", nargs=-1)
@click.option("--why", is_flag=True, help="Show the evidence behind each decision.")
@click.option("--history", multiple=True, metavar="TEXT", help="An earlier utterance; repeat it, oldest first.")
@click.option("--topic", help="A document class for the sense rules.")
@jsonl_option
@click.option("--jobs", type=click.IntRange(1, 256), default=1, show_default=True, help="Processes for --jsonl.")
@bot_option
@click.option("--store", metavar="FILE|URL", help="Use the words and examples taught to this store.")
@senses_option
@corrections_option
@tagging_option
@inference_option
def command(
    texts: tuple[str, ...],
    why: bool,
    history: tuple[str, ...],
    topic: str | None,
    jsonl: bool,
    jobs: int,
    **settings: Any,
) -> None:
    """Show each word's sense and category, for TEXTS or for each line of standard input."""
    chosen = _Settings(**settings)
    if jobs > 1 and not jsonl:
        raise click.UsageError("--jobs goes with --jsonl")
    if not jsonl:
        _show(chosen.analyze_function(), texts_or_input(texts), history, topic, why)
    elif texts or history or topic:
        raise click.UsageError('--jsonl reads standard input: send {"text": "…", "history": ["…"], "topic": "…"} there')
    elif jobs == 1:
        answer_lines(chosen())
    else:
        from dialog_nlu.cli.parallel import answer_in_parallel

        answer_in_parallel(chosen, jobs)
