"""dialog-nlu analyze"""

from typing import Any

import click

from dialog_nlu.analyzer import Analyzer
from dialog_nlu.cli.jsonl import answer_lines, required
from dialog_nlu.cli.options import inference_option, jsonl_option, tagging_option
from dialog_nlu.model import Inference, Tagging


@click.command()
@jsonl_option
@tagging_option
@inference_option
def command(jsonl: bool, tagging: Tagging, inference: Inference) -> None:
    """Show each word's sense and category."""
    analyzer = Analyzer(tagging=tagging, inference=inference)

    def handle(request: dict[str, Any]) -> dict[str, Any]:
        return analyzer.analyze(required(request, "text"), request.get("history") or (), request.get("topic")).to_dict()

    answer_lines(handle)
