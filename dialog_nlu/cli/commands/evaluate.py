"""dialog-nlu evaluate"""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, get_args

import click
from rich import box
from rich.table import Table

from dialog_nlu.cli.analyzers import chosen_analyzer
from dialog_nlu.cli.explain import plain, plain_console
from dialog_nlu.cli.jsonl import encode
from dialog_nlu.cli.options import FILE, bot_option, corrections_option, inference_option, senses_option, tagging_option
from dialog_nlu.errors import needs_extra
from dialog_nlu.evaluation.gold import Task, read_gold
from dialog_nlu.evaluation.outcomes import outcomes_of
from dialog_nlu.evaluation.report import Figures, Report, make_report, named
from dialog_nlu.text.writing import writing

_ANSWERS_SHOWN = 4
_BASELINES = {
    "categories": "a look-up in the lexicon",
    "senses": "the word's most frequent sense",
}


def _table(headers: Sequence[str], rows: Iterable[Sequence[Any]]) -> Table:
    table = Table(*headers, box=box.SIMPLE_HEAD, show_edge=False, padding=0)
    for cells in rows:
        for column, cell in zip(table.columns, cells, strict=True):
            column.overflow, column.justify = "fold", "left" if isinstance(cell, str) else "right"
        table.add_row(*(plain("-" if cell is None else str(cell)) for cell in cells))
    return table


def _figure_table(name: str, rows: dict[str, Figures], hidden: str = "") -> Table:
    fields = [field for field in next(iter(rows.values()), ()) if field != hidden]
    return _table([name, *fields], ([key, *(row[field] for field in fields)] for key, row in rows.items()))


def _confusion_rows(report: Report) -> list[tuple[str, int, int, str]]:
    """Most mistakes first."""
    rows = []
    for gold, answers in report.confusion.items():
        wrong = [f"{named(answer)} ×{count}" for answer, count in answers.items() if answer != gold]
        shown = ", ".join(wrong[:_ANSWERS_SHOWN] + ["…"] * (len(wrong) > _ANSWERS_SHOWN))
        rows.append((named(gold), sum(answers.values()), answers.get(gold, 0), shown))
    return sorted(rows, key=lambda row: row[2] - row[1])


def _sections(report: Report, top: int | None, misses: bool) -> Iterator[tuple[str, Table]]:
    def part_of(total: int) -> str:
        return f" ({top} of {total:,}; --top 0 shows all)" if top and top < total else ""

    yield f"Accuracy of {report.task}, in %. Baseline: {_BASELINES[report.task]}", _figure_table("group", report.groups)
    yield "By strongest evidence", _figure_table("type", report.by_type, hidden="coverage")
    yield f"By word{part_of(len(report.by_word))}", _figure_table("word", dict([*report.by_word.items()][:top]))
    yield (
        f"Confusion{part_of(len(report.confusion))}",
        _table(("gold", "count", "right", "taken for"), _confusion_rows(report)[:top]),
    )
    if report.calibration:
        gap = "" if report.calibration_error is None else f": off by {report.calibration_error} points on average"
        yield f"Calibration{gap}", _figure_table("band", report.calibration)
    if misses and report.misses:
        rows = ([m["line"], m["word"], "|".join(m["gold"]), m["answer"] or "-", m["text"]] for m in report.misses)
        yield "Misses", _table(("line", "word", "gold", "answer", "text"), rows)


def _renderer(path: Path) -> Callable[[Report], bytes]:
    if path.suffix.lower() != ".png":
        raise click.UsageError("--plot writes a PNG file: give a name that ends in .png")
    with needs_extra("--plot", "plot"):
        from dialog_nlu.evaluation.plot import render_png
    return render_png


@click.command()
@click.argument("gold", type=FILE)
@click.option("--task", type=click.Choice(get_args(Task)), help="What the labels are.  [default: as the first one]")
@click.option("--top", type=click.IntRange(0), default=25, show_default=True, help="Rows of long tables; 0 for all.")
@click.option("--misses", is_flag=True, help="List every wrong answer with its line.")
@click.option("--json", "as_json", is_flag=True, help="Print all figures and misses as one JSON object.")
@click.option("--plot", type=FILE, metavar="FILE.png", help="Draw the figures too.")
@bot_option
@senses_option
@corrections_option
@tagging_option
@inference_option
def command(
    gold: Path, task: Task | None, top: int, misses: bool, as_json: bool, plot: Path | None, **settings: Any
) -> None:
    """Score categories or senses against GOLD: marked sentences such as [ガチャ](game)を回した, or JSONL."""
    render = _renderer(plot) if plot else None
    analyzer = chosen_analyzer(**settings)
    own_senses = {candidate.sense for own in analyzer.tagger.own.values() for candidate in own.candidates}
    read = read_gold(gold, task, analyzer.categorizer.own_categories.names(), own_senses)
    report = make_report(read.task, outcomes_of(analyzer, read))
    if plot and render:
        image = render(report)
        with writing(plot):
            plot.write_bytes(image)
    if as_json:
        sys.stdout.buffer.write(encode(report._asdict()))
    else:
        console = plain_console()
        for title, table in _sections(report, top or None, misses):
            console.print(plain(title, "bold"), table, "")
